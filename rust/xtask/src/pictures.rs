//! Remakes the pictures in docs/images/.

mod showreel;

use std::path::Path;

use crate::addon::{self, Profile};
use crate::godot::{Godot, JOLT};
use crate::{Result, display, editor, process, root};

const EDITOR_PICTURES: usize = 3;

/// The renderer that needs least of a machine, so that the pictures come out the same on any.
const FLAGS: [&str; 5] =
    ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy", "--single-window"];

pub fn run() -> Result {
    let (godot, library) = (Godot::find()?, addon::build(Profile::Debug)?);
    remake_editor_pictures(&godot, &library)?;
    remake_swept_volume(&godot, &library)?;
    showreel::remake(&godot, &library)
}

fn remake_swept_volume(godot: &Godot, library: &Path) -> Result {
    let mut command = godot.copy_of_tests("swept-volume", "", library)?.command();
    command.args(FLAGS).args(["--fixed-fps", "60", "--resolution", "960x540"]);
    command.args(["--script", "pictures/swept_volume.gd", "--"]);
    command.arg(root().join("docs/images/swept-volume.png"));
    process::run(&mut display::make_virtual(command))
}

fn remake_editor_pictures(godot: &Godot, library: &Path) -> Result {
    let project = editor::project(godot, "pictures", JOLT, library)?;
    let mut command = editor::command(&project, &FLAGS, "res://editor/pictures.gd");
    command.arg(root().join("docs/images"));
    let run = process::capture(display::make_virtual(command), editor::PATIENCE)?;
    let saved: Vec<_> = run.output.lines().filter(|line| line.starts_with("saved ")).collect();
    // Not every warning is a fault here: a virtual display has no V-Sync, and says so.
    if !run.succeeded || saved.len() != EDITOR_PICTURES || run.output.contains("ERROR:") {
        return Err(format!("{}\nThe editor's pictures could not be taken.", run.output).into());
    }
    println!("{}", saved.join("\n"));
    Ok(())
}
