//! A socket's shape as its gizmo shows it, and where its handles are.

use godot::prelude::*;
use melee_core::geometry::Blade;
use melee_core::math::{Affine, Mat3, Vec3};
use melee_core::motion::{Form, Placement};

use crate::classes::MeleeSocket;
use crate::convert::{to_affine, to_vec};
use crate::outline;
use crate::report;

/// Each handle's name and property, by its id. The last three are a box's X, Y and Z.
pub const HANDLES: [(&str, &str); 6] = [
    ("Radius", "radius"),
    ("Tip", "end_offset"),
    ("Half Height", "capsule_half_height"),
    ("Size", "size"),
    ("Size", "size"),
    ("Size", "size"),
];
const RADIUS: i32 = 0;
pub const TIP: i32 = 1;
const HALF_HEIGHT: i32 = 2;
pub const SIZE_X: i32 = 3;

/// A socket as it stands, at the socket's origin, turned with it, and in world metres.
#[derive(Clone, Copy, PartialEq)]
pub struct Figure {
    pub form: Form,
    tip: Vec3,
    /// The tip is `end_offset`, and not another node.
    own_tip: bool,
    /// From those metres to the socket's own space.
    to_local: Mat3,
    pub color: Color,
}

/// A handle slides along a line, in a figure's space.
pub struct Handle {
    pub id: i32,
    pub from: Vec3,
    pub way: Vec3,
    pub distance: f64,
}

impl Figure {
    pub fn of(socket: &Gd<MeleeSocket>) -> Option<Self> {
        let ((form, offset), end) = report::quietly(|| {
            Some((MeleeSocket::form(socket)?, MeleeSocket::usable_end_node(socket)))
        })?;
        let place = place_of(socket)?;
        let to_metres = frame_of(&place).inverse() * place;
        let tip = end.as_ref().map_or(to_metres.matrix3 * offset, |end| {
            frame_of(&place).inverse().transform_point3(to_vec(end.get_global_position()))
        });
        let (to_local, color) = (to_metres.matrix3.inverse(), socket.bind().debug_color);
        tip.is_finite().then_some(Self { form, tip, own_tip: end.is_none(), to_local, color })
    }

    /// Floats blur a figure as its socket is animated, and that is no reason to draw it again.
    pub fn looks_like(&self, other: &Self) -> bool {
        let near = |a: Vec3, b: Vec3| a.distance(b) <= 1e-4 * a.length().max(1.0);
        (self.form, self.own_tip, self.color) == (other.form, other.own_tip, other.color)
            && near(self.tip, other.tip)
            && (0..3).all(|axis| near(self.to_local.col(axis), other.to_local.col(axis)))
    }

    /// A travelling capsule is shown along Y, since it has no direction while it stands still.
    pub fn blade(&self) -> Blade {
        match self.form {
            Form::Sphere { radius } => Blade::sphere(Vec3::ZERO, radius),
            Form::Travelling { radius, half_length } => {
                Blade::capsule(Vec3::NEG_Y * half_length, Vec3::Y * half_length, radius)
            }
            Form::TwoPoint { radius } => Blade::capsule(Vec3::ZERO, self.tip, radius),
            Form::Box { half_extents } => {
                Blade::cuboid(Vec3::ZERO, Vec3::AXES.map(|axis| axis * half_extents))
            }
        }
    }

    pub fn handles(&self) -> Vec<Handle> {
        let blade = self.blade();
        let [along, across, _] = outline::frame(&blade);
        let radius = Handle { id: RADIUS, from: blade.center, way: across, distance: blade.radius };
        let outward = |id, way, distance| Handle { id, from: Vec3::ZERO, way, distance };
        match self.form {
            Form::TwoPoint { .. } if self.own_tip => {
                vec![radius, outward(TIP, along, blade.tip().length())]
            }
            Form::Sphere { .. } | Form::TwoPoint { .. } => vec![radius],
            Form::Travelling { half_length, .. } => {
                vec![radius, outward(HALF_HEIGHT, along, half_length + blade.radius)]
            }
            Form::Box { half_extents } => (SIZE_X..)
                .zip(Vec3::AXES)
                .map(|(id, axis)| outward(id, axis, half_extents.dot(axis)))
                .collect(),
        }
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        self.to_local * point
    }
}

/// In doubles, since godot-rust will not invert the basis of a rig that is scaled by 0.01. None if
/// it has no inverse at all.
pub fn place_of(node: &Node3D) -> Option<Affine> {
    Some(to_affine(node.get_global_transform())).filter(|place| place.inverse().is_finite())
}

/// From a figure's space to the world, for a socket at `place`.
pub fn frame_of(place: &Affine) -> Affine {
    Placement::from(place).rigid()
}
