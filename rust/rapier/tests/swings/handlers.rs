use melee_rapier::{Actor, Arena, Attack, Cast, Event, Fighter};

use crate::{row, slash};

/// A row of A, B and C, in which `react` runs for the first event that prints as `cue`.
fn reacting(cue: &'static str, react: fn(&Fighter, &mut Cast)) -> Arena {
    let (mut arena, mut react) = (row(["A", "B", "C"].map(Actor::target)), Some(react));
    arena.on_event(move |event: &Event, fighter, cast| {
        if let Some(react) = react.take_if(|_| event.to_string() == cue) {
            react(fighter, cast);
        }
    });
    arena
}

fn reopen(fighter: &Fighter, _: &mut Cast) {
    fighter.open(&Attack::default());
}

#[test]
fn closing_from_a_hit_finishes_that_hit_and_lands_no_more() {
    let mut arena = reacting("hit A", |fighter, _| fighter.close_all());
    arena.open(-70.0);
    arena.turn(-70.0, 70.0, 1);
    assert_eq!(arena.story(), ["opened", "hit A", "response A", "closed"]);
}

#[test]
fn closing_from_the_opening_lands_nothing() {
    let mut arena = reacting("opened", |fighter, _| fighter.close_all());
    slash(&mut arena);
    assert_eq!(arena.story(), ["opened", "closed"]);
}

#[test]
fn opening_from_a_hit_interrupts_the_swing_and_starts_a_fresh_record() {
    let mut arena = reacting("hit A", reopen);
    arena.open(-70.0);
    arena.turn(-70.0, 70.0, 1);
    arena.turn(70.0, -70.0, 1);
    assert_eq!(arena.story()[..5], ["opened", "hit A", "response A", "interrupted", "opened"]);
    assert_eq!(arena.struck(), ["A", "C", "B", "A"]);
}

#[test]
fn opening_from_the_closing_starts_a_swing_that_lands() {
    let mut arena = reacting("closed", reopen);
    slash(&mut arena);
    arena.turn(70.0, -70.0, 1);
    assert_eq!(arena.struck(), ["A", "B", "C", "C", "B", "A"]);
}

#[test]
fn a_handler_that_reopens_on_every_hit_lands_one_a_tick() {
    let mut arena = row([Actor::target("A")]);
    arena.on_event(|event, fighter, cast| {
        if matches!(event, Event::Hit(_)) {
            reopen(fighter, cast);
        }
    });
    arena.open(-40.0);
    arena.turn(-40.0, -40.0, 5);
    assert_eq!(arena.struck(), ["A"; 5]);
}

#[test]
fn a_target_that_a_handler_removes_is_not_hit() {
    let mut arena = reacting("hit A", |_, cast| cast.retain(|_, role| role.name != "B"));
    slash(&mut arena);
    assert_eq!(arena.struck(), ["A", "C"]);
}

#[test]
fn a_weapon_that_a_handler_removes_hits_no_more() {
    let mut arena = reacting("hit A", |fighter, _| fighter.tracer.remove_socket(0));
    slash(&mut arena);
    assert_eq!(arena.story(), ["opened", "hit A", "response A", "closed"]);
}
