//! A replay works its contacts out afresh, so a recording that is edited shows it.

use std::time::Duration;

use melee_rapier::replay::Replay;
use melee_recording::format::{Shape, Step, Swing, TeamFilter, Verdict};

use crate::{kept, report};

/// The lines that tell of differences, each cut before its point, and with single spaces.
fn differences(edit: impl FnOnce(&mut Swing)) -> Vec<String> {
    let mut recording = kept("jolt_rules.json");
    edit(&mut recording.swings[0]);
    let short = |line: &str| {
        let words = line.split(" by ").next().unwrap().split_whitespace();
        let words: Vec<_> = words.filter(|word| *word != "s" && !word.contains('.')).collect();
        words.join(" ").replace("/root/Test/", "")
    };
    report(&recording).lines().filter(|line| line.starts_with("    re")).map(short).collect()
}

fn collider(swing: &Swing, name: &str) -> usize {
    swing.colliders.iter().position(|path| path.ends_with(name)).unwrap()
}

fn shift(swing: &mut Swing, name: &str, axis: usize, metres: f64) {
    let collider = collider(swing, name);
    for state in swing.states.iter_mut().filter(|state| state.collider == collider) {
        state.parts[0].transform[3][axis] += metres;
    }
}

#[test]
fn a_target_that_is_out_of_the_way_leaves_room_for_the_next() {
    assert_eq!(
        differences(|swing| shift(swing, "Foe", 0, 1.0)),
        [
            "recorded: hit Foe",
            "replayed: no contact",
            "recorded: target_limit Next",
            "replayed: hit Next"
        ]
    );
}

#[test]
fn a_hit_that_is_three_millimetres_off() {
    assert_eq!(differences(|swing| shift(swing, "Foe", 2, 0.001)), [""; 0]);
    assert_eq!(
        differences(|swing| shift(swing, "Foe", 2, 0.003)),
        ["recorded: hit Foe", "replayed: hit Foe"]
    );
}

#[test]
fn a_wall_that_is_too_small_to_shield() {
    let found = differences(|swing| {
        let wall = swing.shapes.iter_mut().find(|shape| matches!(shape, Shape::Box { .. }));
        *wall.unwrap() = Shape::Box { half_extents: [0.01, 0.01, 0.05] };
        shift(swing, "Wall", 0, 0.5);
    });
    assert_eq!(found[2..], ["recorded: shielded Hidden", "replayed: target_limit Hidden"]);
}

#[test]
fn another_team_filter() {
    let found = differences(|swing| swing.rules.team_filter = TeamFilter::None);
    assert_eq!(found[..2], ["recorded: team Ally", "replayed: hit Ally"]);
}

#[test]
fn a_hit_that_the_game_missed() {
    let found = differences(|swing| {
        for step in &mut swing.steps {
            step.contacts.retain(|contact| contact.verdict != Verdict::Hit);
        }
    });
    assert_eq!(found, ["recorded: no contact", "replayed: hit Foe"]);
}

#[test]
fn the_end_of_one_step_is_the_start_of_the_next() {
    // An arc's hits are at the start of its step. Here they are recorded in a step before it.
    let differs_at = |at| {
        let mut recording = kept("jolt_strikes.json");
        recording.swings.drain(..2);
        let steps = &mut recording.swings[0].steps;
        let mut contacts = std::mem::take(&mut steps[0].contacts);
        contacts.iter_mut().for_each(|contact| contact.at = at);
        steps.insert(0, Step { near: Vec::new(), contacts, ..steps[0].clone() });
        report(&recording).contains("DIFFERENT")
    };
    assert_eq!([1.0, 0.9].map(differs_at), [false, true]);
}

#[test]
fn a_replay_that_takes_too_long_is_given_up() {
    let error = Replay::run(&kept("jolt_rules.json"), Duration::ZERO).err().unwrap();
    assert!(error.to_string().contains("given up"));
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let mut recording = kept("jolt_rules.json");
    recording.trace = "Héro\u{1b}[2J\n".to_owned();
    assert!(report(&recording).starts_with("Héro\u{fffd}[2J\u{fffd}, on"));
}
