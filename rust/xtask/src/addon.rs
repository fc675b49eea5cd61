//! Builds the library and lays the addon into projects.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Result, files_under, process, root, target_dir};

pub const FOLDER: &str = "addons/melee_trace";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to build, and checks more at run time.
    Debug,
    Release,
}

pub fn build_for_users() -> Result {
    place_library(&build(Profile::Release)?, &root())?;
    println!("Built {FOLDER}/. Copy that folder into your project's addons/.");
    Ok(())
}

/// Returns the library's path.
pub fn build(profile: Profile) -> Result<PathBuf> {
    let (name, folder) =
        if profile == Profile::Release { ("release", "release") } else { ("dev", "debug") };
    process::run(process::cargo().args(["build", "--package", "melee-trace", "--profile", name]))?;
    Ok(target_dir().join(folder).join(format!("{DLL_PREFIX}melee_trace{DLL_SUFFIX}")))
}

/// Gives `project` the addon, with `library` in it.
pub fn install(library: &Path, project: &Path) -> Result {
    copy_folder(&root().join(FOLDER), &project.join(FOLDER), &["bin"])?;
    place_library(library, project)
}

fn place_library(library: &Path, project: &Path) -> Result {
    let name = library.file_name().ok_or("the library has no name")?;
    copy_file(library, &project.join(FOLDER).join(format!("bin/{OS}-{ARCH}")).join(name))
}

pub fn copy_folder(from: &Path, to: &Path, skipped: &[&str]) -> Result {
    files_under(from, skipped)?
        .iter()
        .try_for_each(|file| copy_file(file, &to.join(file.strip_prefix(from)?)))
}

fn copy_file(from: &Path, to: &Path) -> Result {
    fs::create_dir_all(to.parent().ok_or("a file has no folder")?)?;
    // Writing over a library that an open editor has loaded would crash that editor.
    if to.exists() {
        fs::remove_file(to)?;
    }
    fs::copy(from, to)
        .map_err(|error| format!("cannot copy {} to {}: {error}", from.display(), to.display()))?;
    Ok(())
}
