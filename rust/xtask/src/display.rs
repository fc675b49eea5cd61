//! Where a Godot with a window is shown.

use std::process::Command;

pub fn exists() -> bool {
    let displays = ["DISPLAY", "WAYLAND_DISPLAY"].map(std::env::var_os);
    !cfg!(target_os = "linux") || displays.iter().flatten().any(|display| !display.is_empty())
}

/// On Linux, `command` runs on a virtual display, whose size and scale are the same for everyone.
pub fn make_virtual(command: Command) -> Command {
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
