use melee_core::math::{Affine, Vec3};
use melee_core::trace::Filter;
use melee_rapier::{Actor, Arena, bearing};
use rapier3d::math::Vector;
use rapier3d::prelude::SharedShape;

use crate::{row, screen, slash};

fn hidden_behind(cover: Actor, distance: f64) -> Arena {
    let mut arena = Arena::with_sword();
    arena.add(screen(cover, distance));
    arena.add(Actor::target("A").at(bearing(0.0, 1.3)));
    arena
}

/// Chops down into a floor and on through a target that is half sunk in it.
fn chop(floor_stops_swing: bool) -> Vec<String> {
    let mut arena = Arena::with_sword();
    arena.add(Actor::wall("Floor").shaped(SharedShape::halfspace(Vector::Y)).at(Vec3::NEG_Y * 0.9));
    arena.add(Actor::target("Rat").at(Vec3::new(0.0, -0.85, -0.5)));
    arena.attack.rules.stop_on_scenery = true;
    arena.attack.rules.floor_stops_swing = floor_stops_swing;
    arena.open(0.0);
    arena.fighter.weapon(0).pose_link(0, Affine::from_rotation_x(-1.2));
    arena.close();
    arena.story()
}

#[test]
fn a_wall_across_the_blade_shields_on_later_ticks_too() {
    for ticks in [1, 4, 60] {
        let mut arena = hidden_behind(Actor::wall("Wall"), 0.9);
        arena.swing(-70.0, 70.0, ticks);
        assert_eq!(arena.struck(), ["Wall"], "in {ticks} ticks");
    }
}

#[test]
fn a_wall_between_the_wielder_and_the_hilt_shields_untouched() {
    let mut arena = hidden_behind(Actor::wall("Wall"), 0.25);
    arena.swing(-20.0, 20.0, 4);
    assert_eq!(arena.story(), ["opened", "closed"]);
}

#[test]
fn only_static_scenery_shields() {
    for cover in [Actor::loose, Actor::target, Actor::sensor, Actor::trigger] {
        let mut arena = hidden_behind(cover("Cover"), 0.9);
        slash(&mut arena);
        assert_eq!(arena.struck().last(), Some(&"A"));
    }
}

#[test]
fn a_filter_can_turn_shielding_off() {
    let mut arena = hidden_behind(Actor::wall("Wall"), 0.9);
    arena.fighter.weapon(0).filter.set(Filter { scenery_shields: false, ..Filter::default() });
    slash(&mut arena);
    assert_eq!(arena.struck(), ["Wall", "A"]);
}

#[test]
fn a_shielded_target_is_hit_once_the_wall_has_gone() {
    let mut arena = hidden_behind(Actor::wall("Wall"), 0.9);
    arena.open(0.0);
    arena.turn(0.0, 0.0, 3);
    assert_eq!(arena.struck(), ["Wall"]);
    arena.remove(arena.hits()[0].contact.body);
    arena.tick();
    assert_eq!(arena.struck(), ["Wall", "A"]);
}

#[test]
fn a_wall_ends_a_swing_that_stops_on_scenery_at_the_moment_of_contact() {
    let mut arena = row([Actor::target("A"), Actor::wall("Post"), Actor::target("B")]);
    arena.attack.rules.stop_on_scenery = true;
    arena.open(-70.0);
    arena.turn(-70.0, 70.0, 1);
    let story = ["opened", "hit A", "response A", "hit Post", "blocked Post", "interrupted"];
    assert_eq!(arena.story(), story);
}

#[test]
fn a_loose_body_does_not_end_a_swing() {
    let mut arena = row([Actor::loose("Crate"), Actor::target("A")]);
    arena.attack.rules.stop_on_scenery = true;
    slash(&mut arena);
    assert_eq!(arena.struck(), ["Crate", "A"]);
}

#[test]
fn brushing_the_floor_ends_a_swing_only_if_asked_to() {
    assert_eq!(chop(false), ["opened", "hit Floor", "hit Rat", "response Rat", "closed"]);
    assert_eq!(chop(true), ["opened", "hit Floor", "blocked Floor", "interrupted"]);
}

#[test]
fn a_wall_that_is_one_collider_with_the_brushed_floor_still_ends_the_swing() {
    let corners = [(-9.0, -0.9), (0.0, -0.9), (0.0, 9.0)]
        .map(|(x, y)| [-9.0, 9.0].map(|z| Vector::new(-x - 0.5, y, z)));
    let faces = vec![[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]];
    let mut arena = Arena::with_sword();
    arena.add(Actor::wall("Room").shaped(SharedShape::trimesh(corners.concat(), faces).unwrap()));
    arena.attack.rules.stop_on_scenery = true;
    let lowered = Affine::from_rotation_x(-0.7) * Affine::from_translation(Vec3::NEG_Z * 0.5);
    arena.fighter.weapon(0).pose_link(1, lowered);
    arena.swing(0.0, 80.0, 1);
    assert_eq!(arena.story(), ["opened", "hit Room", "hit Room", "blocked Room", "interrupted"]);
}
