use melee_core::math::lerp;
use melee_core::timing::{ClipRange, Looping, Span, Timeline};
use melee_core::trace::SocketIds;
use melee_rapier::{Actor, Attack};

use crate::row;

fn on(socket: &str) -> Attack {
    Attack { sockets: SocketIds::new([socket.to_owned()]), ..Attack::default() }
}

/// Plays a clip of 1 s that turns the blade from -50 to 50 degrees past a row of five targets,
/// whose middles it meets at 0.1 s, 0.3 s and so on.
fn play(windows: &[(f64, f64)], rate: u32) -> String {
    let mut arena = row(["A", "B", "C", "D", "E"].map(Actor::wall));
    arena.fighter.figure.tick_seconds.set(1.0 / f64::from(rate));
    for &(start, end) in windows {
        arena.fighter.add_window(ClipRange { clip: 0, start, end }, &Attack::default());
    }
    let timeline = Timeline { start: 0.0, end: 1.0, looping: Looping::Once };
    for tick in 0..=rate {
        let [from, to] = [tick.saturating_sub(1), tick].map(|at| f64::from(at) / f64::from(rate));
        arena.fighter.weapon(0).aim(lerp(-50.0, 50.0, to));
        arena.fighter.play(0, Span { from, to, timeline });
        arena.tick();
    }
    arena.story().join(", ")
}

#[test]
fn a_window_sweeps_from_its_exact_start_to_its_exact_end_at_any_rate() {
    for rate in [3, 7, 10, 60, 240] {
        assert_eq!(play(&[(0.39, 0.81)], rate), "opened, hit C, hit D, closed", "at {rate} Hz");
    }
}

#[test]
fn a_window_shorter_than_a_tick_still_lands() {
    assert_eq!(play(&[(0.51, 0.511)], 7), "opened, hit C, closed");
}

#[test]
fn a_window_that_opens_on_a_busy_socket_interrupts_the_first() {
    for rate in [7, 60] {
        let story = "opened, hit B, hit C, interrupted, opened, hit C, hit D, closed";
        assert_eq!(play(&[(0.2, 0.95), (0.5, 0.8)], rate), story, "at {rate} Hz");
    }
}

#[test]
fn a_window_that_starts_where_another_ends_interrupts_nothing() {
    let story = "opened, hit B, closed, opened, hit C, closed";
    assert_eq!(play(&[(0.4, 0.6), (0.2, 0.4)], 7), story);
}

#[test]
fn opening_by_hand_on_a_busy_socket_interrupts_the_first() {
    let mut arena = row([Actor::wall("A")]);
    for _ in 0..2 {
        arena.open(-40.0);
        arena.tick();
    }
    assert_eq!(arena.story(), ["opened", "hit A", "interrupted", "opened", "hit A"]);
}

#[test]
fn swings_on_different_sockets_run_together_in_order_of_contact() {
    let mut arena = row(["A", "B", "C"].map(Actor::target));
    let (sword, dagger) = (arena.fighter.weapon(0), arena.fighter.equip_sword("dagger"));
    sword.aim(-60.0);
    dagger.aim(30.0);
    arena.fighter.open(&on("sword"));
    arena.fighter.open(&on("dagger"));
    sword.aim(10.0);
    dagger.aim(-40.0);
    arena.tick();
    let hits: Vec<_> =
        arena.hits().iter().map(|hit| format!("{}{}", hit.name, hit.swing)).collect();
    assert_eq!(hits, ["A0", "C1", "B0", "B1", "C0", "A1"]);
}

#[test]
fn a_swing_sweeps_only_the_sockets_that_it_names() {
    let mut arena = row([Actor::target("A")]);
    arena.fighter.equip_sword("dagger").aim(90.0);
    arena.attack = on("dagger");
    arena.swing(-70.0, 70.0, 1);
    assert_eq!(arena.story(), ["opened", "closed"]);
}

#[test]
fn a_swing_opened_and_closed_in_one_tick_strikes_what_it_touches() {
    let mut arena = row([Actor::wall("A")]);
    arena.open(-40.0);
    arena.close();
    assert_eq!(arena.story(), ["opened", "hit A", "closed"]);
    assert!(!arena.fighter.tracer.is_active());
}
