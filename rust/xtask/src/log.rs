//! Reads Godot's log. A script error, a panic or a leak leaves its exit code at 0.

use crate::Result;
use crate::process::Finished;

const FAULTS: [&str; 6] =
    ["ERROR:", "WARNING:", "panicked", "leaked", "still in use at exit", "handle_crash"];

/// Jolt says this when a headless run steps faster than its workers clean up.
const HARMLESS: &str = "exceeded the maximum number of jobs";

/// The test runner prints this before each message that a test expects.
const ALLOWED: &str = "allowed: ";

/// The lines that show a fault.
pub fn faults(output: &str) -> Vec<&str> {
    let allowed: Vec<_> =
        output.lines().filter_map(|line| line.strip_prefix(ALLOWED)).chain([HARMLESS]).collect();
    let is_fault =
        |line: &&str| !line.starts_with("FAIL ") && FAULTS.iter().any(|fault| line.contains(fault));
    output
        .lines()
        .filter(is_fault)
        .filter(|line| !allowed.iter().any(|text| line.contains(text)))
        .collect()
}

/// The output, if the run succeeded and logged no fault.
pub fn require_clean(run: Finished) -> Result<String> {
    match run.succeeded && faults(&run.output).is_empty() {
        true => Ok(run.output),
        false => Err(format!("{}\nGodot failed, or logged the faults above.", run.output).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::faults;

    #[test]
    fn script_errors_panics_and_leaks_are_faults() {
        let log = "Godot Engine\nSCRIPT ERROR: Invalid call.\nthread 'main' panicked at a.rs\nWARNING: ObjectDB instances leaked at exit\n";
        assert_eq!(faults(log).len(), 3);
    }

    #[test]
    fn a_message_that_a_test_expects_is_no_fault() {
        let log = "WARNING: MeleeTrace: /a: no socket\nWARNING: MeleeTrace: /b: no clip\nallowed: MeleeTrace: /a: no socket\n";
        assert_eq!(faults(log), ["WARNING: MeleeTrace: /b: no clip"]);
    }
}
