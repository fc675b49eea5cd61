//! Whole swings on rapier, one test for each rule.
//!
//! The sword reaches from 0.5 m to 1.5 m and is 5 cm in radius. Actors are balls of 10 cm.

mod colliders;
mod handlers;
mod jumps;
mod limits;
mod strikes;
mod targets;
mod walls;
mod windows;

use melee_core::math::Vec3;
use melee_rapier::{Actor, Arena, bearing};
use rapier3d::prelude::SharedShape;

/// Stands the actors 1 m from the fighter and 20 degrees apart, from -40 degrees leftward.
fn row(actors: impl IntoIterator<Item = Actor>) -> Arena {
    let mut arena = Arena::with_sword();
    for (place, actor) in (-2..).zip(actors) {
        arena.add(actor.at(bearing(20.0 * f64::from(place), 1.0)));
    }
    arena
}

/// Swings past the whole row in one tick.
fn slash(arena: &mut Arena) {
    arena.swing(-70.0, 70.0, 1);
}

/// A thin wall across the way ahead.
fn screen(actor: Actor, distance: f64) -> Actor {
    actor.shaped(SharedShape::cuboid(3.0, 1.0, 0.01)).at(Vec3::NEG_Z * distance)
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.distance(expected) < 1e-3, "{actual} is not {expected}");
}
