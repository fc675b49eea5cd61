//! Runs the demo, and the checks in its `checks/` folder.

use std::path::Path;

use crate::addon::{self, Profile};
use crate::godot::{ENGINES, Godot, Project};
use crate::tally::Tally;
use crate::{Result, display, process, root};

/// A scene that plays part of the demo, and fails if that goes wrong.
struct Check {
    scene: &'static str,
    /// Godot's option that sets the frame rate.
    pace: &'static str,
}

const SCRIPTED_FIGHT: Check = Check { scene: "scripted_fight", pace: "--fixed-fps" };
const MISS_COUNTS: Check = Check { scene: "miss_counts", pace: "--fixed-fps" };
/// In real time, because two processes must keep in step.
const HOST_AND_JOIN: Check = Check { scene: "host_and_join", pace: "--max-fps" };

impl Check {
    fn run(&self, project: &Project) -> Result<String> {
        let scene = format!("res://checks/{}.tscn", self.scene);
        let output = project.run_cleanly(&[self.pace, "60", &scene])?;
        match output.lines().any(|line| line.ends_with(": passed")) {
            true => Ok(output),
            false => Err(format!("{output}\n{scene} ended with no verdict.").into()),
        }
    }
}

pub fn run() -> Result {
    let godot = Godot::find()?;
    addon::build_for_users()?;
    let project = godot.open(root().join("demo_project"), &addon::build(Profile::Release)?)?;
    if !display::exists() {
        let fight = SCRIPTED_FIGHT.run(&project)?;
        println!("There is no display, so this is the scripted fight.\n{fight}");
        return Ok(());
    }
    process::run(&mut project.command())
}

/// Runs every check under both physics engines.
pub fn check(godot: &Godot, library: &Path) -> Result<Tally> {
    let tallies = process::in_parallel(&ENGINES, |physics| {
        let name = format!("demo, {}", physics.name);
        let project = godot.copy_of_demo(&name, &physics.settings(), library)?;
        Ok([SCRIPTED_FIGHT, MISS_COUNTS, HOST_AND_JOIN].map(|check| {
            let fault = check.run(&project).err();
            let verdict = fault.as_ref().map_or("pass".to_owned(), ToString::to_string);
            println!("The demo's {} under {}: {verdict}", check.scene, physics.name);
            if fault.is_none() { Tally::PASSED } else { Tally::FAILED }
        }))
    })?;
    Ok(tallies.into_iter().flatten().sum())
}
