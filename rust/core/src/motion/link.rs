use std::rc::Rc;

use super::{Curve, Leg, Placement};
use crate::math::{Affine, Vec3, turn_of};
use crate::timing::Span;

/// Radians of live motion that the clip does not explain, below which the link is following it.
const FOLLOWING: f64 = 1e-3;

/// How one link moves through one step.
#[expect(clippy::large_enum_variant, reason = "a box would allocate in every tick")]
pub(super) enum LinkMotion {
    Still(Affine),
    Free(Leg),
    /// It shows the clip and nothing else.
    OnClip(Rc<Curve>),
    Guided(Guided),
}

pub(super) struct Guided {
    curve: Rc<Curve>,
    /// Straight from the live pose at one frame to that at the next.
    live: Leg,
    /// The live pose less the clip's, which is all that blending and IK added.
    residual: Leg,
    /// How much of the clip's turn and shift the live link shows, from 0 to 1.
    turn_share: f64,
    shift_share: f64,
}

impl LinkMotion {
    pub fn guided(curve: &Rc<Curve>, span: &Span, from: &Affine, to: &Affine) -> Self {
        let live = Leg::straight(from.into(), to.into());
        let clip = Leg::straight(curve.at(span.time_at(0.0)), curve.at(span.time_at(1.0)));
        let residual = Leg::straight(less(&live.from, &clip.from), less(&live.to, &clip.to));
        let own_turn = |leg: &Leg| turn_of(leg.from.rotation.inverse() * leg.to.rotation);
        let shift = |leg: &Leg| leg.to.position - leg.from.position;
        // An aim offset turns a link in its parent's space and an additive clip in its own.
        let turn_share = match residual.turn().length() < FOLLOWING {
            true => 1.0,
            false => share(live.turn(), clip.turn()).max(share(own_turn(&live), own_turn(&clip))),
        };
        let shift_share = match shift(&residual).length() <= FOLLOWING * live.to.position.length() {
            true => 1.0,
            false => share(shift(&live), shift(&clip)),
        };
        Self::Guided(Guided { curve: curve.clone(), live, residual, turn_share, shift_share })
    }

    /// Radians of its turn that the clip does not explain, and so can only be interpolated.
    pub fn unexplained(&self) -> f64 {
        match self {
            Self::Free(leg) => leg.turn().length(),
            Self::Guided(guided) => guided.residual.turn().length(),
            Self::Still(_) | Self::OnClip(_) => 0.0,
        }
    }

    /// Takes `points` into its parent's space. `time` is the clip's time at `fraction`.
    #[inline]
    pub fn carry<const N: usize>(&self, points: [Vec3; N], fraction: f64, time: f64) -> [Vec3; N] {
        let placement = match self {
            Self::Still(transform) => return points.map(|point| transform.transform_point3(point)),
            Self::Free(leg) => leg.at(fraction),
            Self::OnClip(curve) => curve.at(time),
            Self::Guided(guided) => guided.at(fraction, time),
        };
        points.map(|point| placement.transform_point(point))
    }
}

impl Guided {
    fn at(&self, fraction: f64, time: f64) -> Placement {
        let (clip, residual) = (self.curve.at(time), self.residual.at(fraction));
        let mut guided = Placement {
            position: residual.position + clip.position,
            rotation: residual.rotation * clip.rotation,
            stretch: residual.stretch + clip.stretch,
        };
        if self.turn_share < 1.0 || self.shift_share < 1.0 {
            let plain = self.live.at(fraction);
            guided.position = plain.position.lerp(guided.position, self.shift_share);
            guided.rotation = plain.rotation.slerp(guided.rotation, self.turn_share);
        }
        guided
    }
}

fn less(live: &Placement, clip: &Placement) -> Placement {
    Placement {
        position: live.position - clip.position,
        rotation: live.rotation * clip.rotation.inverse(),
        stretch: live.stretch - clip.stretch,
    }
}

/// How much of `expected` there is in `observed`. All of it where nothing is expected.
fn share(observed: Vec3, expected: Vec3) -> f64 {
    let share = observed.dot(expected) / expected.length_squared();
    if share.is_finite() { share.clamp(0.0, 1.0) } else { 1.0 }
}
