use parry3d_f64::math::Pose;
use parry3d_f64::query::details::{
    closest_points_segment_segment_with_locations_nD as closest_on_segments,
    closest_points_support_map_support_map_with_params as closest_points,
    contact_support_map_support_map as deepest_contact,
};
use parry3d_f64::query::gjk::{GJKResult, VoronoiSimplex};
use parry3d_f64::shape::{Segment, SupportMap, Triangle};

use super::{Blade, TOUCH_DISTANCE};
use crate::math::{Affine, Vec3};

/// Closer than this, two cores give no usable direction.
const COINCIDENT: f64 = 1e-9;

/// One convex piece of a collider, in world space.
#[derive(Clone, Copy)]
pub enum Convex<'a> {
    /// A sphere or capsule: everything within `radius` of `core`.
    Round {
        core: Segment,
        radius: f64,
    },
    Triangle(Triangle),
    /// Any shape under any transform, shear and mirroring included.
    Mapped {
        shape: &'a dyn SupportMap,
        transform: &'a Affine,
    },
    /// Everything with `point · normal <= offset`.
    HalfSpace {
        normal: Vec3,
        offset: f64,
    },
}

/// The nearest approach of a blade and a piece.
#[derive(Clone, Copy, Debug)]
pub struct Gap {
    /// Between the surfaces. Zero or less where they overlap.
    pub distance: f64,
    /// On the piece's surface.
    pub point: Vec3,
    /// Out of the piece.
    pub normal: Vec3,
    /// On the blade's core.
    pub on_blade: Vec3,
}

impl Convex<'_> {
    /// The greatest `point · direction` over the piece, for a unit direction.
    pub fn highest_along(&self, direction: Vec3) -> f64 {
        match *self {
            Self::HalfSpace { normal, offset } if normal.dot(direction) > 1.0 - 1e-6 => offset,
            Self::HalfSpace { .. } => f64::INFINITY,
            _ => self.local_support_point(direction).dot(direction) + self.radius(),
        }
    }

    pub fn gap_to(&self, blade: &Blade) -> Gap {
        match self {
            Self::Round { core, .. } if blade.is_round() => {
                let edge = Segment::new(blade.hilt(), blade.tip());
                let (here, there) = closest_on_segments((&core.a, &core.b), (&edge.a, &edge.b));
                let (on_core, on_blade) = (core.point_at(&here), edge.point_at(&there));
                let (normal, apart) = (on_blade - on_core).normalize_and_length();
                let normal = if apart > COINCIDENT { normal } else { self.way_out(blade) };
                self.gap(on_core, on_blade, normal, blade.radius)
            }
            _ => self.gap_to_core(blade, blade.radius).unwrap_or_else(|| self.overlap(blade)),
        }
    }

    pub fn touches(&self, blade: &Blade) -> bool {
        self.gap_to_core(blade, blade.radius).is_none_or(|gap| gap.distance <= TOUCH_DISTANCE)
    }

    /// The gap to everything within `radius` of `core`. None if the two cores overlap.
    pub(super) fn gap_to_core(&self, core: &impl SupportMap, radius: f64) -> Option<Gap> {
        if let Self::HalfSpace { normal, offset } = *self {
            let lowest = core.local_support_point(-normal);
            let on_plane = lowest - normal * (lowest.dot(normal) - offset);
            return Some(self.gap(on_plane, lowest, normal, radius));
        }
        let simplex = &mut VoronoiSimplex::new();
        match closest_points(&Pose::IDENTITY, self, core, f64::MAX, simplex, None) {
            GJKResult::ClosestPoints(here, there, normal) => {
                Some(self.gap(here, there, normal, radius))
            }
            GJKResult::Intersection => None,
            // GJK ran out of iterations on a curved surface; its last simplex is all but exact.
            GJKResult::NoIntersection(_) | GJKResult::Proximity(_) => {
                let weighted = |i| (simplex.point(i), simplex.proj_coord(i));
                let (here, there) = (0..=simplex.dimension().min(2)).map(weighted).fold(
                    (Vec3::ZERO, Vec3::ZERO),
                    |(here, there), (p, weight)| {
                        (here + p.orig1 * weight, there + p.orig2 * weight)
                    },
                );
                Some(self.gap(here, there, (there - here).try_normalize()?, radius))
            }
        }
    }

    /// The nearest way out for a blade whose core is inside the piece.
    fn overlap(&self, blade: &Blade) -> Gap {
        let deepest = deepest_contact(&Pose::IDENTITY, self, blade, 0.0)
            .filter(|found| found.normal1.is_normalized() && found.point1.is_finite());
        let (on_core, normal) = match deepest {
            Some(found) => (found.point1, found.normal1),
            None => (blade.center, self.way_out(blade)),
        };
        let edge = blade.carry(on_core, blade);
        let on_blade = edge.clamp(blade.bounds().mins, blade.bounds().maxs);
        Gap { distance: 0.0, point: on_core + normal * self.radius(), normal, on_blade }
    }

    /// A normal for a blade that lies exactly on the piece's core.
    fn way_out(&self, blade: &Blade) -> Vec3 {
        match self {
            Self::Triangle(triangle) => triangle.normal().unwrap_or(Vec3::Y),
            Self::Round { core, .. } => {
                let to_hilt = blade.hilt() - core.a;
                match (core.b - core.a).try_normalize() {
                    Some(axis) => to_hilt
                        .reject_from_normalized(axis)
                        .normalize_or(axis.any_orthonormal_vector()),
                    None => to_hilt.normalize_or(Vec3::Y),
                }
            }
            _ => Vec3::Y,
        }
    }

    fn gap(&self, on_core: Vec3, on_blade: Vec3, normal: Vec3, blade_radius: f64) -> Gap {
        let point = on_core + normal * self.radius();
        Gap { distance: (on_blade - point).dot(normal) - blade_radius, point, normal, on_blade }
    }

    fn radius(&self) -> f64 {
        match self {
            Self::Round { radius, .. } => *radius,
            _ => 0.0,
        }
    }
}

/// The core alone, as for [`Blade`].
impl SupportMap for Convex<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        match self {
            Self::Round { core, .. } => core.local_support_point(direction),
            Self::Triangle(triangle) => triangle.local_support_point(direction),
            Self::Mapped { shape, transform } => {
                let local = (transform.matrix3.transpose() * direction).normalize_or(Vec3::X);
                transform.transform_point3(shape.local_support_point(local))
            }
            Self::HalfSpace { .. } => unreachable!("a half-space is handled in closed form"),
        }
    }
}
