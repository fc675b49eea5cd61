//! Runs scripts inside the real editor.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::Result;
use crate::godot::{Godot, JOLT, Physics, Project, THREADED_ENGINES};
use crate::process::{self, Finished};

const PLUGIN: &str = "\n[editor_plugins]\nenabled=PackedStringArray(\"res://editor/plugin.cfg\")\n";

pub const PATIENCE: Duration = Duration::from_secs(600);

/// The only tests that ask the physics engine anything.
const PREVIEW_TESTS: &str = "editor/cases/test_preview";

/// A copy of the test project, whose editor runs the script that it is given.
pub fn project<'a>(
    godot: &'a Godot,
    name: &str,
    physics: Physics,
    library: &Path,
) -> Result<Project<'a>> {
    let project = godot.copy_of_tests(name, &physics.settings(), library)?;
    // The editor takes no notice of override.cfg.
    let read = |name| fs::read_to_string(project.folder.join(name));
    let settings = read("project.godot")? + &read("override.cfg")? + PLUGIN;
    fs::write(project.folder.join("project.godot"), settings)?;
    Ok(project)
}

/// The editor, with `flags`, running `script`. On Linux its settings are new, and its user's are left alone.
pub fn command(project: &Project, flags: &[&str], script: &str) -> Command {
    let mut command = project.command();
    for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        command.env(variable, project.folder.join(".home"));
    }
    command.args(["--editor", "--language", "en"]).args(flags).args(["--", script]);
    command
}

/// Runs the editor's tests whose names hold `filter`, and gives each run's name, project and log.
pub fn test<'a>(
    godot: &'a Godot,
    library: &Path,
    filter: &str,
) -> Result<Vec<(&'static str, Project<'a>, Finished)>> {
    let mut runs = vec![("Editor, Jolt", JOLT, filter)];
    if PREVIEW_TESTS.contains(filter) {
        runs.push(("Editor, Godot Physics, threaded", THREADED_ENGINES[1], PREVIEW_TESTS));
    }
    process::in_parallel(&runs, |&(name, physics, filter)| {
        let project = project(godot, name, physics, library)?;
        let mut command = command(&project, &["--headless"], "res://editor/runner.gd");
        command.arg(format!("filter={filter}"));
        Ok((name, project, process::capture(command, PATIENCE)?))
    })
}
