use std::assert_matches;
use std::path::Path;
use std::process::Command;

use melee_recording::{Error, MAX_BYTES, read};
use serde_json::{Value, json};

use crate::text_of;

fn error_with(pointer: &str, value: Value) -> String {
    let mut file: Value = serde_json::from_str(&text_of("jolt_moving.json")).unwrap();
    *file.pointer_mut(pointer).unwrap() = value;
    read(file.to_string().as_bytes()).unwrap_err().to_string()
}

/// The command's exit code, and all that it printed.
fn run(name: &str, write: impl FnOnce(&Path)) -> (i32, String) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    write(&path);
    let output = Command::new(env!("CARGO_BIN_EXE_replay")).arg(&path).output().unwrap();
    std::fs::remove_file(path).ok();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn a_file_that_is_cut_anywhere_is_truncated() {
    let text = text_of("jolt_strikes.json");
    for length in 0..text.trim_end().len() {
        let outcome = read(&text.as_bytes()[..length]);
        assert_matches!(outcome, Err(Error::Truncated), "at {length}");
    }
}

#[test]
fn another_version_is_named_whatever_its_fields_are() {
    let later = json!({"format": "melee_trace_recording", "version": 99, "swings": "changed"});
    let error = read(later.to_string().as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with("is in version 99 of the format"), "{error}");
    assert!(error_with("/version", json!(0)).starts_with("is in version 0"));
}

#[test]
fn other_files_are_not_recordings() {
    for text in ["{}", "[]", "3", r#"{"format": "glTF", "version": 1}"#] {
        assert_matches!(read(text.as_bytes()), Err(Error::NotARecording), "{text}");
    }
    assert_matches!(read(b"\x89PNG"), Err(Error::NotJson(_)));
    assert!(read(&b"[".repeat(1 << 20)).is_err());
}

#[test]
fn a_damaged_file_says_where() {
    for (pointer, value, expected) in [
        ("/states/0/parts/0/shape", json!(7), "states[0].parts[0].shape is past the end"),
        ("/shapes/0", json!({"hull": {"points": []}}), "shapes[0].hull has no points"),
        ("/steps/1/near/0/poses", json!([]), "steps[1].near[0].poses has 0 entries"),
        ("/steps/1/sweeps/0/volume/path/knots/1/at", json!(2), "knots is not in order"),
        ("/steps/1/sweeps/0/volume/path/radius", json!(-1), "radius has a number that is negative"),
        ("/steps/0/wielder/feet/1", json!(1e300), "wielder has a number over a billion"),
        ("/steps/0/contacts/0/verdict", json!("maybe"), "unknown variant `maybe`"),
    ] {
        let error = error_with(&format!("/swings/0{pointer}"), value);
        assert!(error.starts_with("is damaged: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn the_command_tells_a_match_from_a_difference_and_from_a_bad_file() {
    let text = text_of("jolt_rules.json");
    let holding = |text: String| move |path: &Path| std::fs::write(path, text).unwrap();
    let huge = |path: &Path| {
        std::fs::File::create(path).unwrap().set_len(MAX_BYTES as u64 + 1).unwrap();
    };
    let unfiltered = text.replace("enemies_only", "none");
    for ((code, output), expected_code, expected) in [
        (run("same file.json", holding(text.clone())), 0, "0 differences"),
        (run("different.json", holding(unfiltered)), 1, "DIFFERENT"),
        (run("cut.json", holding(text[..500].to_owned())), 2, "cut.json is truncated"),
        (run("huge.json", huge), 2, "huge.json is over 64 MiB"),
        (run("missing.json", |_| ()), 2, "missing.json cannot be read"),
    ] {
        assert!(code == expected_code && output.contains(expected), "{code}: {output}");
    }
}
