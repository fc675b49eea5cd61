//! The core's world, on `PhysicsDirectSpaceState3D`.
//!
//! The space state only finds colliders. Their shapes and poses are read from the server and the
//! nodes, and contacts are found in the core: the engine's own casts cannot rotate, and are blind
//! when they start in contact.

mod collider;
mod engine;
mod query;
mod shapes;
mod surroundings;

pub use collider::{Collider, Listing, record_frame};
pub use engine::flush;
pub use query::take_query_count;
pub use surroundings::Surroundings;
#[cfg(feature = "floor")]
pub use {
    engine::server,
    query::{Ball, Query},
};

pub fn shut_down() {
    collider::clear();
    shapes::clear();
    engine::clear();
}
