//! Sweeping, window timing and hit rules, with no engine.
//!
//! Data flows one way each tick. [`timing`] turns what an animation mixer played into the instants
//! at which windows open and close. [`motion`] rebuilds a socket's path between two frames. A
//! [`world::World`] says which colliders are near that path, [`geometry`] finds the first contact
//! with each, and [`rules`] says what a contact means. [`trace`] runs all of it in time order.
//!
//! Lengths are metres. A vector is in world space unless its doc says otherwise.

#![forbid(unsafe_code)]

pub mod authoring;
pub mod geometry;
pub mod math;
pub mod motion;
pub mod rules;
pub mod timing;
pub mod trace;
pub mod world;
