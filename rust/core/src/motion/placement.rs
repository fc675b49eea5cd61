use crate::math::{Affine, Mat3, Quat, Vec3, turn_of};

/// Radians below which a screw is a straight line.
const STRAIGHT: f64 = 1e-6;

/// Rotations whose dot product is above this are under 5 degrees apart, where a plain lerp is right
/// to a few millionths of a radian.
const NEARLY_ALIKE: f64 = 0.999;

/// The squared sine below which two axes are parallel, and what lies across them is only rounding.
const PARALLEL: f64 = 1e-12;

/// A transform taken apart, so that its rotation can be interpolated as one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    /// Scale, shear and mirroring, applied before the rotation.
    pub stretch: Mat3,
}

impl From<&Affine> for Placement {
    fn from(transform: &Affine) -> Self {
        let basis = transform.matrix3;
        let x = basis.x_axis.normalize_or(Vec3::X);
        let across = basis.y_axis.reject_from_normalized(x);
        let y = match across.length_squared() > PARALLEL * basis.y_axis.length_squared() {
            true => across.normalize(),
            false => x.any_orthonormal_vector(),
        };
        let turned = Mat3::from_cols(x, y, x.cross(y));
        Self {
            position: transform.translation,
            rotation: Quat::from_mat3(&turned),
            stretch: turned.transpose() * basis,
        }
    }
}

impl Placement {
    /// `self`, which is `before` taken apart, for the same thing at `now`.
    pub fn moved_on(&self, before: &Affine, now: &Affine) -> Self {
        match before.matrix3 == now.matrix3 {
            true => Self { position: now.translation, ..*self },
            false => now.into(),
        }
    }

    pub fn affine(&self) -> Affine {
        Affine::from_mat3_translation(Mat3::from_quat(self.rotation) * self.stretch, self.position)
    }

    /// Without the stretch.
    pub fn rigid(&self) -> Affine {
        Affine::from_rotation_translation(self.rotation, self.position)
    }

    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * (self.stretch * point)
    }

    /// The turn and shift that take it to `to`.
    pub fn rigid_move_to(&self, to: &Self) -> Affine {
        let turn = to.rotation * self.rotation.inverse();
        Affine::from_rotation_translation(turn, to.position - turn * self.position)
    }

    pub fn lerp(&self, to: &Self, fraction: f64) -> Self {
        Self {
            position: self.position.lerp(to.position, fraction),
            rotation: match self.rotation.dot(to.rotation).abs() > NEARLY_ALIKE {
                true => self.rotation.lerp(to.rotation, fraction),
                false => self.rotation.slerp(to.rotation, fraction),
            },
            stretch: self.stretch + (to.stretch - self.stretch) * fraction,
        }
    }

    pub fn angle_to(&self, other: &Self) -> f64 {
        turn_of(other.rotation * self.rotation.inverse()).length()
    }
}

/// A steady turn and shift from one placement to another.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub from: Placement,
    pub to: Placement,
    turn: Vec3,
    /// The cotangent of half its angle, if the origin swings round the turn's axis (screw motion)
    /// rather than going straight.
    arc: Option<f64>,
}

impl Leg {
    pub fn straight(from: Placement, to: Placement) -> Self {
        Self { from, to, turn: turn_of(to.rotation * from.rotation.inverse()), arc: None }
    }

    pub fn still(at: Placement) -> Self {
        Self { from: at, to: at, turn: Vec3::ZERO, arc: None }
    }

    /// Screw motion, unless the step `before` shows something that keeps its course as it spins.
    pub fn steady(before: Option<Vec3>, from: Placement, to: Placement) -> Self {
        let leg = Self::straight(from, to);
        if leg.turn.length() <= STRAIGHT {
            return leg;
        }
        let turn = to.rotation * from.rotation.inverse();
        let keeps_course = before.and_then(|before| {
            let last = (from.position - before).try_normalize()?;
            let now = (to.position - from.position).try_normalize()?;
            Some(now.dot(last) > now.dot(turn * last))
        });
        let arc = (keeps_course != Some(true)).then(|| turn.w.abs() / turn.xyz().length());
        Self { arc, ..leg }
    }

    pub fn turn(&self) -> Vec3 {
        self.turn
    }

    pub fn at(&self, fraction: f64) -> Placement {
        let Self { from, to, turn, arc } = self;
        let shift = to.position - from.position;
        let stretch = from.stretch + (to.stretch - from.stretch) * fraction;
        let (mut moved, mut rotation) = (shift * fraction, from.rotation);
        if *turn != Vec3::ZERO {
            let (axis, angle) = turn.normalize_and_length();
            let (sin, cos) = (fraction * angle / 2.0).sin_cos();
            rotation = Quat::from_vec4((axis * sin).extend(cos)) * rotation;
            if let Some(cot) = arc {
                let along = axis * shift.dot(axis);
                let round =
                    (shift - along) * (cos * cot + sin) + axis.cross(shift) * (sin * cot - cos);
                moved = along * fraction + round * sin;
            }
        }
        Placement { position: from.position + moved, rotation, stretch }
    }
}
