use std::cell::RefCell;
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

use super::shape::BOUNDLESS;
use crate::math::{Aabb, BoundingVolume, Vec3};

/// Triangles under one leaf of the tree. Neighbours in a mesh's list are nearly always neighbours
/// in space, and a tree over runs of them is that much smaller and quicker to build.
const RUN: usize = 8;

/// The most triangles whose tree is built on the spot, which takes about a fifth of a millisecond.
const BUILT_AT_ONCE: usize = 2048;

/// Units round a region that are scanned with it while there is no tree, so that one scan lasts a swing.
const SCAN_MARGIN: f64 = 3.0;

pub type Corners = [[f32; 3]; 3];

/// A triangle soup, in its own space.
///
/// A large one builds its tree on another thread. Until then it is scanned, which gives the same
/// triangles more slowly.
pub struct Mesh {
    shared: Arc<Shared>,
    builder: Option<JoinHandle<()>>,
    /// Regions that have been scanned, and the runs found in each.
    scanned: RefCell<Vec<(Aabb, Vec<u32>)>>,
}

struct Shared {
    triangles: Box<dyn AsRef<[Corners]> + Send + Sync>,
    runs: OnceLock<Bvh>,
}

impl Mesh {
    /// Triangles that are not finite are left out.
    pub fn new(triangles: impl AsRef<[Corners]> + Send + Sync + 'static) -> Self {
        let large = triangles.as_ref().len() > BUILT_AT_ONCE;
        let shared = Arc::new(Shared { triangles: Box::new(triangles), runs: OnceLock::new() });
        let theirs = shared.clone();
        let builder =
            large.then(|| std::thread::Builder::new().spawn(move || theirs.build()).ok()).flatten();
        if builder.is_none() {
            shared.build();
        }
        Self { shared, builder, scanned: RefCell::default() }
    }

    pub(super) fn bounds(&self) -> Aabb {
        match self.shared.runs.get() {
            Some(runs) if runs.is_empty() => Aabb::new(Vec3::ZERO, Vec3::ZERO),
            Some(runs) => runs.root_aabb(),
            None => Aabb::from_half_extents(Vec3::ZERO, Vec3::splat(BOUNDLESS)),
        }
    }

    pub(super) fn for_each_triangle(&self, region: &Aabb, mut visit: impl FnMut([Vec3; 3])) {
        let visit_run = |run: u32| {
            let triangles = self.shared.triangles()[run as usize * RUN..].iter().take(RUN);
            triangles
                .filter_map(corners)
                .filter(|&triangle| Aabb::from_points(triangle).intersects(region))
                .for_each(&mut visit);
        };
        let mut scanned = self.scanned.borrow_mut();
        if let Some(runs) = self.shared.runs.get() {
            *scanned = Vec::new();
            return runs.intersect_aabb(region).for_each(visit_run);
        }
        let known =
            scanned.iter().position(|(known, _)| known.contains(region)).unwrap_or_else(|| {
                let wider = region.loosened(SCAN_MARGIN);
                scanned.push((wider, self.shared.scan(&wider)));
                scanned.len() - 1
            });
        scanned[known].1.iter().copied().for_each(visit_run);
    }
}

/// No thread may outlive the library that its code is in.
impl Drop for Mesh {
    fn drop(&mut self) {
        self.builder.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn triangles(&self) -> &[Corners] {
        (*self.triangles).as_ref()
    }

    fn build(&self) {
        let bounds = |(run, triangles): (usize, &[Corners])| {
            let each = triangles.iter().filter_map(corners).map(Aabb::from_points);
            Some((run, each.reduce(|all, one| all.merged(&one))?))
        };
        let leaves = self.triangles().chunks(RUN).enumerate().filter_map(bounds);
        self.runs.get_or_init(|| Bvh::from_iter(BvhBuildStrategy::Binned, leaves));
    }

    /// In single floats, since this reads the whole mesh in one tick.
    fn scan(&self, region: &Aabb) -> Vec<u32> {
        let (low, high) = (region.mins.as_vec3().to_array(), region.maxs.as_vec3().to_array());
        let reaches = |[a, b, c]: &Corners, axis: usize| {
            let (a, b, c) = (a[axis], b[axis], c[axis]);
            !((a < low[axis]) & (b < low[axis]) & (c < low[axis])
                | (a > high[axis]) & (b > high[axis]) & (c > high[axis]))
        };
        let touches = |run: &[Corners]| {
            [0, 2, 1].into_iter().all(|axis| run.iter().any(|triangle| reaches(triangle, axis)))
        };
        (0..)
            .zip(self.triangles().chunks(RUN))
            .filter(|(_, run)| touches(run))
            .map(|(index, _)| index)
            .collect()
    }
}

fn corners(triangle: &Corners) -> Option<[Vec3; 3]> {
    let corners = triangle.map(|corner| Vec3::from_array(corner.map(f64::from)));
    (corners[0] + corners[1] + corners[2]).is_finite().then_some(corners)
}
