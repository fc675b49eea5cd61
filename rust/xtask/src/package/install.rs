//! Builds the addon into a user's project.

use std::path::{self, Path, PathBuf};

use super::contents;
use super::platform::{PLATFORMS, Platform};
use crate::addon::{self, FOLDER, MANIFEST, Profile};
use crate::{Result, files_under};

pub fn run(project: &str) -> Result {
    let project = project_folder(&path::absolute(project)?)?;
    let folder = addon_folder(&project)?;
    let addon = project.join(&folder);
    addon::place_library(&addon::build(Profile::Release)?, &addon)?;
    contents::write(&addon)?;
    addon::register(&project, &folder)?;
    println!("Installed {}. If the project is open, restart the editor.", addon.display());
    let own = addon::library_path(std::env::consts::OS, std::env::consts::ARCH);
    for other in PLATFORMS.iter().map(Platform::place) {
        if other != own && addon.join(&other).is_file() {
            println!("{other} is for another system, and was not rebuilt.");
        }
    }
    Ok(())
}

/// `given` may be the project's folder or its file.
fn project_folder(given: &Path) -> Result<PathBuf> {
    let folder = given.parent().filter(|_| given.ends_with("project.godot")).unwrap_or(given);
    match folder.join("project.godot").is_file() {
        true => Ok(folder.to_owned()),
        false => Err(format!(
            "{} has no project.godot. Give the folder of a Godot project.",
            folder.display()
        )
        .into()),
    }
}

/// Within the project. An addon that has been moved is updated where it is, since a second copy
/// would clash with it.
fn addon_folder(project: &Path) -> Result<PathBuf> {
    let is_seen = |file: &Path| {
        let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != project);
        !folders.any(|folder| {
            folder.join(".gdignore").exists() || folder.join("project.godot").exists()
        })
    };
    let files = files_under(project, &[])?;
    let manifest = files.iter().find(|file| file.ends_with(MANIFEST) && is_seen(file));
    match manifest.and_then(|manifest| manifest.parent()) {
        Some(folder) if folder == project => Err(format!(
            "{MANIFEST} is at the top of the project, where the addon's README and licence would \
             replace yours. Move the addon into a folder of its own."
        )
        .into()),
        Some(folder) => Ok(folder.strip_prefix(project)?.to_owned()),
        None => Ok(FOLDER.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project_with(name: &str, files: &[&str]) -> PathBuf {
        let project = crate::target_dir().join("projects/install").join(name);
        crate::fresh_folder(&project).unwrap();
        for file in files.iter().map(|file| project.join(file)) {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, "").unwrap();
        }
        project
    }

    #[test]
    fn only_a_godot_project_is_installed_into() {
        let project = project_with("plain", &["project.godot", "art/a.png"]);
        assert_eq!(project_folder(&project.join("project.godot")).unwrap(), project);
        assert!(project_folder(&project.join("art")).is_err());
    }

    #[test]
    fn a_moved_addon_is_updated_where_it_is() {
        let project = project_with("moved", &["vendor/swords/melee_trace.gdextension"]);
        assert_eq!(addon_folder(&project).unwrap(), Path::new("vendor/swords"));
    }

    #[test]
    fn a_copy_that_godot_ignores_is_left_alone() {
        let project = project_with("ignored", &["old/.gdignore", "old/a/melee_trace.gdextension"]);
        assert_eq!(addon_folder(&project).unwrap(), Path::new(FOLDER));
    }
}
