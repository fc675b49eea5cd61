//! Sizes past which a scene is a mistake that would hang the game. See docs/limits.md.

use godot::prelude::*;

use crate::classes::MeleeTrace;
use crate::report;

const SOCKETS: usize = 256;
const COLLIDERS: usize = 2048;
const WAITING_STRIKES: usize = 4096;

/// Metres. Not far past this, Jolt refuses a query.
const REACH: f64 = 1e4;

/// Whether a trace that has `count` sockets can take another.
pub fn has_room_for_socket(trace: &Gd<MeleeTrace>, count: usize) -> bool {
    let fault = format_args!(
        "has over {SOCKETS} sockets, so the rest are not registered. Use fewer: one socket covers \
         a whole blade."
    );
    require(count < SOCKETS, trace, fault)
}

/// Whether a wielder that has `count` colliders within reach can take in another.
pub fn has_room_for_collider(wielder: &Gd<Node3D>, count: usize) -> bool {
    let fault = format_args!(
        "has over {COLLIDERS} colliders within reach, so its swing misses the rest. Narrow its \
         trace's `trace_filter`, or join small bodies into one."
    );
    require(count < COLLIDERS, wielder, fault)
}

/// Whether a strike can join the `count` that wait for the physics step.
pub fn has_room_for_strike(trace: &Gd<MeleeTrace>, count: usize) -> bool {
    let fault = format_args!(
        "struck with {WAITING_STRIKES} strikes waiting for the physics step, so it struck nothing. \
         Look for a handler that answers each hit with more strikes."
    );
    require(count < WAITING_STRIKES, trace, fault)
}

/// As much of `metres` as a swing or strike may look through.
pub fn reach(wielder: &Gd<Node3D>, metres: f64) -> f64 {
    let fault = format_args!(
        "has a swing or strike that reaches over {REACH} metres in one tick, so what is further \
         may be missed. Check the blade's length and scale, and what moves it."
    );
    if require(metres <= REACH, wielder, fault) { metres } else { REACH }
}

#[inline]
fn require<T: Inherits<Object>>(holds: bool, subject: &Gd<T>, fault: std::fmt::Arguments) -> bool {
    if !holds {
        report::fault(subject, fault);
    }
    holds
}
