//! Turns the tracks that move one node or bone into a curve.

use godot::builtin::EulerOrder;
use godot::classes::animation::TrackType;
use godot::classes::{Animation, Skeleton3D};
use godot::prelude::*;
use melee_core::motion::Curve;

use crate::convert::to_affine;

/// Something that a clip can move.
#[derive(Clone, Copy, PartialEq)]
pub enum Part<'a> {
    Node(&'a Gd<Node3D>),
    Bone(&'a Gd<Skeleton3D>, i32),
}

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Position,
    Euler,
    EulerDegrees,
    Quaternion,
    Scale,
    Basis,
    Transform,
}

/// One track, and the part of a transform that it sets.
#[derive(Clone, Copy)]
pub struct Channel {
    pub track: i32,
    kind: TrackType,
    property: Property,
    component: Option<usize>,
}

/// A transform in the parts that tracks set. What no track sets keeps the value that it has here.
#[derive(Clone, Copy, PartialEq)]
pub struct Trs {
    position: Vector3,
    rotation: Quaternion,
    euler: Vector3,
    order: EulerOrder,
    scale: Vector3,
    /// By which a skeleton scales its position tracks.
    motion_scale: f32,
}

impl Channel {
    /// None if the track sets no part of a transform. `subnames` follow the node in its path.
    pub fn of(track: i32, kind: TrackType, subnames: &[&str]) -> Option<Self> {
        let (property, component) = match (kind, subnames) {
            (TrackType::POSITION_3D, _) => (Property::Position, None),
            (TrackType::ROTATION_3D, _) => (Property::Quaternion, None),
            (TrackType::SCALE_3D, _) => (Property::Scale, None),
            (TrackType::VALUE | TrackType::BEZIER, [name]) => (Property::named(name)?, None),
            (TrackType::VALUE | TrackType::BEZIER, [name, axis]) => (
                Property::named(name)?,
                Some(["x", "y", "z", "w"].iter().position(|known| known == axis)?),
            ),
            _ => return None,
        };
        Some(Self { track, kind, property, component })
    }

    /// Whether the rest of its path names a bone rather than a property.
    pub fn is_3d(&self) -> bool {
        !matches!(self.kind, TrackType::VALUE | TrackType::BEZIER)
    }

    fn apply(&self, animation: &Gd<Animation>, time: f64, trs: &mut Trs) -> Option<()> {
        match self.kind {
            TrackType::POSITION_3D => {
                trs.position =
                    animation.position_track_interpolate(self.track, time) * trs.motion_scale
            }
            TrackType::ROTATION_3D => {
                trs.rotation = animation.rotation_track_interpolate(self.track, time)
            }
            TrackType::SCALE_3D => trs.scale = animation.scale_track_interpolate(self.track, time),
            TrackType::BEZIER => {
                self.set(&animation.bezier_track_interpolate(self.track, time).to_variant(), trs)?
            }
            _ => self.set(&animation.value_track_interpolate(self.track, time), trs)?,
        }
        Some(())
    }

    fn set(&self, value: &Variant, trs: &mut Trs) -> Option<()> {
        let number = || value.try_to_relaxed::<f32>().ok();
        let vector = |old: Vector3| match self.component {
            None => value.try_to().ok(),
            Some(axis) => {
                let mut numbers = old.to_array();
                *numbers.get_mut(axis)? = number()?;
                Some(Vector3::from_array(numbers))
            }
        };
        match self.property {
            Property::Position => trs.position = vector(trs.position)?,
            Property::Scale => trs.scale = vector(trs.scale)?,
            Property::Euler => trs.set_euler(vector(trs.euler)?),
            Property::EulerDegrees => {
                trs.set_euler(vector(trs.euler * 1f32.to_degrees())? * 1f32.to_radians())
            }
            Property::Quaternion => match self.component {
                None => trs.rotation = value.try_to().ok()?,
                Some(axis) => {
                    let Quaternion { x, y, z, w } = &mut trs.rotation;
                    *[x, y, z, w][axis] = number()?;
                }
            },
            Property::Basis => trs.set_basis(value.try_to().ok()?),
            Property::Transform => trs.set_transform(value.try_to().ok()?),
        }
        Some(())
    }
}

impl Property {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "position" => Self::Position,
            "rotation" => Self::Euler,
            "rotation_degrees" => Self::EulerDegrees,
            "quaternion" => Self::Quaternion,
            "scale" => Self::Scale,
            "basis" => Self::Basis,
            "transform" => Self::Transform,
            _ => return None,
        })
    }
}

impl Trs {
    pub fn of(part: &Part) -> Self {
        let mut trs = Self {
            position: Vector3::ZERO,
            rotation: Quaternion::IDENTITY,
            euler: Vector3::ZERO,
            order: EulerOrder::YXZ,
            scale: Vector3::ONE,
            motion_scale: 1.0,
        };
        match part {
            Part::Bone(skeleton, bone) => {
                trs.set_transform(skeleton.get_bone_rest(*bone));
                trs.motion_scale = skeleton.get_motion_scale();
            }
            Part::Node(node) => {
                trs.set_transform(node.get_transform());
                (trs.euler, trs.order) = (node.get_rotation(), node.get_rotation_order());
            }
        }
        trs
    }

    fn set_euler(&mut self, euler: Vector3) {
        self.euler = euler;
        self.set_rotation(Basis::from_euler(self.order, euler));
    }

    fn set_basis(&mut self, basis: Basis) {
        self.scale = basis.get_scale();
        self.set_rotation(basis * Basis::from_scale(Vector3::ONE / self.scale));
    }

    fn set_transform(&mut self, transform: Transform3D) {
        self.position = transform.origin;
        self.set_basis(transform.basis);
    }

    fn set_rotation(&mut self, basis: Basis) {
        let placement =
            melee_core::motion::Placement::from(&to_affine(Transform3D::new(basis, Vector3::ZERO)));
        let [x, y, z, w] = placement.rotation.to_array().map(|part| part as f32);
        self.rotation = Quaternion::new(x, y, z, w);
    }

    pub fn bake(self, animation: &Gd<Animation>, channels: &[Channel]) -> Curve {
        let keys_of = |channel: &Channel| {
            let track = channel.track;
            (0..animation.track_get_key_count(track))
                .map(move |key| animation.track_get_key_time(track, key))
        };
        Curve::bake(
            channels.iter().flat_map(keys_of).collect(),
            animation.get_length().into(),
            |time| {
                let mut trs = self;
                for channel in channels {
                    channel.apply(animation, time, &mut trs);
                }
                let Quaternion { x, y, z, w } = trs.rotation;
                let rotation =
                    melee_core::math::Quat::from_array([x, y, z, w].map(f64::from)).normalize();
                let [scale, position] = [trs.scale, trs.position].map(crate::convert::to_vec);
                melee_core::math::Affine::from_scale_rotation_translation(scale, rotation, position)
            },
        )
    }
}
