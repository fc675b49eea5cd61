use crate::addon::{self, Profile};
use crate::godot::{Godot, Project};
use crate::{Result, process, root};

pub fn run() -> Result {
    let godot = Godot::find()?;
    addon::build_for_users()?;
    let project = godot.open(root().join("demo_project"), &addon::build(Profile::Release)?)?;
    let displays = ["DISPLAY", "WAYLAND_DISPLAY"].map(std::env::var_os);
    if cfg!(target_os = "linux") && displays.iter().flatten().all(|display| display.is_empty()) {
        println!(
            "There is no display, so this is the scripted fight.\n{}",
            scripted_fight(&project)?
        );
        return Ok(());
    }
    process::run(&mut project.command())
}

/// The demo checks its own hits, and fails if one is wrong.
pub fn scripted_fight(project: &Project) -> Result<String> {
    let output = project.run_cleanly(&["--fixed-fps", "60"])?;
    if output.contains("hit: ") {
        Ok(output)
    } else {
        Err(format!("{output}\nThe demo landed no hit.").into())
    }
}
