//! First contact between a moving blade and a collider.
//!
//! Every collider is taken as one or more [`Convex`] pieces, and a blade's path as straight pieces.
//! [`first_touch`] sweeps one against the other continuously, so speed and thickness cannot cause
//! a miss. Meshes are hollow and two-sided.

mod blade;
mod convex;
mod heightmap;
mod mesh;
mod sector;
mod shape;
mod sweep;

pub use blade::Blade;
pub use convex::{Convex, Gap};
pub use heightmap::Heightmap;
pub use mesh::{Corners, Mesh};
pub use sector::Sector;
pub use shape::Shape;
pub use sweep::{TOUCH_DISTANCE, Touch, first_touch};
