use std::rc::Rc;

use super::{Curve, Leg, Placement};
use crate::math::{Mat3, Quat, Vec3, turn_of};
use crate::timing::{Looping, Span};

/// Radians of root turn in a step below which its timing does not matter.
const NO_TURN: f64 = 1e-3;

/// A wielder that the game moves by a clip's root motion.
///
/// The game moves it once a step, in a straight line. Between the steps it is given the clip's own
/// lunge, as far as the step shows that the game followed the clip.
pub(super) struct RootMotion {
    curve: Rc<Curve>,
    span: Span,
    wielder: Leg,
    /// The root's straight line through the step, in the clip's space.
    chord: Leg,
    /// From the clip's space to the world, scaled by how much of the clip's shift was applied.
    to_world: Mat3,
    turns: bool,
}

impl RootMotion {
    /// `parent` is the basis of the root link's parent in the wielder's space.
    pub fn new(
        curve: &Rc<Curve>,
        span: Span,
        parent: Mat3,
        from: Placement,
        to: Placement,
    ) -> Self {
        let wielder = Leg::straight(from, to);
        let chord = Leg::straight(travelled(curve, &span, 0.0), travelled(curve, &span, 1.0));
        let basis = from.affine().matrix3 * parent;
        let asked = basis * (chord.to.position - chord.from.position);
        let applied = to.position - from.position;
        let to_world = match (asked.try_normalize(), applied.try_normalize()) {
            (Some(asked_way), Some(applied_way)) => {
                let aligned = Mat3::from_quat(Quat::from_rotation_arc(asked_way, applied_way));
                aligned * basis * (applied.length() / asked.length()).min(1.0)
            }
            _ => Mat3::ZERO,
        };
        let (asked_turn, applied_turn) = (chord.turn().length(), wielder.turn().length());
        let turns = asked_turn > NO_TURN && (applied_turn - asked_turn).abs() < asked_turn / 2.0;
        Self { curve: curve.clone(), span, wielder, chord, to_world, turns }
    }

    pub fn at(&self, fraction: f64) -> Placement {
        let root = travelled(&self.curve, &self.span, fraction);
        let mut wielder = self.wielder.at(fraction);
        wielder.position += self.to_world * (root.position - self.chord.at(fraction).position);
        if self.turns {
            let (turned, whole) =
                (turn_of(root.rotation * self.chord.from.rotation.inverse()), self.chord.turn());
            wielder.rotation = self.wielder.at(turned.dot(whole) / whole.length_squared()).rotation;
        }
        wielder
    }
}

/// The root's pose with each lap carrying on from where the last one ended.
fn travelled(curve: &Curve, span: &Span, fraction: f64) -> Placement {
    let mut root = curve.at(span.time_at(fraction));
    let lap = span.lap_at(fraction);
    if lap != 0 && span.timeline.looping == Looping::Repeat {
        let whole = Leg::straight(curve.at(span.timeline.start), curve.at(span.timeline.end));
        let stride: Vec3 = whole.to.position - whole.from.position;
        root.position += stride * lap as f64;
        root.rotation = Quat::from_scaled_axis(whole.turn() * lap as f64) * root.rotation;
    }
    root
}
