use melee_core::geometry::{Blade, Sector};
use melee_core::math::Vec3;
use melee_core::rules::TeamFilter;
use melee_core::trace::{Filter, Strike};
use melee_rapier::{Actor, Arena, bearing};

use crate::{assert_near, row, screen};

fn thrust(blade: Blade) -> Strike {
    Strike::Thrust { blade, travel: Vec3::NEG_Z * 3.0 }
}

fn line() -> Strike {
    thrust(Blade::sphere(Vec3::ZERO, 0.0))
}

fn arc(forward: Vec3, line_of_sight: bool) -> Strike {
    let sector =
        Sector { origin: Vec3::ZERO, forward, range: 2.0, half_angle: 45_f64.to_radians() };
    Strike::Arc { sector, line_of_sight }
}

fn placed(targets: &[(&str, f64, f64)]) -> Arena {
    let mut arena = Arena::default();
    for &(name, degrees, distance) in targets {
        arena.add(Actor::target(name).at(bearing(degrees, distance)));
    }
    arena
}

#[test]
fn a_line_strikes_its_first_target_on_the_surface_with_no_window() {
    let mut arena = placed(&[("Far", 0.0, 2.0), ("Near", 0.0, 1.0)]);
    arena.attack.rules.limits.max_targets = 1;
    arena.strike(line(), Filter::default());
    assert_eq!(arena.story(), ["hit Near", "response Near"]);
    assert_near(arena.hits()[0].contact.point, bearing(0.0, 0.9));
    assert_near(arena.hits()[0].contact.normal, Vec3::Z);
}

#[test]
fn a_box_strikes_all_along_it_in_order() {
    let mut arena = placed(&[
        ("Far", 10.0, 2.5),
        ("Wide", 45.0, 1.5),
        ("Near", -20.0, 1.0),
        ("Past", 0.0, 4.0),
    ]);
    let axes = [Vec3::Y * 0.5, Vec3::X * 0.5, Vec3::Z * 0.1];
    arena.strike(thrust(Blade::cuboid(Vec3::ZERO, axes)), Filter::default());
    assert_eq!(arena.struck(), ["Near", "Far"]);
}

#[test]
fn an_arc_strikes_what_reaches_into_it_nearest_first() {
    let mut arena = placed(&[
        ("Far", 0.0, 2.05),
        ("Past", 20.0, 2.15),
        ("Rim", 49.0, 1.0),
        ("Wide", -53.0, 1.0),
        ("Near", -20.0, 0.6),
    ]);
    arena.strike(arc(Vec3::NEG_Z, true), Filter::default());
    assert_eq!(arena.struck(), ["Near", "Rim", "Far"]);
}

#[test]
fn an_arc_aimed_at_a_head_scores_on_it() {
    let (mut arena, head) = (Arena::default(), Vec3::new(0.0, 0.5, -1.0));
    let body = arena.add(Actor::target("Body").at(Vec3::NEG_Z));
    arena.add(Actor::wall("Head").part_of(body).at(head));
    arena.strike(arc(head.normalize(), true), Filter::default());
    assert_eq!(arena.struck(), ["Head"]);
    assert_near(arena.hits()[0].contact.point, head - head.normalize() * 0.1);
}

#[test]
fn a_wall_hides_a_target_from_a_line_and_from_an_arc_that_needs_sight() {
    for (strike, struck) in
        [(line(), &["Wall"][..]), (arc(Vec3::NEG_Z, true), &[]), (arc(Vec3::NEG_Z, false), &["A"])]
    {
        let mut arena = placed(&[("A", 0.0, 1.5)]);
        arena.add(screen(Actor::wall("Wall"), 1.0));
        arena.strike(strike, Filter::default());
        assert_eq!(arena.struck(), struck, "{strike:?}");
    }
}

#[test]
fn a_strike_follows_the_rules_of_a_swing() {
    let dodging = Actor::target("Dodger").tagged("state.intangible");
    let mut arena = row([Actor::target("Friend").team(0), dodging, Actor::target("Foe").team(1)]);
    (arena.rules.team, arena.attack.rules.team_filter) = (0, TeamFilter::EnemiesOnly);
    arena.strike(arc(Vec3::NEG_Z, true), Filter::default());
    assert_eq!(arena.struck(), ["Foe"]);
}

#[test]
fn a_strike_leaves_an_open_swing_and_its_record_alone() {
    let mut arena = Arena::with_sword();
    arena.add(Actor::target("A").at(bearing(0.0, 1.0)));
    arena.open(-70.0);
    arena.tick();
    arena.strike(line(), Filter::default());
    arena.turn(-70.0, 70.0, 1);
    assert_eq!(arena.story(), ["opened", "hit A", "response A", "hit A", "response A"]);
}
