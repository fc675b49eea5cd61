//! Lays out the projects that Godot runs. Copies go in `target/projects/`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::godot::{Godot, Physics, Project};
use crate::{Result, addon, fresh_folder, root, target_dir};

impl Godot {
    /// Gives the project in `folder` the addon, and imports it.
    pub fn open(&self, folder: PathBuf, library: &Path) -> Result<Project<'_>> {
        addon::install(library, &folder)?;
        addon::register(&folder, Path::new(addon::FOLDER))?;
        let project = Project { godot: self, folder };
        project.run_cleanly(&["--import"])?;
        Ok(project)
    }

    /// A fresh copy of the demo, with `settings` on top of its own.
    pub fn copy_of_demo(&self, name: &str, settings: &str, library: &Path) -> Result<Project<'_>> {
        self.open(fresh_copy("demo_project", name, settings)?, library)
    }

    /// A fresh copy of the test project, with `settings` on top of its own. Copies can run side by side.
    pub fn copy_of_tests(&self, name: &str, settings: &str, library: &Path) -> Result<Project<'_>> {
        let folder = fresh_copy("tests", name, settings)?;
        addon::copy_folder(&root().join("demo_project/fighter"), &folder.join("fighter"), &[])?;
        addon::copy_folder(&root().join("docs"), &folder.join("docs"), &["images"])?;
        self.open(folder, library)
    }

    /// A fresh project with `settings`, and nothing of the tests but their folder `part`.
    pub fn part_of_tests(
        &self,
        part: &str,
        name: &str,
        settings: &str,
        library: &Path,
    ) -> Result<Project<'_>> {
        let folder = fresh_project(name)?;
        addon::copy_folder(&root().join("tests").join(part), &folder.join(part), &[])?;
        fs::write(folder.join("project.godot"), format!("config_version=5\n{settings}"))?;
        self.open(folder, library)
    }

    pub fn tests_under(&self, physics: Physics, library: &Path) -> Result<Project<'_>> {
        self.copy_of_tests(physics.name, &physics.settings(), library)
    }
}

fn fresh_copy(project: &str, name: &str, settings: &str) -> Result<PathBuf> {
    let folder = fresh_project(name)?;
    addon::copy_folder(&root().join(project), &folder, &["addons"])?;
    fs::write(folder.join("override.cfg"), settings)?;
    Ok(folder)
}

fn fresh_project(name: &str) -> Result<PathBuf> {
    let name = name.to_lowercase().replace(", ", "-").replace(' ', "-");
    let folder = target_dir().join("projects").join(name);
    fresh_folder(&folder)?;
    Ok(folder)
}
