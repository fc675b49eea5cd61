use melee_core::math::{Affine, Vec3};
use melee_core::motion::Form;
use melee_rapier::{Actor, Arena, bearing};

use crate::{row, slash};

#[test]
fn a_target_is_hit_once_in_each_window() {
    let mut arena = row([Actor::target("A")]);
    arena.open(-70.0);
    arena.turn(-70.0, 0.0, 9);
    arena.turn(0.0, -70.0, 9);
    assert_eq!(arena.struck(), ["A"]);
    arena.close();
    slash(&mut arena);
    assert_eq!(arena.struck(), ["A", "A"]);
}

#[test]
fn the_colliders_of_one_target_share_its_record() {
    let mut arena = Arena::with_sword();
    let body = arena.add(Actor::target("Body").at(bearing(20.0, 1.0)));
    arena.add(Actor::wall("Arm").part_of(body).at(bearing(0.0, 1.0)));
    slash(&mut arena);
    assert_eq!(arena.story(), ["opened", "hit Arm", "response Arm", "closed"]);
}

#[test]
fn an_interval_lands_hits_at_the_same_times_at_any_rate() {
    for rate in [2, 10, 24, 60, 144, 240] {
        let mut arena = row([Actor::target("A")]);
        arena.fighter.figure.tick_seconds.set(1.0 / f64::from(rate));
        arena.attack.rules.limits.interval = 0.15;
        arena.swing(-42.0, -38.0, rate);
        let times: Vec<_> = arena.hits().iter().map(|hit| (hit.time * 1e6).round() / 1e6).collect();
        assert_eq!(times, [0.0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9], "at {rate} Hz");
    }
}

#[test]
fn a_spin_lands_as_many_hits_at_any_rate() {
    for (interval, hits) in [(0.2, 4), (0.3, 2)] {
        for rate in [10, 24, 60, 240] {
            let mut arena = row([Actor::target("A")]);
            arena.fighter.figure.tick_seconds.set(1.0 / f64::from(rate));
            arena.attack.rules.limits.interval = interval;
            arena.swing(0.0, 4.0 * 360.0, rate);
            assert_eq!(arena.hits().len(), hits, "every {interval} s at {rate} Hz");
        }
    }
}

#[test]
fn a_limited_swing_takes_the_first_targets_in_its_way() {
    let mut arena = row(["A", "B", "C"].map(Actor::target));
    arena.attack.rules.limits.max_targets = 2;
    arena.swing(70.0, -70.0, 1);
    assert_eq!(arena.struck(), ["C", "B"]);
}

#[test]
fn a_one_target_stab_strikes_the_nearer_enemy() {
    let mut arena = Arena::default();
    let fist = arena.fighter.equip("fist", Form::Sphere { radius: 0.05 }, &[Affine::IDENTITY]);
    arena.add(Actor::target("Far").at(bearing(0.0, 2.0)));
    arena.add(Actor::target("Near").at(bearing(0.0, 1.0)));
    arena.attack.rules.limits.max_targets = 1;
    arena.fighter.open(&arena.attack);
    fist.pose_link(0, Affine::from_translation(Vec3::NEG_Z * 3.0));
    arena.close();
    assert_eq!(arena.struck(), ["Near"]);
}

#[test]
fn of_two_targets_already_on_the_blade_the_nearer_is_struck() {
    let mut arena = Arena::with_sword();
    arena.add(Actor::target("Far").at(bearing(0.0, 1.3)));
    arena.add(Actor::target("Near").at(bearing(0.0, 0.7)));
    arena.attack.rules.limits.max_targets = 1;
    arena.swing(0.0, 0.0, 1);
    assert_eq!(arena.struck(), ["Near"]);
}

#[test]
fn scenery_uses_up_the_limit_only_if_it_counts() {
    for (counts, struck) in [(false, &["Post", "A", "Rail"][..]), (true, &["Post"])] {
        let mut arena =
            row([Actor::wall("Post"), Actor::target("A"), Actor::target("B"), Actor::wall("Rail")]);
        arena.attack.rules.limits.max_targets = 1;
        arena.attack.rules.limits.scenery_counts = counts;
        slash(&mut arena);
        assert_eq!(arena.struck(), struck);
    }
}

#[test]
fn scenery_is_hit_once_whatever_the_interval() {
    let mut arena = row([Actor::wall("Post")]);
    arena.attack.rules.limits.interval = 0.01;
    arena.swing(-42.0, -38.0, 10);
    assert_eq!(arena.story(), ["opened", "hit Post", "closed"]);
}
