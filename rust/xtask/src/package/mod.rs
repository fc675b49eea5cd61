//! The addon as users get it: in a zip, or put into their project.

mod contents;
pub mod drop_in;
pub mod install;
mod notices;
mod platform;
mod toolchain;

use std::env::consts::{ARCH, OS};
use std::path::{self, Path, PathBuf};

use platform::{PLATFORMS, Platform};

use crate::addon::{self, FOLDER, Profile};
use crate::godot::Godot;
use crate::{Result, fresh_folder, target_dir};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn run(options: &[&str]) -> Result {
    let (godot, libraries) = (Godot::find()?, libraries(options)?);
    let staged = target_dir().join("package");
    fresh_folder(&staged)?;
    let addon = staged.join(FOLDER);
    for (place, library) in &libraries {
        addon::copy_file(library, &addon.join(place))?;
    }
    contents::write(&addon)?;
    let zip = target_dir().join(zip_name(libraries.iter().map(|(place, _)| &**place)));
    godot.zip("pack", &staged, &zip)?;
    println!("Made {}, with:", zip.display());
    libraries.iter().for_each(|(place, _)| println!("  {place}"));
    Ok(())
}

/// Each library's place in the addon, and its file.
fn libraries(options: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    match options {
        ["--host"] => Ok(vec![(addon::library_path(OS, ARCH), addon::build(Profile::Release)?)]),
        ["--from", folder] => built_in(&path::absolute(folder)?),
        names => {
            let platforms = Platform::named(names)?;
            toolchain::require(&platforms)?;
            platforms.iter().map(|platform| Ok((platform.place(), platform.build()?))).collect()
        }
    }
}

/// The libraries that have been gathered into `bin`, from the addons built on other machines.
fn built_in(bin: &Path) -> Result<Vec<(String, PathBuf)>> {
    let file = |place: &str| bin.join(place.trim_start_matches("bin/"));
    let places = PLATFORMS.iter().map(Platform::place).filter(|place| file(place).is_file());
    let found: Vec<_> = places.map(|place| (place.clone(), file(&place))).collect();
    match found.is_empty() {
        true => Err(format!(
            "There is no {}, or any other library.",
            file(&PLATFORMS[0].place()).display()
        )
        .into()),
        false => Ok(found),
    }
}

/// Only a zip with every platform has the plain name, so that no other is released by mistake.
fn zip_name<'a>(places: impl Iterator<Item = &'a str>) -> String {
    let folders: Vec<_> = places.filter_map(|place| place.split('/').nth(1)).collect();
    match folders.len() == PLATFORMS.len() {
        true => format!("melee_trace-{VERSION}.zip"),
        false => format!("melee_trace-{VERSION}-{}.zip", folders.join("+")),
    }
}
