//! Finds Godot, and runs projects in it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::process::{self, Finished};
use crate::{Result, log, root};

const OLDEST: (u32, u32) = (4, 5);
const WHERE_TO_GET: &str = "Get Godot 4.5 or later from https://godotengine.org/download, and put \
    it on PATH or set GODOT_BIN to the program.";

/// Longer than any one run takes on a slow machine.
pub const PATIENCE: Duration = Duration::from_secs(900);

#[derive(Clone, Copy, PartialEq)]
pub struct Physics {
    pub name: &'static str,
    pub setting: &'static str,
    threaded: bool,
}

pub const JOLT: Physics = Physics { name: "Jolt", setting: "Jolt Physics", threaded: false };
pub const GODOT_PHYSICS: Physics =
    Physics { name: "Godot Physics", setting: "GodotPhysics3D", threaded: false };
pub const ENGINES: [Physics; 2] = [JOLT, GODOT_PHYSICS];
pub const THREADED_ENGINES: [Physics; 2] = [
    Physics { name: "Jolt, threaded", threaded: true, ..JOLT },
    Physics { name: "Godot Physics, threaded", threaded: true, ..GODOT_PHYSICS },
];

pub struct Godot(PathBuf);

/// A project that has the addon and has been imported.
pub struct Project<'a> {
    pub godot: &'a Godot,
    pub folder: PathBuf,
}

impl Godot {
    pub fn find() -> Result<Self> {
        if let Some(chosen) = std::env::var_os("GODOT_BIN").filter(|path| !path.is_empty()) {
            // It is run from other folders too.
            let godot = Self(std::path::absolute(&chosen)?);
            let godot = if godot.0.is_file() { godot } else { Self(chosen.into()) };
            let fault = || {
                format!(
                    "GODOT_BIN is {}, which does not run as a recent enough Godot. {WHERE_TO_GET}",
                    godot.0.display()
                )
            };
            return if godot.is_usable() { Ok(godot) } else { Err(fault().into()) };
        }
        let mut on_path =
            ["godot", "godot4"].into_iter().map(|name| Self(format!("{name}{EXE_SUFFIX}").into()));
        on_path.find(Self::is_usable).map_or_else(Self::install, Ok)
    }

    fn is_usable(&self) -> bool {
        let version = Command::new(&self.0)
            .args(["--headless", "--version"])
            .output()
            .map(|output| output.stdout)
            .unwrap_or_default();
        let version = String::from_utf8_lossy(&version);
        let mut numbers = version.trim().split('.').map(|number| number.parse().unwrap_or(0));
        (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) >= OLDEST
    }

    fn install() -> Result<Self> {
        if !fs::read_to_string("/etc/os-release")
            .is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
        {
            return Err(format!("Godot was not found. {WHERE_TO_GET}").into());
        }
        let installed = Command::new("bash")
            .arg(root().join("rust/xtask/install-godot"))
            .stderr(Stdio::inherit())
            .output()?;
        match installed.status.success() {
            true => Ok(Self(String::from_utf8(installed.stdout)?.trim().into())),
            false => Err(format!("Debian's Godot could not be installed. {WHERE_TO_GET}").into()),
        }
    }

    /// The program called `name` in Godot's own folder, or else on PATH.
    pub fn beside(&self, name: &str) -> Option<PathBuf> {
        let sibling = process::on_path(&self.0).map(|godot| godot.with_file_name(name));
        sibling.and_then(process::on_path).or_else(|| process::on_path(name))
    }

    /// `verb` is "pack", from a folder to a zip, or "unpack".
    pub fn zip(&self, verb: &str, from: &Path, to: &Path) -> Result {
        let mut command = Command::new(&self.0);
        command.current_dir(root().join("rust/xtask"));
        command.args(["--headless", "--script", "zip.gd", "--", verb]).args([from, to]);
        log::require_clean(process::capture(command, PATIENCE)?).map(drop)
    }
}

impl Physics {
    /// The project settings that choose it.
    pub fn settings(&self) -> String {
        let Self { setting, threaded, .. } = self;
        format!(
            "[physics]\n3d/physics_engine=\"{setting}\"\n3d/run_on_separate_thread={threaded}\n"
        )
    }
}

impl Project<'_> {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.godot.0);
        command.arg("--path").arg(&self.folder);
        // With RUST_BACKTRACE set, a debug build of godot-rust takes a backtrace at every borrow.
        command.env("RUST_LIB_BACKTRACE", "0");
        command
    }

    /// Runs it with no window.
    pub fn run(&self, arguments: &[&str]) -> Result<Finished> {
        let mut command = self.command();
        command.arg("--headless").args(arguments);
        process::capture(command, PATIENCE)
    }

    /// Runs `script` at `fps`, as fast as it can go and the same every time.
    pub fn run_script(&self, script: &str, fps: u32, options: &[String]) -> Result<Finished> {
        process::capture(self.script_command(script, fps, options), PATIENCE)
    }

    pub fn script_command(&self, script: &str, fps: u32, options: &[String]) -> Command {
        let mut command = self.command();
        command.args(["--headless", "--fixed-fps", &fps.to_string(), "--script", script, "--"]);
        command.args(options);
        command
    }

    pub fn run_cleanly(&self, arguments: &[&str]) -> Result<String> {
        log::require_clean(self.run(arguments)?)
    }
}
