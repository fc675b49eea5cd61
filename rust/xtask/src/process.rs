use std::env::consts::EXE_EXTENSION;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::Result;

pub struct Finished {
    pub succeeded: bool,
    /// Standard output and standard error, in the order written.
    pub output: String,
}

pub fn cargo() -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(crate::root());
    command
}

/// Where `program` is. It may be a path itself.
pub fn on_path(program: impl AsRef<Path>) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders)
        .map(|folder| folder.join(&program))
        .flat_map(|path| [path.clone(), path.with_extension(EXE_EXTENSION)])
        .find(|path| path.is_file())
}

/// Runs `command` in view.
pub fn run(command: &mut Command) -> Result {
    let status = command.status().map_err(|error| cannot_start(command, &error))?;
    require_success(command, status)
}

/// What `command` prints. Its errors are in view.
pub fn output(command: &mut Command) -> Result<String> {
    let run = command.stderr(Stdio::inherit()).output();
    let run = run.map_err(|error| cannot_start(command, &error))?;
    require_success(command, run.status)?;
    Ok(String::from_utf8(run.stdout)?)
}

fn require_success(command: &Command, status: ExitStatus) -> Result {
    if status.success() {
        Ok(())
    } else {
        Err(format!("{} failed", command.get_program().display()).into())
    }
}

/// Runs `command` out of view, and ends it if it takes longer than `patience`.
pub fn capture(mut command: Command, patience: Duration) -> Result<Finished> {
    let (mut reader, writer) = std::io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().map_err(|error| cannot_start(&command, &error))?;
    // It holds the pipe's other end, which must close for reading to finish.
    drop(command);
    let reading = std::thread::spawn(move || {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map(|_| String::from_utf8_lossy(&bytes).into_owned())
    });
    let started = Instant::now();
    while child.try_wait()?.is_none() && started.elapsed() < patience {
        std::thread::sleep(Duration::from_millis(10));
    }
    let hung = child.try_wait()?.is_none();
    if hung {
        child.kill()?;
    }
    let status = child.wait()?;
    let mut output = reading.join().map_err(|_| "could not read a program's output")??;
    if hung {
        output += &format!("\nERROR: still running after {patience:?}, and ended\n");
    }
    Ok(Finished { succeeded: status.success(), output })
}

/// Maps `jobs` on every core, and keeps their order.
pub fn in_parallel<Job: Sync, Done: Send>(
    jobs: &[Job],
    work: impl Fn(&Job) -> Result<Done> + Sync,
) -> Result<Vec<Done>> {
    let (queue, done) = (Mutex::new(jobs.iter().enumerate()), Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((index, job)) = queue.lock().ok().and_then(|mut queue| queue.next())
                {
                    let result = work(job).map_err(|error| error.to_string());
                    done.lock().expect("no job panics while holding this").push((index, result));
                }
            });
        }
    });
    let mut done = done.into_inner().map_err(|_| "a job panicked")?;
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| Ok(result?)).collect()
}

fn cannot_start(command: &Command, error: &std::io::Error) -> String {
    format!("cannot start {}: {error}", command.get_program().display())
}
