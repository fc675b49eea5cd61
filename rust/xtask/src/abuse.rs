//! The long form of the random brawl in `tests/abuse`.

use std::process::Command;
use std::time::Duration;

use crate::addon::{self, Profile};
use crate::godot::{ENGINES, Godot, Physics, Project, THREADED_ENGINES};
use crate::{Result, log, process};

/// Each engine is run with frames in step with the ticks, and with slower or faster ones.
const RATES: [[u32; 2]; 4] = [[60, 24], [60, 144], [60, 144], [60, 24]];

/// More than the brawls in one run, so that no two runs share a seed.
const SEEDS_PER_RUN: u64 = 1000;

/// Many times what a tick takes on a slow machine.
const PATIENCE_PER_TICK: Duration = Duration::from_millis(50);

/// All the tests of the limits must pass within these.
const MEGABYTES: u32 = 1024;
const SECONDS: u64 = 120;

pub fn run(options: &[&str]) -> Result {
    let (mut ticks, mut seed, mut profile) = (1_000_000, 1, Profile::Debug);
    for &option in options {
        let fault = || format!("abuse takes ticks=N, seed=N and --release, not \"{option}\".");
        match option.split_once('=') {
            Some(("ticks", number)) => ticks = number.parse::<u32>().map_err(|_| fault())?,
            Some(("seed", number)) => seed = number.parse::<u32>().map_err(|_| fault())?.into(),
            None if option == "--release" => profile = Profile::Release,
            _ => return Err(fault().into()),
        }
    }
    let (godot, library) = (Godot::find()?, addon::build(profile)?);
    let share = ticks.div_ceil(RATES.as_flattened().len() as u32).max(1);
    let mut failures = 0;
    for (physics, rates) in [ENGINES, THREADED_ENGINES].concat().into_iter().zip(RATES) {
        let project = godot.tests_under(physics, &library)?;
        failures += u32::from(!keeps_within_caps(&project, physics)?);
        for fps in rates {
            failures += u32::from(!survives(&project, physics, fps, seed, share)?);
            seed += SEEDS_PER_RUN;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("{failures} runs failed.").into()) }
}

/// Only Linux caps the memory.
fn keeps_within_caps(project: &Project, physics: Physics) -> Result<bool> {
    let mut command =
        project.script_command("runner.gd", 60, &["filter=cases/limits", "far"].map(String::from));
    if cfg!(target_os = "linux") {
        let mut capped = Command::new("prlimit");
        capped.arg(format!("--data={}", MEGABYTES << 20)).arg(command.get_program());
        capped.args(command.get_args()).env("RUST_LIB_BACKTRACE", "0");
        command = capped;
    }
    let outcome = log::require_clean(process::capture(command, Duration::from_secs(SECONDS))?);
    let verdict = outcome.as_ref().map_or_else(ToString::to_string, |_| "pass".into());
    println!("{}, at and past the limits: {verdict}", physics.name);
    Ok(outcome.is_ok())
}

fn survives(project: &Project, physics: Physics, fps: u32, seed: u64, ticks: u32) -> Result<bool> {
    let options = [format!("seed={seed}"), format!("ticks={ticks}")];
    let command = |options: &[String]| project.script_command("abuse/long.gd", fps, options);
    let run =
        process::capture(command(&options), Duration::from_secs(60) + PATIENCE_PER_TICK * ticks)?;
    let last = |prefix| run.output.lines().rev().find_map(|line| line.strip_prefix(prefix));
    let stopped = format!("stopped in the brawl with {}", last("brawl: ").unwrap_or("no seed"));
    println!("{} at {fps} fps: {}", physics.name, last("abuse: ").unwrap_or(&stopped));
    let faults = log::faults(&run.output);
    if run.succeeded && last("abuse: ").is_some() && faults.is_empty() {
        return Ok(true);
    }
    let log = project.folder.join(format!("abuse-{fps}.log"));
    std::fs::write(&log, &run.output)?;
    let verdicts = run.output.lines().filter(|line| line.starts_with("FAIL "));
    verdicts.take(10).chain(faults.into_iter().take(5)).for_each(|line| println!("  {line}"));
    let repeat = command(&failed_brawl(&run.output).unwrap_or(options.into()));
    println!("  The whole log is in {}\n  To repeat it: {repeat:?}", log.display());
    Ok(false)
}

/// The options that play the first failed brawl alone. None if only the run as a whole failed.
fn failed_brawl(output: &str) -> Option<Vec<String>> {
    let failed = output.lines().find_map(|line| line.strip_prefix("FAIL ")?.split(':').next());
    let last =
        output.lines().rfind(|line| line.starts_with("brawl: ") || line.starts_with("abuse: "));
    let title = failed.filter(|title| title.starts_with("seed="));
    Some(title.or_else(|| last?.strip_prefix("brawl: "))?.split(' ').map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::failed_brawl;

    #[test]
    fn a_failure_is_repeated_by_its_own_brawl() {
        let options = |output: &str| failed_brawl(output).map(|options| options.join(" "));
        let begun = "brawl: seed=1 ticks=9\nbrawl: seed=2 ticks=5\n";
        assert_eq!(options(begun).as_deref(), Some("seed=2 ticks=5"), "a crash or a hang");
        let judged = format!("{begun}FAIL seed=1 ticks=9: got: 0\nabuse: 14 ticks");
        assert_eq!(options(&judged).as_deref(), Some("seed=1 ticks=9"));
        assert_eq!(options(&format!("{begun}FAIL growth: 200 objects\nabuse: 14 ticks")), None);
    }
}
