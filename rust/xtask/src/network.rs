//! Plays a match between a server and two clients, each a Godot of its own, over a bad link.

mod relay;
mod verdict;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use crate::export::{Build, CannotExport};
use crate::godot::{ENGINES, GODOT_PHYSICS, Godot, JOLT, Physics, Project};
use crate::tally::Tally;
use crate::{Result, log, process};
use relay::Relay;

const SCENE: &str = "res://network/match.tscn";
const PATIENCE: Duration = Duration::from_secs(180);
const CLIENT_RATES: [&str; 2] = ["fps=144", "ticks=60"];

#[derive(Clone, Copy, PartialEq)]
enum Server {
    /// It has a player too.
    Host,
    Headless,
    Exported,
}

type Match = (&'static str, Physics, Server);

const MATCHES: [Match; 3] = [
    ("host", JOLT, Server::Host),
    ("headless", GODOT_PHYSICS, Server::Headless),
    ("exported", JOLT, Server::Exported),
];

pub fn run(godot: &Godot, library: &Path) -> Result<Tally> {
    let projects = process::in_parallel(&ENGINES, |&physics| lay_out(godot, physics, library))?;
    let mut prepared = Vec::new();
    for setup @ (_, physics, server) in MATCHES {
        let project = &projects[ENGINES.iter().take_while(|other| **other != physics).count()];
        let command =
            if server == Server::Exported { export(project)? } else { Some(project.command()) };
        prepared.push((project, command, setup));
    }
    // A match mostly waits, so all are played at once.
    let outcomes: Vec<_> = thread::scope(|scope| {
        let start = |(project, command, setup): (_, Option<_>, _)| {
            scope.spawn(move || Some(play(project, command?, setup).map_err(|it| it.to_string())))
        };
        let playing: Vec<_> = prepared.into_iter().map(start).collect();
        playing.into_iter().map(|thread| thread.join().expect("a match does not panic")).collect()
    });
    let mut tallies = Vec::new();
    for ((name, physics, _), outcome) in MATCHES.into_iter().zip(outcomes) {
        let (tally, text) = match outcome {
            Some(Ok(summary)) => (Tally::PASSED, format!("pass: {summary}")),
            Some(Err(fault)) => (Tally::FAILED, format!("FAIL {fault}")),
            None => (Tally::SKIPPED, "SKIP: Godot has no export templates".to_owned()),
        };
        tallies.push(tally);
        println!("Multiplayer, {name} server, {}: {text}", physics.name);
    }
    Ok(tallies.into_iter().sum())
}

fn lay_out<'a>(godot: &'a Godot, physics: Physics, library: &Path) -> Result<Project<'a>> {
    let settings = format!(
        "[application]\nconfig/name=\"MeleeTrace match\"\n\
         run/main_scene=\"{SCENE}\"\nrun/flush_stdout_on_print=true\n\
         [debug]\nfile_logging/enable_file_logging.pc=false\n{}",
        physics.settings()
    );
    godot.part_of_tests("network", &format!("network, {}", physics.name), &settings, library)
}

/// The command that runs it as a dedicated server. None if this machine cannot export one.
fn export(project: &Project) -> Result<Option<Command>> {
    match project.export(Build::DedicatedServer, SCENE) {
        Err(error) if error.is::<CannotExport>() => Ok(None),
        exported => Ok(Some(Command::new(exported?.program))),
    }
}

fn play(project: &Project, server: Command, (title, physics, kind): Match) -> Result<String> {
    let folder = project.folder.join(title);
    fs::create_dir_all(&folder)?;
    let port_file = folder.join("port.txt");
    let machine = |mut command: Command, name: &str, options: &[&str]| {
        command.args(["--headless", "--"]).args(options);
        let run = process::capture(command, PATIENCE).map_err(|error| error.to_string())?;
        let file = folder.join(format!("{name}.log"));
        fs::write(file, &run.output).map_err(|error| error.to_string())?;
        match log::faults(&run.output).first() {
            None if run.succeeded => Ok(run.output),
            fault => Err(format!("the {name} failed: {}", fault.unwrap_or(&"it crashed"))),
        }
    };
    let hosting = format!("server={}", port_file.display());
    let options: &[&str] = match kind {
        Server::Host => &[&hosting, "fps=60", "ticks=60", "plays"],
        _ => &[&hosting, "fps=20", "ticks=20"],
    };
    let judged = thread::scope(|scope| -> Result<String> {
        let server = scope.spawn(|| machine(server, "server", options));
        let read_port = || fs::read_to_string(&port_file).ok()?.strip_suffix('\n')?.parse().ok();
        while read_port().is_none() && !server.is_finished() {
            thread::sleep(Duration::from_millis(20));
        }
        let relay = Relay::start(read_port().ok_or("the server did not start")?)?;
        let clients = [("stayer", "stays"), ("leaver", "leaves")].map(|(name, habit)| {
            let (joining, [fps, ticks]) = (format!("join={}", relay.port), CLIENT_RATES);
            scope.spawn(move || machine(project.command(), name, &[&joining, fps, ticks, habit]))
        });
        let mut logs = Vec::new();
        for thread in [server].into_iter().chain(clients) {
            logs.push(thread.join().map_err(|_| "a machine's thread panicked")??);
        }
        let summary = verdict::judge(&logs, physics.setting, kind == Server::Exported)?;
        Ok(format!("{summary}; {}", relay.summary()?))
    });
    judged.map_err(|fault| format!("{fault}\n  The logs are in {}", folder.display()).into())
}
