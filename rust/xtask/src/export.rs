//! Exports a project with the release template, as a player would get it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::godot::{PATIENCE, Project};
use crate::process::{self, Finished};

const PRESET: &str = "game";

/// Debian's name for the template, which it installs beside the editor.
const DEBIAN_TEMPLATE: &str = "godot-template-release";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Game,
    /// Has the feature tag `dedicated_server`, and never opens a window.
    #[allow(dead_code, reason = "for the network tests")]
    DedicatedServer,
}

pub struct Exported {
    pub program: PathBuf,
}

impl Project<'_> {
    /// Exports it to a folder beside its own. A release template takes neither a script nor a scene
    /// on its command line, so `main_scene` is what runs. The project's `override.cfg` still applies.
    pub fn export(&self, build: Build, main_scene: &str) -> Result<Exported> {
        let folder =
            self.folder.with_extension(if build == Build::Game { "game" } else { "server" });
        crate::fresh_folder(&folder)?;
        let program = folder.join(format!("game{EXE_SUFFIX}"));
        fs::write(self.folder.join("export_presets.cfg"), self.preset(build)?)?;
        self.run_cleanly(&["--export-release", PRESET, &program.to_string_lossy()])?;
        let own = fs::read_to_string(self.folder.join("override.cfg")).unwrap_or_default();
        let start = format!("run/main_scene=\"{main_scene}\"\nrun/flush_stdout_on_print=true");
        fs::write(folder.join("override.cfg"), format!("{own}\n[application]\n{start}\n"))?;
        Ok(Exported { program })
    }

    fn preset(&self, build: Build) -> Result<String> {
        let platform = match OS {
            "linux" => "Linux",
            "windows" => "Windows Desktop",
            _ => return Err("xtask exports only on Linux and Windows.".into()),
        };
        let architecture = if ARCH == "aarch64" { "arm64" } else { ARCH };
        // With none, Godot uses the templates that its editor has installed.
        let template = self.godot.beside(DEBIAN_TEMPLATE).unwrap_or_default();
        Ok(format!(
            "[preset.0]\nname=\"{PRESET}\"\nplatform=\"{platform}\"\nrunnable=true\n\
             dedicated_server={}\nexport_filter=\"all_resources\"\n\
             include_filter=\"\"\nexclude_filter=\"\"\n\n\
             [preset.0.options]\ncustom_template/release={template:?}\n\
             binary_format/architecture=\"{architecture}\"\napplication/modify_resources=false\n",
            build == Build::DedicatedServer
        ))
    }
}

impl Exported {
    /// Runs it with no window.
    pub fn run(&self, arguments: &[&str]) -> Result<Finished> {
        let mut command = Command::new(&self.program);
        command.arg("--headless").args(arguments);
        process::capture(command, PATIENCE)
    }
}
