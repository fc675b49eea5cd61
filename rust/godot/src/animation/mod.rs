//! Reads animation mixers and their clips, and never changes either.

mod channels;
mod clip;
mod clock;
mod graph;
mod interest;
pub mod keys;
mod leaf;
mod player;
mod ranges;
mod tree;

use godot::classes::animation::LoopMode;
use melee_core::timing::Looping;

pub use channels::Part;
pub use clip::Clip;
pub use clock::{Clock, Listener, watch};
pub use interest::Interest;
pub use ranges::{Binding, ClipSettings};

pub fn shut_down() {
    clock::clear();
    keys::clear();
    clip::clear();
}

fn looping(mode: LoopMode) -> Looping {
    match mode {
        LoopMode::LINEAR => Looping::Repeat,
        LoopMode::PINGPONG => Looping::PingPong,
        _ => Looping::Once,
    }
}
