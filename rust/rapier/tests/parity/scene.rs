//! The file's format. Ticks are 1/60 s. A rotation is its axis times its angle in radians, and
//! `velocity`, `spin`, `run`, `turn` and `growth` are what one tick adds.

use melee_core::math::Vec3;
use serde::{Deserialize, Serialize};

pub type Triple = [f64; 3];

/// A wielder that starts at the origin, with a hand at its middle that turns a socket.
#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub seed: u64,
    pub ticks: u32,
    pub run: Triple,
    /// The hand's rotation when the swing opens.
    pub hand: Triple,
    pub turn: Triple,
    /// The socket's position and rotation in the hand's space.
    pub grip: [Triple; 2],
    pub socket: Socket,
    pub colliders: Vec<Collider>,
    pub hits: Vec<Hit>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Socket {
    Sphere {
        radius: f64,
    },
    Capsule {
        radius: f64,
        half_length: f64,
    },
    /// Along the socket's Y.
    TwoPoint {
        radius: f64,
        length: f64,
        growth: f64,
    },
    Box {
        half_extents: Triple,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Collider {
    pub name: String,
    /// Static scenery rather than a character.
    pub wall: bool,
    pub shape: Shape,
    pub position: Triple,
    pub rotation: Triple,
    pub velocity: Triple,
    pub spin: Triple,
}

/// Capsules and cylinders stand along Y, and `half_length` leaves out a capsule's caps.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Shape {
    Sphere {
        radius: f64,
    },
    Capsule {
        radius: f64,
        half_length: f64,
    },
    Box {
        half_extents: Triple,
    },
    Cylinder {
        radius: f64,
        half_length: f64,
    },
    Hull {
        points: Vec<Triple>,
    },
    /// Three points to a triangle.
    Mesh {
        points: Vec<Triple>,
    },
    /// A square grid, along X and then Z. `scale` multiplies its heights and its unit cells.
    Heightmap {
        width: usize,
        scale: f64,
        heights: Vec<f64>,
    },
    /// Everything below the collider's own y = 0.
    HalfSpace,
    /// Balls at these points.
    Compound {
        radius: f64,
        points: Vec<Triple>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hit {
    pub name: String,
    pub shape_index: u32,
    /// Seconds since the swing opened.
    pub time: f64,
    pub point: Triple,
    pub normal: Triple,
    /// Of the blade, in metres a second. It turns an error in time into a distance.
    pub speed: f64,
}

/// Whether both lists hold the same hits in the same order.
pub fn agree(actual: &[Hit], expected: &[Hit], metres: f64, normals: f64) -> bool {
    let apart = |a: Triple, b: Triple| Vec3::from(a).distance(b.into());
    actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(a, b)| {
            (&a.name, a.shape_index) == (&b.name, b.shape_index)
                && (a.time - b.time).abs() * b.speed <= metres
                && apart(a.point, b.point) <= metres
                && apart(a.normal, b.normal) <= normals
        })
}
