//! What the editor works out for a designer: a socket's size, and an attack's strike frames.

mod fit;
mod strike_frames;

pub use fit::{blade_along, bounds_of};
pub use strike_frames::Speeds;
