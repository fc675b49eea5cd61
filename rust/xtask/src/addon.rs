//! Builds the library and lays the addon into projects.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, files_under, process, root, target_dir};

pub const FOLDER: &str = "addons/melee_trace";
pub const MANIFEST: &str = "melee_trace.gdextension";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to build, and checks more at run time.
    Debug,
    Release,
    /// The same, with a class that only the benchmarks use.
    Benchmark,
}

pub fn build_for_users() -> Result {
    place_library(&build(Profile::Release)?, &root().join(FOLDER))?;
    println!("Built {FOLDER}/. Copy that folder into your project's addons/.");
    Ok(())
}

/// Returns the library's path.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let (name, folder) =
        if profile == Profile::Debug { ("dev", "debug") } else { ("release", "release") };
    let mut cargo = process::cargo();
    cargo.args(["build", "--package", "melee-trace", "--profile", name]);
    process::run(cargo.args((profile == Profile::Benchmark).then_some("--features=floor")))?;
    Ok(target_dir().join(folder).join(format!("{DLL_PREFIX}melee_trace{DLL_SUFFIX}")))
}

/// Gives `project` the addon, with `library` in it.
pub fn install(library: &Path, project: &Path) -> Result {
    copy_folder(&root().join(FOLDER), &project.join(FOLDER), &["bin"])?;
    place_library(library, &project.join(FOLDER))
}

/// Where in the addon a system's library goes. One file serves both kinds of Mac, since an export
/// puts all of an app's libraries in one folder.
pub fn library_path(os: &str, arch: &str) -> String {
    match os {
        "macos" => "bin/macos/libmelee_trace.dylib".to_owned(),
        "windows" => format!("bin/windows-{arch}/melee_trace.dll"),
        _ => format!("bin/{os}-{arch}/libmelee_trace.so"),
    }
}

/// Puts a library for this system into the folder `addon`.
pub fn place_library(library: &Path, addon: &Path) -> Result {
    copy_file(library, &addon.join(library_path(OS, ARCH)))
}

/// Lists the addon, which is in `folder` of `project`, among the extensions that Godot loads as it
/// starts, so that a game runs with no import.
pub fn register(project: &Path, folder: &Path) -> Result {
    let list = project.join(".godot/extension_list.cfg");
    let entry = format!("res://{}/{MANIFEST}", folder.to_string_lossy().replace('\\', "/"));
    let known = fs::read_to_string(&list).unwrap_or_default();
    let others = known.lines().filter(|line| *line != entry);
    fs::create_dir_all(project.join(".godot"))?;
    Ok(fs::write(list, others.chain([&*entry, ""]).collect::<Vec<_>>().join("\n"))?)
}

pub fn copy_folder(from: &Path, to: &Path, skipped: &[&str]) -> Result {
    files_under(from, skipped)?
        .iter()
        .try_for_each(|file| copy_file(file, &to.join(file.strip_prefix(from)?)))
}

pub fn copy_file(from: &Path, to: &Path) -> Result {
    let copy = || {
        to.parent().map(fs::create_dir_all).transpose()?;
        // Writing over a library that an open editor has loaded would crash that editor.
        if to.exists() {
            fs::remove_file(to)?;
        }
        fs::copy(from, to)
    };
    copy()
        .map_err(|error| format!("cannot copy {} to {}: {error}", from.display(), to.display()))?;
    Ok(())
}
