//! Runs every kind of test, and adds up the results.

use std::time::Duration;

use crate::addon::{self, Profile};
use crate::godot::{ENGINES, Godot, Physics, Project, THREADED_ENGINES};
use crate::process::{self, Finished};
use crate::tally::Tally;
use crate::{Result, demo, editor, log, network, rigs_dir};

/// Render rates at which the timing tests run again, with the physics tick still at 60.
const OTHER_RATES: [u32; 4] = [10, 24, 144, 240];
const TIMING_TESTS: &str = "cases/timing";

pub fn run(options: &[&str]) -> Result {
    let profile = if options.contains(&"--release") { Profile::Release } else { Profile::Debug };
    let filter = options.iter().copied().find(|option| !option.starts_with("--")).unwrap_or("");
    let (godot, library) = (Godot::find()?, addon::build(profile)?);
    let mut tallies = vec![rust_tests(filter)?];
    let open = |&physics: &Physics| Ok((physics, godot.tests_under(physics, &library)?));
    let projects = process::in_parallel(&[ENGINES, THREADED_ENGINES].concat(), open)?;
    let mut runs: Vec<_> = projects.iter().map(|project| (project, 60, filter)).collect();
    let timing = [filter, TIMING_TESTS]
        .into_iter()
        .find(|chosen| chosen.contains("timing") && (filter.is_empty() || *chosen == filter));
    for project in projects.iter().take(ENGINES.len()) {
        runs.extend(
            timing.into_iter().flat_map(|filter| OTHER_RATES.map(|fps| (project, fps, filter))),
        );
    }
    tallies.extend(process::in_parallel(&runs, |&((physics, project), fps, filter)| {
        engine_tests(project, physics.name, fps, filter)
    })?);
    for (name, project, run) in editor::test(&godot, &library, filter)? {
        tallies.push(judge(&project, name, 60, run)?);
    }
    if "demo".contains(filter) {
        tallies.push(demo::check(&godot, &library)?);
    }
    if "network".contains(filter) {
        tallies.push(network::run(&godot, &library)?);
    }
    let Tally { passed, failed, skipped } = tallies.into_iter().sum();
    println!(
        "{passed} passed, {failed} failed{}",
        if skipped > 0 { format!(", {skipped} skipped") } else { String::new() }
    );
    match (passed, failed) {
        (0, 0) => Err(format!("No test's name holds \"{filter}\".").into()),
        (_, 0) => Ok(()),
        // The tally is the last line, for whatever reads it.
        _ => std::process::exit(1),
    }
}

fn rust_tests(filter: &str) -> Result<Tally> {
    // Not the extension, whose tests are the in-engine ones.
    let command = || {
        let mut command = process::cargo();
        command.args(["test", "--no-fail-fast", "--workspace", "--exclude", "melee-trace"]);
        command
    };
    process::run(command().arg("--no-run"))?;
    let mut tests = command();
    tests.args(["--", filter]);
    let run = process::capture(tests, Duration::from_secs(900))?;
    let tally =
        Tally::read(&run.output, "test result: ").unwrap_or_default().or_failed(run.succeeded);
    let details = if tally.failed > 0 { run.output.as_str() } else { "" };
    println!("{details}Rust: {} pass, {} fail", tally.passed, tally.failed);
    Ok(tally)
}

fn engine_tests(project: &Project, engine: &str, fps: u32, filter: &str) -> Result<Tally> {
    let options = [
        Some(format!("filter={filter}")),
        Some(format!("fps={fps}")),
        rigs_dir().map(|rigs| format!("rigs={}", rigs.display())),
    ];
    let options: Vec<_> = options.into_iter().flatten().collect();
    judge(project, engine, fps, project.run_script("runner.gd", fps, &options)?)
}

fn judge(project: &Project, engine: &str, fps: u32, run: Finished) -> Result<Tally> {
    let Finished { succeeded, output } = run;
    let (tally, faults) = (Tally::read(&output, "godot: "), log::faults(&output));
    let clean = succeeded && tally.is_some() && faults.is_empty();
    let tally = tally.unwrap_or_default().or_failed(clean);
    let mut report = format!("{engine} at {fps} fps: {} pass, {} fail", tally.passed, tally.failed);
    let verdicts = output
        .lines()
        .filter(|line| line.starts_with("FAIL ") || (line.starts_with("SKIP ") && fps == 60));
    report.extend(verdicts.chain(faults.into_iter().take(10)).map(|line| format!("\n  {line}")));
    if !clean {
        let log = project.folder.join(format!("{fps}.log"));
        std::fs::write(&log, &output)?;
        report += &format!("\n  The whole log is in {}", log.display());
    }
    println!("{report}");
    Ok(tally)
}
