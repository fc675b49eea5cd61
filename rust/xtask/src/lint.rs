//! Checks the format and lints of all Rust and GDScript.

use std::path::PathBuf;
use std::process::Command;

use crate::addon::{self, Profile};
use crate::godot::Godot;
use crate::{Result, files_under, process, root};

const UNTYPED_IS_AN_ERROR: &str = "[debug]\ngdscript/warnings/untyped_declaration=2\n";

pub fn run() -> Result {
    process::run(process::cargo().args(["fmt", "--all", "--check"]))?;
    process::run(process::cargo().args([
        "fmt",
        "--check",
        "--manifest-path",
        "rust/fuzz/Cargo.toml",
    ]))?;
    process::run(process::cargo().args([
        "clippy",
        "--workspace",
        "--all-targets",
        "--all-features",
        "--",
        "-D",
        "warnings",
    ]))?;
    let scripts = [
        scripts_under(root().join("demo_project"), &[])?,
        scripts_under(root().join("tests"), &[])?,
        scripts_under(root().join("rust/xtask"), &[])?,
    ]
    .concat();
    let hint = |error| format!("{error}\ngdformat and gdlint come with `pip install gdtoolkit`.");
    process::run(Command::new("gdformat").arg("--check").args(&scripts)).map_err(hint)?;
    process::run(Command::new("gdlint").args(&scripts)).map_err(hint)?;
    check_types()?;
    println!("Lints pass.");
    Ok(())
}

/// Godot checks the demo and the benchmarks, with untyped declarations as errors. Tests need no types.
fn check_types() -> Result {
    let (godot, library) = (Godot::find()?, addon::build(Profile::Debug)?);
    for project in [
        godot.copy_of_demo("typed-demo", UNTYPED_IS_AN_ERROR, &library)?,
        godot.copy_of_tests("typed-tests", UNTYPED_IS_AN_ERROR, &library)?,
    ] {
        let check = |script: &PathBuf| {
            project.run_cleanly(&["--check-only", "--script", &script.to_string_lossy()])
        };
        process::in_parallel(&scripts_under(project.folder.clone(), &["cases"])?, check)?;
    }
    Ok(())
}

fn scripts_under(folder: PathBuf, skipped: &[&str]) -> Result<Vec<PathBuf>> {
    let files = files_under(&folder, &[skipped, &["addons"]].concat())?;
    Ok(files
        .into_iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "gd"))
        .collect())
}
