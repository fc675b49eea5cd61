use parry3d_f64::shape::SupportMap;

use crate::math::{Aabb, Affine, Vec3};

/// A socket's volume at one instant: every point within `radius` of `center ± axes`.
///
/// A sphere has no axes, a capsule one and a box three, so one sweep serves them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blade {
    pub center: Vec3,
    /// Half extents. The first points from hilt to tip.
    pub axes: [Vec3; 3],
    pub radius: f64,
}

impl Blade {
    pub fn sphere(center: Vec3, radius: f64) -> Self {
        Self::capsule(center, center, radius)
    }

    pub fn capsule(hilt: Vec3, tip: Vec3, radius: f64) -> Self {
        let axes = [(tip - hilt) * 0.5, Vec3::ZERO, Vec3::ZERO];
        Self { center: hilt + axes[0], axes, radius }
    }

    pub fn cuboid(center: Vec3, axes: [Vec3; 3]) -> Self {
        Self { center, axes, radius: 0.0 }
    }

    pub fn is_round(&self) -> bool {
        self.axes[1] == Vec3::ZERO && self.axes[2] == Vec3::ZERO
    }

    pub fn is_finite(&self) -> bool {
        (self.center + self.axes[0] + self.axes[1] + self.axes[2]).is_finite()
    }

    pub fn hilt(&self) -> Vec3 {
        self.center - self.axes[0]
    }

    pub fn tip(&self) -> Vec3 {
        self.center + self.axes[0]
    }

    /// Moves every point of the blade along a straight line.
    pub fn lerp(&self, to: &Self, fraction: f64) -> Self {
        Self {
            center: self.center.lerp(to.center, fraction),
            axes: [0, 1, 2].map(|i| self.axes[i].lerp(to.axes[i], fraction)),
            radius: self.radius,
        }
    }

    /// `rigid` must not scale, since the radius is kept.
    pub fn moved_by(&self, rigid: &Affine) -> Self {
        Self {
            center: rigid.transform_point3(self.center),
            axes: self.axes.map(|axis| rigid.matrix3 * axis),
            radius: self.radius,
        }
    }

    /// No point of the blade is further than this from its twin on `other`. Exact for round blades.
    pub fn farthest_from(&self, other: &Self) -> f64 {
        let shift = other.center - self.center;
        let [along, across, through] = [0, 1, 2].map(|i| other.axes[i] - self.axes[i]);
        let ends = (shift + along).length_squared().max((shift - along).length_squared()).sqrt();
        if self.is_round() { ends } else { ends + across.length() + through.length() }
    }

    /// The least `point · direction` over the blade, for a unit direction.
    pub fn lowest_along(&self, direction: Vec3) -> f64 {
        let extent: f64 = self.axes.iter().map(|axis| axis.dot(direction).abs()).sum();
        self.center.dot(direction) - extent - self.radius
    }

    /// The point of its surface that lies furthest in a unit direction.
    pub fn farthest_along(&self, direction: Vec3) -> Vec3 {
        self.local_support_point(direction) + direction * self.radius
    }

    pub fn bounds(&self) -> Aabb {
        let half = self.axes[0].abs() + self.axes[1].abs() + self.axes[2].abs() + self.radius;
        Aabb::from_half_extents(self.center, half)
    }

    /// Where the blade's own point at `point` is when the blade stands as `other`.
    pub fn carry(&self, point: Vec3, other: &Self) -> Vec3 {
        let offset = point - self.center;
        let along = |i: usize| match self.axes[i].length_squared() {
            0.0 => Vec3::ZERO,
            square => other.axes[i] * (offset.dot(self.axes[i]) / square),
        };
        other.center + along(0) + along(1) + along(2)
    }
}

/// The core alone, without the radius: GJK is slow on round shapes.
impl SupportMap for Blade {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        let toward = |axis: Vec3| if axis.dot(direction) < 0.0 { -axis } else { axis };
        self.center + toward(self.axes[0]) + toward(self.axes[1]) + toward(self.axes[2])
    }
}
