use std::rc::Rc;

use super::Curve;
use crate::math::Affine;

/// One bone of a limb under one clip.
#[derive(Clone)]
pub enum Joint {
    Moved(Rc<Curve>),
    /// The clip leaves it alone, so it is expected to stay like this.
    Held(Affine),
}

/// What one clip does to a run of bones that make one link.
///
/// While a limb shows the clip and nothing else, one pose and one curve say all there is to say of
/// it. Its bones are read and followed one by one only when something is blended on top.
pub struct Limb {
    pub(super) joints: Vec<Joint>,
    pub(super) whole: Rc<Curve>,
}

impl Joint {
    pub(super) fn curve(&self) -> Option<&Rc<Curve>> {
        if let Self::Moved(curve) = self { Some(curve) } else { None }
    }

    pub(super) fn at(&self, time: f64) -> Affine {
        match self {
            Self::Moved(curve) => curve.at(time).affine(),
            Self::Held(pose) => *pose,
        }
    }
}

impl PartialEq for Joint {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Moved(a), Self::Moved(b)) => Rc::ptr_eq(a, b),
            (Self::Held(a), Self::Held(b)) => a == b,
            _ => false,
        }
    }
}

impl Limb {
    /// None if the clip moves none of `joints`, which run from the root down.
    pub fn bake(joints: Vec<Joint>) -> Option<Self> {
        let curves = joints.iter().filter_map(Joint::curve);
        let length = curves.clone().next()?.length();
        let keys = curves.flat_map(|curve| curve.corners.clone()).collect();
        let whole = Curve::bake(keys, length, |time| {
            joints.iter().map(|joint| joint.at(time)).fold(Affine::IDENTITY, |a, b| a * b)
        });
        Some(Self { joints, whole: Rc::new(whole) })
    }

    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }
}
