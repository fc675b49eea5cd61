use std::ops::Range;

use crate::math::{Aabb, BoundingVolume, Vec3};

/// A grid of heights one unit apart, centred on its origin. A height that is not finite is a hole.
pub struct Heightmap {
    width: usize,
    depth: usize,
    heights: Vec<f32>,
    bounds: Aabb,
}

impl Heightmap {
    /// `heights` runs along X, then Z. None if it is not a grid of at least 2 by 2.
    pub fn new(width: usize, heights: Vec<f32>) -> Option<Self> {
        let depth = heights.len().checked_div(width)?;
        let solid = heights.iter().copied().filter(|height| height.is_finite());
        let (low, high) =
            solid.fold((f32::MAX, f32::MIN), |(low, high), h| (low.min(h), high.max(h)));
        let (x, z) = ((width as f64 - 1.0) / 2.0, (depth as f64 - 1.0) / 2.0);
        let bounds = Aabb::new(Vec3::new(-x, low.into(), -z), Vec3::new(x, high.into(), z));
        (width > 1 && depth > 1 && low <= high).then_some(Self { width, depth, heights, bounds })
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub(super) fn for_each_triangle(&self, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
        let (from, to) = (region.mins - self.bounds.mins, region.maxs - self.bounds.mins);
        for z in cells(from.z, to.z, self.depth) {
            for x in cells(from.x, to.x, self.width) {
                let [near, right, back, far] = [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)]
                    .map(|(x, z)| self.corner(x, z));
                for triangle in [[near, right, back], [right, far, back]] {
                    let solid = triangle.iter().all(|corner| corner.y.is_finite());
                    if solid && Aabb::from_points(triangle).intersects(region) {
                        visit(triangle);
                    }
                }
            }
        }
    }

    fn corner(&self, x: usize, z: usize) -> Vec3 {
        let height = self.heights[z * self.width + x].into();
        Vec3::new(self.bounds.mins.x + x as f64, height, self.bounds.mins.z + z as f64)
    }
}

/// The cells that `from..=to` covers along a row of `points`.
fn cells(from: f64, to: f64, points: usize) -> Range<usize> {
    from.floor() as usize..((to.floor() + 1.0) as usize).min(points - 1)
}
