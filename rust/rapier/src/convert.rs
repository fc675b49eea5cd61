//! Rapier's shapes and poses as the core's.

use std::rc::Rc;

use melee_core::geometry::{Heightmap, Mesh, Shape};
use melee_core::math::{Aabb, Affine, Quat, Vec3};
use melee_core::world::Part;
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::bounding_volume::Aabb as RapierAabb;
use rapier3d::parry::shape::{HeightField, Shape as RapierShape, Triangle, TypedShape};

pub fn to_vector(vector: Vec3) -> Vector {
    vector.as_vec3()
}

/// Drops any scale, which a rapier pose cannot hold.
pub fn to_pose(transform: &Affine) -> Pose {
    let (_, rotation, position) = transform.to_scale_rotation_translation();
    Pose::from_parts(to_vector(position), rotation.as_quat())
}

pub(crate) fn to_affine(pose: &Pose) -> Affine {
    let rotation = pose.rotation.as_dquat().normalize();
    Affine::from_rotation_translation(rotation, pose.translation.as_dvec3())
}

/// Rounded outward, so that it still holds `bounds` far from the origin.
pub(crate) fn to_rapier_bounds(bounds: &Aabb) -> RapierAabb {
    let (mins, maxs) = (to_vector(bounds.mins), to_vector(bounds.maxs));
    RapierAabb::new(mins.map(f32::next_down), maxs.map(f32::next_up))
}

/// One part, or one for each child of a compound. Kinds that the core has no shape for, such as
/// cones, voxels and rounded shapes, are left out.
pub(crate) fn parts_of(shape: &dyn RapierShape) -> Vec<Part> {
    let part = |index, pose: Affine, shape: &dyn RapierShape| {
        convert(shape).map(|(shape, transform)| Part { index, shape, transform: pose * transform })
    };
    match shape.as_compound() {
        Some(compound) => (0..)
            .zip(compound.shapes())
            .filter_map(|(index, (pose, child))| part(index, to_affine(pose), &**child))
            .collect(),
        None => part(0, Affine::IDENTITY, shape).into_iter().collect(),
    }
}

/// The core's shape, and its transform in the space of rapier's.
fn convert(shape: &dyn RapierShape) -> Option<(Shape, Affine)> {
    let in_place = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => Shape::Capsule { radius: ball.radius.into(), half_length: 0.0 },
        TypedShape::Cuboid(cuboid) => Shape::Box { half_extents: cuboid.half_extents.as_dvec3() },
        TypedShape::Cylinder(cylinder) => Shape::Cylinder {
            radius: cylinder.radius.into(),
            half_height: cylinder.half_height.into(),
        },
        TypedShape::ConvexPolyhedron(hull) => {
            Shape::Hull(hull.points().iter().map(|point| point.as_dvec3()).collect())
        }
        TypedShape::HalfSpace(half) => {
            Shape::HalfSpace { normal: half.normal.as_dvec3(), offset: 0.0 }
        }
        TypedShape::Triangle(triangle) => mesh([*triangle].into_iter()),
        TypedShape::TriMesh(triangles) => mesh(triangles.triangles()),
        TypedShape::HeightField(field) => return heightmap(field),
        TypedShape::Capsule(round) => {
            let [a, b] = [round.segment.a, round.segment.b].map(|end| end.as_dvec3());
            return Some(capsule(a, b, round.radius.into()));
        }
        _ => return None,
    };
    Some((in_place, Affine::IDENTITY))
}

fn capsule(a: Vec3, b: Vec3, radius: f64) -> (Shape, Affine) {
    let upright = Quat::from_rotation_arc(Vec3::Y, (b - a).normalize_or(Vec3::Y));
    (
        Shape::Capsule { radius, half_length: a.distance(b) / 2.0 },
        Affine::from_rotation_translation(upright, a.midpoint(b)),
    )
}

fn mesh(triangles: impl Iterator<Item = Triangle>) -> Shape {
    let corners = |triangle: Triangle| triangle.vertices().map(|corner| corner.to_array());
    Shape::Mesh(Rc::new(Mesh::new(triangles.map(corners).collect::<Vec<_>>())))
}

fn heightmap(field: &HeightField) -> Option<(Shape, Affine)> {
    // The core's grid cannot drop one triangle of a cell, or split it along the other diagonal.
    if field.cells_statuses().data().iter().any(|status| !status.is_empty()) {
        return Some((mesh(field.triangles()), Affine::IDENTITY));
    }
    let (grid, width, depth) = (field.heights(), field.ncols() + 1, field.nrows() + 1);
    let heights = (0..depth).flat_map(|z| (0..width).map(move |x| grid[(z, x)])).collect();
    let cell = Vector::new(field.cell_width(), field.scale().y, field.cell_height());
    let shape = Shape::Heightmap(Rc::new(Heightmap::new(width, heights)?));
    Some((shape, Affine::from_scale(cell.as_dvec3())))
}
