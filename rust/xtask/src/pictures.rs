//! Remakes the pictures in docs/images/.

use std::path::Path;
use std::process::Command;

use crate::addon::{self, Profile};
use crate::godot::{Godot, JOLT};
use crate::{Result, demo_picture, editor, process, root};

const EDITOR_PICTURES: usize = 3;

/// The renderer that needs least of a machine, so that the pictures come out the same on any.
const FLAGS: [&str; 5] =
    ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy", "--single-window"];

pub fn run() -> Result {
    let (godot, library) = (Godot::find()?, addon::build(Profile::Debug)?);
    remake_editor_pictures(&godot, &library)?;
    remake_swept_volume(&godot, &library)?;
    demo_picture::remake()
}

fn remake_swept_volume(godot: &Godot, library: &Path) -> Result {
    let mut command = godot.copy_of_tests("swept-volume", "", library)?.command();
    command.args(FLAGS).args(["--fixed-fps", "60", "--resolution", "960x540"]);
    command.args(["--script", "pictures/swept_volume.gd", "--"]);
    command.arg(root().join("docs/images/swept-volume.png"));
    process::run(&mut with_display(command))
}

fn remake_editor_pictures(godot: &Godot, library: &Path) -> Result {
    let mut physics = JOLT;
    physics.name = "Pictures";
    let project = editor::project(godot, physics, library)?;
    let mut command = editor::command(&project, &FLAGS, "res://editor/pictures.gd");
    command.arg(root().join("docs/images"));
    let run = process::capture(with_display(command), editor::PATIENCE)?;
    let saved: Vec<_> = run.output.lines().filter(|line| line.starts_with("saved ")).collect();
    // Not every warning is a fault here: a virtual display has no V-Sync, and says so.
    if !run.succeeded || saved.len() != EDITOR_PICTURES || run.output.contains("ERROR:") {
        return Err(format!("{}\nThe editor's pictures could not be taken.", run.output).into());
    }
    println!("{}", saved.join("\n"));
    Ok(())
}

/// On Linux it runs on a virtual display, whose size and scale are the same for everyone.
fn with_display(command: Command) -> Command {
    if !cfg!(target_os = "linux") {
        return command;
    }
    let mut virtual_display = Command::new("xvfb-run");
    virtual_display
        .args(["--auto-servernum", "--server-args=-screen 0 1400x860x24"])
        .arg(command.get_program())
        .args(command.get_args())
        .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
        // With its cache on, Mesa's software renderer has crashed as the editor starts.
        .env("MESA_SHADER_CACHE_DISABLE", "true");
    virtual_display
}
