//! Builds, tests and runs the project: `cargo xtask <command>`.

mod abuse;
mod addon;
mod bench;
mod demo;
mod display;
mod editor;
mod export;
mod godot;
mod layout;
mod lint;
mod log;
mod network;
mod package;
mod pictures;
mod process;
mod replay;
mod tally;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: cargo xtask <command>

  build                     Build the optimised addon into addons/melee_trace/.
  install PROJECT           Build it into your Godot project.
  package [PLATFORM ... | --host | --from FOLDER]
                            Make the release zip: for every platform, for those named (windows, macos,
                            linux), for this system, or from the libraries in a bin/ folder.
  drop-in ZIP|PROJECT       Open, play and export an empty project with that copy of the addon.
  demo                      Build the addon and run the demo. With no display, play a scripted fight.
  test [TEXT] [--release]   Run the Rust, in-engine, editor, demo and network tests.
                            TEXT picks the tests whose names hold it.
  pictures                  Remake the pictures in docs/images/. Needs ffmpeg and, on Linux, xvfb-run.
  abuse [ticks=N] [seed=N] [--release]
                            Do random things to a crowd of fighters, for a million ticks.
  lint                      Check the format and lints of all Rust and GDScript.
  replay FILE               Replay recorded swings with no Godot, and print any difference.
  bench [accuracy|layers|cost|exported] [KEY=VALUE ...]
                            Measure in Godot, beside the usual alternatives. See docs/benchmarks.md.

Godot is taken from GODOT_BIN or PATH. On Debian it is installed if there is none.
MELEE_RIGS names a folder of glTF characters for extra tests and benchmarks.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build"] => addon::build_for_users(),
        ["install", project] => package::install::run(project),
        ["package", ref options @ ..] => package::run(options),
        ["drop-in", source] => package::drop_in::run(source),
        ["demo"] => demo::run(),
        ["test", ref options @ ..] => test::run(options),
        ["abuse", ref options @ ..] => abuse::run(options),
        ["lint"] => lint::run(),
        ["replay", file] => replay::run(file),
        ["pictures"] => pictures::run(),
        ["bench", ref options @ ..] => bench::run(options),
        ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(USAGE.into()),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The top of the checkout.
fn root() -> PathBuf {
    let here = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&here).ancestors().nth(2).expect("xtask is two folders down").to_owned()
}

fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The folder of outside characters, which are not part of the project.
fn rigs_dir() -> Option<PathBuf> {
    // Not canonical, which on Windows starts with \\?\.
    std::path::absolute(std::env::var_os("MELEE_RIGS")?).ok().filter(|folder| folder.is_dir())
}

/// Makes `folder`, empty.
fn fresh_folder(folder: &Path) -> Result {
    if folder.exists() {
        std::fs::remove_dir_all(folder)?;
    }
    Ok(std::fs::create_dir_all(folder)?)
}

/// Every file under `folder`, leaving out hidden folders and those called `skipped`.
fn files_under(folder: &Path, skipped: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if !path.is_dir() {
            files.push(path);
        } else if !name.starts_with('.') && !skipped.contains(&&*name) {
            files.extend(files_under(&path, skipped)?);
        }
    }
    files.sort();
    Ok(files)
}
