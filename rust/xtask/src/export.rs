//! Exports a project, as a player or a server would get it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fmt, fs};

use crate::godot::{PATIENCE, Project};
use crate::process::{self, Finished};
use crate::{Result, fresh_folder, log};

const PRESET: &str = "game";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    /// With the release template.
    Game,
    /// With the debug template, since the other keeps quiet about script errors.
    DedicatedServer,
}

/// This machine has no template, or is a Mac.
#[derive(Debug)]
pub struct CannotExport;

impl std::error::Error for CannotExport {}

impl fmt::Display for CannotExport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Exporting needs Linux or Windows, and Godot's export templates.")
    }
}

pub struct Exported {
    pub program: PathBuf,
}

impl Project<'_> {
    /// Exports it to a folder beside its own. A template takes neither a script nor a scene on its
    /// command line, so `main_scene` is what runs. The project's `override.cfg` still applies.
    pub fn export(&self, build: Build, main_scene: &str) -> Result<Exported> {
        let kind = if build == Build::Game { "release" } else { "debug" };
        let folder = self.folder.with_extension(kind);
        fresh_folder(&folder)?;
        let program = folder.join(format!("game{EXE_SUFFIX}"));
        // Debian's name for it. With none, Godot uses the templates that its editor has installed.
        let template = self.godot.beside(&format!("godot-template-{kind}"));
        let preset = preset(build, kind, template.as_deref().unwrap_or(Path::new("")))?;
        fs::write(self.folder.join("export_presets.cfg"), preset)?;
        let run = self.run(&[&format!("--export-{kind}"), PRESET, &program.to_string_lossy()])?;
        if template.is_none() && run.output.contains("No export template found") {
            return Err(CannotExport.into());
        }
        log::require_clean(run)?;
        let own = fs::read_to_string(self.folder.join("override.cfg")).unwrap_or_default();
        let start = format!("run/main_scene=\"{main_scene}\"\nrun/flush_stdout_on_print=true");
        fs::write(folder.join("override.cfg"), format!("{own}\n[application]\n{start}\n"))?;
        Ok(Exported { program })
    }
}

fn preset(build: Build, kind: &str, template: &Path) -> Result<String> {
    let platform = match OS {
        "linux" => "Linux",
        "windows" => "Windows Desktop",
        _ => return Err(CannotExport.into()),
    };
    let architecture = if ARCH == "aarch64" { "arm64" } else { ARCH };
    let files = match build {
        Build::Game => "export_filter=\"all_resources\"",
        Build::DedicatedServer => {
            "dedicated_server=true\nexport_filter=\"customized\"\n\
             customized_files={\"res://\": \"strip\"}"
        }
    };
    Ok(format!(
        "[preset.0]\nname=\"{PRESET}\"\nplatform=\"{platform}\"\nrunnable=true\n{files}\n\
         include_filter=\"\"\nexclude_filter=\"\"\n\n\
         [preset.0.options]\ncustom_template/{kind}={template:?}\n\
         binary_format/architecture=\"{architecture}\"\napplication/modify_resources=false\n"
    ))
}

impl Exported {
    /// Runs it with no window.
    pub fn run(&self, arguments: &[&str]) -> Result<Finished> {
        let mut command = Command::new(&self.program);
        command.arg("--headless").args(arguments);
        process::capture(command, PATIENCE)
    }
}
