//! Distances by parry's own queries, with none of the core's geometry.

use melee_core::math::{Mat3, Vec3};
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, details::distance_support_map_support_map};
use parry3d_f64::shape::{Ball, SharedShape, SupportMap};

/// One convex piece of a collider, in the collider's unscaled space.
pub enum Piece {
    Plain(SharedShape),
    /// Parry has no shape for an ellipsoid and its like, but can measure to any support map.
    Stretched(SharedShape, Mat3),
}

/// Everything within `radius` of `core`.
pub struct Probe {
    pub pose: Pose,
    pub core: SharedShape,
    pub radius: f64,
}

struct Stretch<'a>(&'a dyn SupportMap, &'a Mat3);

impl SupportMap for Stretch<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        *self.1 * self.0.local_support_point(self.1.transpose() * direction)
    }
}

fn support(shape: &SharedShape) -> &dyn SupportMap {
    shape.as_support_map().expect("the shape is convex")
}

impl Probe {
    pub fn point(point: Vec3) -> Self {
        Self { pose: Pose::from_translation(point), core: SharedShape::ball(0.0), radius: 0.0 }
    }

    /// No less than `-radius`, however deep the overlap.
    pub fn gap_to(&self, piece: &Piece) -> f64 {
        let apart = match piece {
            Piece::Plain(shape) => {
                query::distance(&Pose::IDENTITY, &**shape, &self.pose, &*self.core)
                    .expect("parry supports the pair")
                    .distance
            }
            Piece::Stretched(shape, stretch) => distance_support_map_support_map(
                &self.pose,
                &Stretch(support(shape), stretch),
                support(&self.core),
            ),
        };
        apart - self.radius
    }

    pub fn gap(&self, pieces: &[Piece]) -> f64 {
        pieces.iter().map(|piece| self.gap_to(piece)).fold(f64::INFINITY, f64::min)
    }

    pub fn gap_to_point(&self, point: Vec3) -> f64 {
        let at = Pose::from_translation(point);
        let apart = query::distance(&at, &Ball::new(0.0), &self.pose, &*self.core);
        apart.expect("parry supports the pair").distance - self.radius
    }

    /// The least `point · direction` over it.
    pub fn lowest_along(&self, direction: Vec3) -> f64 {
        support(&self.core).support_point(&self.pose, -direction).dot(direction) - self.radius
    }
}
