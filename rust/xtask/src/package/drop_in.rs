//! Does with the addon what a new user does, outside the checkout.

use std::fs;
use std::path::{self, Path};

use crate::addon::{FOLDER, copy_folder};
use crate::export::Build;
use crate::godot::{Godot, Project};
use crate::{Result, fresh_folder, log, root};

const MOVED: &str = "third party/swords";
const SCENE: &str = "res://drop_in/first_hit.tscn";
const HIT: &str = "hit: Enemy for 10.0 of damage.physical.slashing at (0.00, 0.00, -1.00)";

/// `source` is a zip, or a project that the addon has been installed into.
pub fn run(source: &str) -> Result {
    let (godot, source) = (Godot::find()?, path::absolute(source)?);
    let work = std::env::temp_dir().join(format!("melee-trace-{}", std::process::id()));
    let unpacked = if source.is_file() { work.join("zip") } else { source.clone() };
    if source.is_file() {
        godot.zip("unpack", &source, &unpacked)?;
    }
    if !unpacked.join(FOLDER).is_dir() {
        return Err(format!("{} has no {FOLDER}.", source.display()).into());
    }
    for (name, place) in [("usual", FOLDER), ("moved", MOVED)] {
        println!("In an empty project, at {place}:");
        let project = Project { godot: &godot, folder: work.join(name) };
        fresh_folder(&project.folder)?;
        fs::write(project.folder.join("project.godot"), "config_version=5\n")?;
        copy_folder(&unpacked.join(FOLDER), &project.folder.join(place), &[])?;
        try_out(&project).map_err(|error| format!("{error}\nIt is in {}", work.display()))?;
    }
    Ok(fs::remove_dir_all(work)?)
}

fn try_out(project: &Project) -> Result {
    project.run_cleanly(&["--import"])?;
    println!("  the editor imports it for the first time with no error");

    copy_folder(&root().join("tests/drop_in"), &project.folder.join("drop_in"), &[])?;
    require_hit(&project.run_cleanly(&["--fixed-fps", "60", SCENE])?)?;
    println!("  the game lands a hit");

    if cfg!(target_os = "macos") {
        println!("  the export is not tried on macOS");
        return Ok(());
    }
    let game = project.export(Build::Game, SCENE)?;
    // The game must need nothing of the project.
    hide(&project.folder)?;
    require_hit(&log::require_clean(game.run(&["--fixed-fps", "60"])?)?)?;
    println!("  exported with the release template, it lands the same hit");
    Ok(())
}

fn hide(folder: &Path) -> Result {
    Ok(fs::rename(folder, folder.with_extension("exported"))?)
}

fn require_hit(output: &str) -> Result {
    match output.lines().filter(|line| line.starts_with("hit: ")).eq([HIT]) {
        true => Ok(()),
        false => Err(format!("{output}\nThe one hit should have been \"{HIT}\".").into()),
    }
}
