//! What `cargo xtask replay FILE` runs. It exits with 1 if the replay differs, and with 2 if the
//! file is refused.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use melee_rapier::replay::{PATIENCE, Replay};

fn main() -> ExitCode {
    let Ok([file]) = <[_; 1]>::try_from(Vec::from_iter(std::env::args_os().skip(1))) else {
        eprintln!("usage: cargo xtask replay FILE");
        return ExitCode::from(2);
    };
    let file = PathBuf::from(file);
    match replay(&file) {
        Ok(differences) => ExitCode::from(u8::from(differences > 0)),
        Err(error) => {
            // It may quote the file.
            eprintln!("{} {}", file.display(), error.to_string().replace(char::is_control, " "));
            ExitCode::from(2)
        }
    }
}

/// Returns how many differences there are.
fn replay(file: &Path) -> Result<usize, Box<dyn std::error::Error>> {
    let recording = melee_recording::read_file(file)?;
    let replay = Replay::run(&recording, PATIENCE)?;
    // A reader such as `head` may have gone, which changes nothing about the replay.
    writeln!(std::io::stdout(), "{replay}").ok();
    Ok(replay.differences())
}
