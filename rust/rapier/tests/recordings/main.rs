//! Replays the recordings in the folders beside this file. To keep a bug report as a test, put its
//! file in the folder of its version. Those already there are never saved again.

mod bad_files;
mod differences;

use std::path::{Path, PathBuf};

use melee_rapier::replay::{PATIENCE, Replay};
use melee_recording::format::Recording;
use melee_recording::{VERSION, read, read_file, write};

fn folder(version: u64) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/recordings/version_{version}"))
}

fn text_of(name: &str) -> String {
    std::fs::read_to_string(folder(1).join(name)).unwrap()
}

fn kept(name: &str) -> Recording {
    read(text_of(name).as_bytes()).unwrap()
}

fn report(recording: &Recording) -> String {
    Replay::run(recording, PATIENCE).unwrap().to_string()
}

#[test]
fn every_kept_recording_of_every_version_replays_with_no_difference() {
    for version in 1..=VERSION {
        let files: Vec<_> = folder(version).read_dir().unwrap().flatten().collect();
        assert!(!files.is_empty(), "version {version} has no recordings");
        for path in files.iter().map(|file| file.path()) {
            let recording = read_file(&path).unwrap_or_else(|error| panic!("{path:?} {error}"));
            let replay = Replay::run(&recording, PATIENCE).unwrap();
            assert_eq!(replay.differences(), 0, "{path:?}\n{replay}");
        }
    }
}

#[test]
fn the_report_gives_each_contact() {
    for engine in ["jolt", "godot_physics"] {
        let report = report(&kept(&format!("{engine}_rules.json")));
        let hit = "0.023 s  hit           /root/Test/Foe by Blade at (0.000, 0.000, -1.900), \
                   normal (0.000, 0.000, 1.000)";
        assert!(report.contains(hit), "{report}");
        assert!(report.ends_with("1 swing, 8 contacts, 0 differences"), "{report}");
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let recording = kept("jolt_moving.json");
    let (text, swings) = write(recording.clone());
    assert_eq!((read(text.as_bytes()).unwrap(), swings), (recording, 1));
}

#[test]
fn the_oldest_swings_are_left_out_of_a_file_that_would_be_too_large() {
    let mut recording = kept("jolt_strikes.json");
    recording.swings.iter_mut().for_each(|swing| swing.name = "x".repeat(7 << 20));
    let newest = recording.swings[1..].to_vec();
    assert!(read(write(recording).0.as_bytes()).unwrap().swings == newest);
}

#[test]
fn a_file_that_an_editor_has_saved_again_still_replays() {
    let text = text_of("godot_physics_meshes.json");
    // This also sorts the keys, so that the version comes last.
    let value: serde_json::Value = serde_json::from_str(&text).unwrap();
    let indented = serde_json::to_string_pretty(&value).unwrap();
    let expected = report(&kept("godot_physics_meshes.json"));
    for edited in [
        indented.replace('\n', "\r\n"),
        indented.replace('\n', "\r"),
        indented.replace("  ", "\t"),
        format!("\u{feff}{text}\r\n\r\n"),
        text.trim_end().replace(".0]", "]"),
        text.replacen('{', "{\"note\": \"a field from a later release\", ", 1),
    ] {
        assert_eq!(report(&read(edited.as_bytes()).unwrap()), expected);
    }
}
