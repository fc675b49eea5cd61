use crate::{Result, process};

/// The replay is a program of its own, so that the other commands do not wait for rapier to build.
pub fn run(file: &str) -> Result {
    let status = process::cargo()
        .args(["run", "--quiet", "--package", "melee-rapier", "--bin", "replay", "--"])
        .arg(std::path::absolute(file)?)
        .status()?;
    // It has said what there is to say, and its code tells a difference from a bad file.
    std::process::exit(status.code().unwrap_or(2))
}
