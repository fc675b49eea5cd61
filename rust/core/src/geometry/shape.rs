use std::rc::Rc;

use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, Segment, SupportMap, Triangle};
use parry3d_f64::utils::point_cloud_support_point;

use super::{Convex, Heightmap, Mesh};
use crate::math::{Aabb, Affine, Mat3, Vec3, transform_bounds};

/// Stands in for the size of a half-space: beyond any level, yet safe to add and multiply.
pub(super) const BOUNDLESS: f64 = 1e12;

/// Scales closer than this ratio are one scale that floats have blurred.
const UNIFORM: f64 = 1e-4;

/// A collider's shape, in its own space. Capsules and cylinders stand along Y.
#[derive(Clone)]
pub enum Shape {
    /// A sphere if `half_length`, which leaves out the caps, is zero.
    Capsule {
        radius: f64,
        half_length: f64,
    },
    Box {
        half_extents: Vec3,
    },
    Cylinder {
        radius: f64,
        half_height: f64,
    },
    /// The convex hull of at least one point.
    Hull(Rc<[Vec3]>),
    Mesh(Rc<Mesh>),
    Heightmap(Rc<Heightmap>),
    /// Everything with `point · normal <= offset`.
    HalfSpace {
        normal: Vec3,
        offset: f64,
    },
}

impl Shape {
    pub fn is_triangles(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::Heightmap(_))
    }

    pub fn bounds(&self) -> Aabb {
        let half_extents = match self {
            Self::Capsule { radius, half_length } => {
                Vec3::new(*radius, radius + half_length, *radius)
            }
            Self::Box { half_extents } => *half_extents,
            Self::Cylinder { radius, half_height } => Vec3::new(*radius, *half_height, *radius),
            Self::HalfSpace { .. } => Vec3::splat(BOUNDLESS),
            Self::Hull(points) => return Aabb::from_points(points.iter().copied()),
            Self::Mesh(mesh) => return mesh.bounds(),
            Self::Heightmap(map) => return map.bounds(),
        };
        Aabb::from_half_extents(Vec3::ZERO, half_extents)
    }

    /// Visits the convex pieces that may lie in `region` when the shape stands at `transform`.
    pub fn for_each_piece(
        &self,
        transform: &Affine,
        region: &Aabb,
        mut visit: impl FnMut(&Convex),
    ) {
        let mut mapped = |shape: &dyn SupportMap| visit(&Convex::Mapped { shape, transform });
        match self {
            &Self::Capsule { radius, half_length } => match uniform_scale(&transform.matrix3) {
                Some(scale) => {
                    let (center, axis) = (transform.translation, transform.y_axis * half_length);
                    let core = Segment::new(center - axis, center + axis);
                    visit(&Convex::Round { core, radius: radius * scale });
                }
                None => mapped(&Capsule::new_y(half_length, radius)),
            },
            Self::Box { half_extents } => mapped(&Cuboid::new(*half_extents)),
            &Self::Cylinder { radius, half_height } => mapped(&Cylinder { half_height, radius }),
            Self::Hull(points) => mapped(&PointCloud(points)),
            Self::HalfSpace { normal, offset } => {
                let on_plane =
                    transform.transform_point3(normal * offset / normal.length_squared());
                let tilted = transform.matrix3.inverse().transpose() * normal;
                if let Some(normal) = tilted.try_normalize() {
                    visit(&Convex::HalfSpace { normal, offset: on_plane.dot(normal) });
                }
            }
            Self::Mesh(mesh) => {
                mesh.for_each_triangle(
                    &self.local_region(transform, region),
                    placed(transform, visit),
                );
            }
            Self::Heightmap(map) => {
                map.for_each_triangle(
                    &self.local_region(transform, region),
                    placed(transform, visit),
                );
            }
        }
    }

    fn local_region(&self, transform: &Affine, region: &Aabb) -> Aabb {
        let inverse = transform.inverse();
        // A shape squashed flat has no inverse, and any part of it may be in the region.
        if inverse.is_finite() { transform_bounds(region, &inverse) } else { self.bounds() }
    }
}

fn placed(transform: &Affine, mut visit: impl FnMut(&Convex)) -> impl FnMut([Vec3; 3]) {
    move |corners| {
        let [a, b, c] = corners.map(|corner| transform.transform_point3(corner));
        visit(&Convex::Triangle(Triangle::new(a, b, c)));
    }
}

fn uniform_scale(basis: &Mat3) -> Option<f64> {
    let squares = basis.transpose() * basis;
    let square = squares.x_axis.x;
    squares.abs_diff_eq(Mat3::IDENTITY * square, square * UNIFORM).then(|| square.sqrt())
}

struct PointCloud<'a>(&'a [Vec3]);

impl SupportMap for PointCloud<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        point_cloud_support_point(direction, self.0)
    }
}
