use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

use crate::math::{Aabb, BoundingVolume, Vec3};

/// Triangles under one leaf of the tree. Neighbours in a mesh's list are nearly always neighbours
/// in space, and a tree over runs of them is that much smaller and quicker to build.
const RUN: usize = 8;

/// A triangle soup, in its own space.
pub struct Mesh {
    triangles: Vec<[[f32; 3]; 3]>,
    runs: Bvh,
}

impl Mesh {
    /// Leaves out triangles that are not finite.
    pub fn new(mut triangles: Vec<[[f32; 3]; 3]>) -> Self {
        triangles.retain(|triangle| triangle.as_flattened().iter().all(|x| x.is_finite()));
        let bounds =
            triangles.chunks(RUN).map(|run| Aabb::from_points(run.iter().flat_map(corners)));
        Self { runs: Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate()), triangles }
    }

    pub(super) fn bounds(&self) -> Aabb {
        match self.triangles.is_empty() {
            true => Aabb::new(Vec3::ZERO, Vec3::ZERO),
            false => self.runs.root_aabb(),
        }
    }

    pub(super) fn for_each_triangle(&self, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
        for run in self.runs.intersect_aabb(region) {
            for triangle in self.triangles[run as usize * RUN..].iter().take(RUN).map(corners) {
                if Aabb::from_points(triangle).intersects(region) {
                    visit(triangle);
                }
            }
        }
    }
}

fn corners(triangle: &[[f32; 3]; 3]) -> [Vec3; 3] {
    triangle.map(|corner| Vec3::from_array(corner.map(f64::from)))
}
