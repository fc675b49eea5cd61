//! Records the demo's showreel as the animated picture at the top of the README.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::godot::{Godot, PATIENCE, Project};
use crate::{Result, display, log, process, root};

const PICTURE: &str = "docs/images/demo.webp";
const MOST_BYTES: u64 = 2_000_000;
const FPS: &str = "30";
const SIZE: &str = "[display]\nwindow/size/viewport_width=720\nwindow/size/viewport_height=406\n";
/// The showreel sets its stage in these.
const SKIPPED_FRAMES: &str = "7";
/// A virtual display has no vertical sync, and Godot says so.
const HARMLESS: &str = "Could not set V-Sync mode";

/// Needs ffmpeg, and a display or xvfb-run.
pub fn remake(godot: &Godot, library: &Path) -> Result {
    process::capture(ffmpeg(&["-version"]), PATIENCE)
        .map_err(|error| format!("{error}\nInstall ffmpeg to make the demo's picture."))?;
    let project = godot.copy_of_demo("demo-picture", SIZE, library)?;
    fs::create_dir(project.folder.join("frames"))?;
    record(&project)?;

    let mut encode = ffmpeg(&["-framerate", FPS, "-start_number", SKIPPED_FRAMES]);
    encode.args(["-i", "frames/f%08d.png", "-c:v", "libwebp_anim", "-quality", "55"]);
    process::run(encode.args(["-loop", "0", "demo.webp"]).current_dir(&project.folder))?;
    let made = project.folder.join("demo.webp");
    let bytes = fs::metadata(&made)?.len();
    if bytes > MOST_BYTES {
        let fault = format!("{} has {bytes} bytes, over the limit of {MOST_BYTES}", made.display());
        return Err(format!("{fault}. Shorten the showreel, or lower the quality.").into());
    }
    fs::copy(made, root().join(PICTURE))?;
    println!("Made {PICTURE}, {} kB.", bytes / 1000);
    Ok(())
}

fn record(project: &Project) -> Result {
    let mut command = project.command();
    command.args(["--audio-driver", "Dummy", "--fixed-fps", FPS, "--write-movie", "frames/f.png"]);
    command.arg("res://checks/showreel.tscn");
    let command = if display::exists() { command } else { display::make_virtual(command) };
    let mut run = process::capture(command, PATIENCE)?;
    run.output += &format!("\nallowed: {HARMLESS}\n");
    log::require_clean(run).map(drop)
}

fn ffmpeg(arguments: &[&str]) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error"]).args(arguments);
    command
}
