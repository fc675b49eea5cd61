//! Random colliders, each made twice: for the core and for the oracle.

use std::rc::Rc;

use melee_core::geometry::{Heightmap, Mesh, Shape};
use melee_core::math::{Mat3, Vec3};
use parry3d_f64::shape::{HeightField, SharedShape, Triangle};
use parry3d_f64::utils::Array2;

use super::oracle::Piece;
use super::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Sphere,
    Capsule,
    Box,
    Cylinder,
    Hull,
    Mesh,
    Heightmap,
    HalfSpace,
}

pub const KINDS: [Kind; 8] = [
    Kind::Sphere,
    Kind::Capsule,
    Kind::Box,
    Kind::Cylinder,
    Kind::Hull,
    Kind::Mesh,
    Kind::Heightmap,
    Kind::HalfSpace,
];

pub struct Solid {
    pub shape: Shape,
    pub stretch: Mat3,
    pub pieces: Vec<Piece>,
}

impl Solid {
    pub fn random(kind: Kind, stretch: Mat3, random: &mut Random) -> Self {
        let size = random.vector(0.03, 0.35);
        let (radius, half) = (size.x, size.y);
        let convex = |shape: Shape, twin: SharedShape| {
            let piece = match stretch == Mat3::IDENTITY {
                true => Piece::Plain(twin),
                false => Piece::Stretched(twin, stretch),
            };
            Self { shape, stretch, pieces: vec![piece] }
        };
        match kind {
            Kind::Sphere => {
                convex(Shape::Capsule { radius, half_length: 0.0 }, SharedShape::ball(radius))
            }
            Kind::Capsule => convex(
                Shape::Capsule { radius, half_length: half },
                SharedShape::capsule_y(half, radius),
            ),
            Kind::Box => {
                convex(Shape::Box { half_extents: size }, SharedShape::cuboid(radius, half, size.z))
            }
            Kind::Cylinder => convex(
                Shape::Cylinder { radius, half_height: half },
                SharedShape::cylinder(half, radius),
            ),
            Kind::Hull => {
                let points = [(); 10].map(|()| random.direction() * size);
                let twin = SharedShape::convex_hull(&points).expect("random points have a volume");
                convex(Shape::Hull(points.into()), twin)
            }
            Kind::Mesh => Self::mesh(stretch, random),
            Kind::Heightmap => Self::heightmap(stretch * 0.3, random),
            Kind::HalfSpace => Self::half_space(stretch, random),
        }
    }

    /// Enough triangles to fill more than one leaf of the mesh's tree.
    fn mesh(stretch: Mat3, random: &mut Random) -> Self {
        let triangles = [(); 12].map(|()| {
            let middle = random.vector(-0.25, 0.25);
            [(); 3].map(|()| (middle + random.vector(-0.2, 0.2)).as_vec3())
        });
        let mesh = Mesh::new(triangles.map(|corners| corners.map(|c| c.to_array())).to_vec());
        let twins = triangles.map(|corners| Triangle::from(corners.map(|c| c.as_dvec3())));
        Self::of_triangles(Shape::Mesh(Rc::new(mesh)), stretch, twins.into_iter())
    }

    fn heightmap(stretch: Mat3, random: &mut Random) -> Self {
        const WIDTH: usize = 4;
        const DEPTH: usize = 3;
        let heights = [(); WIDTH * DEPTH].map(|()| random.between(-0.6, 0.6) as f32);
        let columns = (0..WIDTH * DEPTH).map(|i| heights[i % DEPTH * WIDTH + i / DEPTH].into());
        let extent = Vec3::new(WIDTH as f64 - 1.0, 1.0, DEPTH as f64 - 1.0);
        let twin = HeightField::new(Array2::new(DEPTH, WIDTH, columns.collect()), extent);
        let map = Heightmap::new(WIDTH, heights.to_vec()).expect("the heights are a grid");
        Self::of_triangles(Shape::Heightmap(Rc::new(map)), stretch, twin.triangles())
    }

    fn half_space(stretch: Mat3, random: &mut Random) -> Self {
        let normal = random.direction();
        let (u, v) = normal.any_orthonormal_pair();
        let across = (stretch * u).cross(stretch * v).normalize();
        let twin = SharedShape::halfspace(across * across.dot(stretch * normal).signum());
        Self {
            shape: Shape::HalfSpace { normal, offset: 0.0 },
            stretch,
            pieces: vec![Piece::Plain(twin)],
        }
    }

    fn of_triangles(shape: Shape, stretch: Mat3, twins: impl Iterator<Item = Triangle>) -> Self {
        let piece = |Triangle { a, b, c }| {
            Piece::Plain(SharedShape::triangle(stretch * a, stretch * b, stretch * c))
        };
        Self { shape, stretch, pieces: twins.map(piece).collect() }
    }
}
