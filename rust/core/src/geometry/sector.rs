use std::f64::consts::{FRAC_PI_2, TAU};

use parry3d_f64::shape::SupportMap;

use super::{Blade, Convex, Gap, TOUCH_DISTANCE, first_touch};
use crate::math::{Aabb, Quat, Vec3};

/// A sector wider than a half ball is taken as this many half balls, which leave out 0.5% of its angle.
const HALF_BALLS: u32 = 32;

/// Halvings that find the rim of a sector to a hundredth of a degree.
const BISECTIONS: u32 = 15;

/// The part of a ball within `half_angle` of `forward`, a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    pub origin: Vec3,
    pub forward: Vec3,
    pub range: f64,
    pub half_angle: f64,
}

impl Sector {
    pub fn bounds(&self) -> Aabb {
        Aabb::from_half_extents(self.origin, Vec3::splat(self.range))
    }

    /// Points of `piece` inside the sector, the best aimed first. Each one's `distance` is the
    /// piece's from the sector's axis.
    pub fn surface_points(&self, piece: &Convex, up: Vec3) -> impl Iterator<Item = Gap> {
        let (start, end) = (self.origin, self.origin + self.forward * self.range);
        let nearest_to = |point| piece.gap_to(&Blade::sphere(point, 0.0));
        let nearest = nearest_to(start);
        let aimed = match first_touch(&Blade::sphere(start, 0.0), &Blade::sphere(end, 0.0), piece) {
            Some(touch) => Gap { distance: 0.0, ..touch.gap },
            None => piece.gap_to(&Blade::capsule(start, end, 0.0)),
        };
        // The top is what shows over a low wall.
        let top = piece.highest_along(up) - start.dot(up);
        let top = top.is_finite().then(|| nearest_to(start + up * (top + self.range)));
        let inside = |gap: &Gap| nearest.distance <= 0.0 || self.contains(gap.point);
        let mut points = [Some(aimed), Some(nearest), top].map(|gap| gap.filter(inside));
        if nearest.distance <= self.range && points.iter().all(Option::is_none) {
            points[0] = self.rim_point(piece);
        }
        points.into_iter().flatten().map(move |gap| Gap { distance: aimed.distance, ..gap })
    }

    fn contains(&self, point: Vec3) -> bool {
        let (offset, distance) = (point - self.origin, point.distance(self.origin));
        distance <= self.range + TOUCH_DISTANCE
            && offset.dot(self.forward) >= distance * self.half_angle.cos() - TOUCH_DISTANCE
    }

    /// Where a sector that opens from nothing first meets `piece`.
    fn rim_point(&self, piece: &Convex) -> Option<Gap> {
        if self.gap_to(piece).is_some() {
            return None;
        }
        let (mut clear, mut touching) = (0.0, self.half_angle);
        for _ in 0..BISECTIONS {
            let half_angle = (clear + touching) / 2.0;
            match (Self { half_angle, ..*self }).gap_to(piece) {
                Some(_) => clear = half_angle,
                None => touching = half_angle,
            }
        }
        Self { half_angle: clear, ..*self }.gap_to(piece)
    }

    /// None if they overlap.
    fn gap_to(&self, piece: &Convex) -> Option<Gap> {
        let apart = |sector: &Self| piece.gap_to_core(sector, 0.0).filter(|gap| gap.distance > 0.0);
        if self.half_angle <= FRAC_PI_2 {
            return apart(self);
        }
        let side = self.forward.any_orthonormal_vector();
        let tilted = Quat::from_axis_angle(side, self.half_angle - FRAC_PI_2) * self.forward;
        let mut nearest: Option<Gap> = None;
        for i in 0..HALF_BALLS {
            let roll =
                Quat::from_axis_angle(self.forward, TAU * f64::from(i) / f64::from(HALF_BALLS));
            let gap = apart(&Self { forward: roll * tilted, half_angle: FRAC_PI_2, ..*self })?;
            nearest = nearest.filter(|best| best.distance < gap.distance).or(Some(gap));
        }
        nearest
    }
}

/// Only for a sector no wider than a half ball, which is convex.
impl SupportMap for Sector {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        let direction = direction.normalize_or(self.forward);
        let (sine, cosine) = self.half_angle.sin_cos();
        let outward = match direction.dot(self.forward) >= cosine {
            true => direction,
            false => {
                // Not by subtraction, which for a backward direction leaves noise along the axis.
                let across = self.forward.cross(direction).cross(self.forward).normalize_or_zero();
                self.forward * cosine + across * sine
            }
        };
        self.origin + if outward.dot(direction) > 0.0 { outward * self.range } else { Vec3::ZERO }
    }
}
