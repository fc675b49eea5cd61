//! A cheap bound on a step's motion, for the many steps in which nothing is near.
//!
//! While a limb shows its clip and nothing else, the clip's baked [`Bend`] says how far the blade
//! can stray from the straight line between its two poses. No point between them is worked out.

use super::{Base, Carriage, Form, Guide, Layout, Path};
use crate::geometry::Blade;
use crate::math::{Affine, Mat3, Vec3, largest_scale, magnitude};

/// Metres of slack past which following the path gives a much tighter bound.
const LOOSEST: f64 = 0.3;

/// The share of a link's reach by which a pose that is on its clip may be off the baked curve.
const OFF_CURVE: f64 = 2e-3;

/// How far a transform strays from the straight line between its two ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Bend {
    /// Of its origin, in its parent's units.
    pub shift: f64,
    /// Of any other point, on top of that, for each unit from the origin.
    pub turn: f64,
}

/// A blade's hilt and tip at both ends of a step, in the space of the links crossed so far.
struct Sketch {
    from: [Vec3; 2],
    to: [Vec3; 2],
    slack: f64,
}

impl Sketch {
    fn reach(&self) -> f64 {
        let lengths =
            [self.from, self.to].map(|[hilt, tip]| hilt.length_squared().max(tip.length_squared()));
        lengths[0].max(lengths[1]).sqrt() + self.slack
    }

    fn hold(&mut self, link: &Affine) {
        self.place(link, link);
        self.slack *= largest_scale(&link.matrix3);
    }

    fn carry(&mut self, from: &Affine, to: &Affine, scale: f64, bend: Bend) {
        let travel = self.from[0].distance(self.to[0]).max(self.from[1].distance(self.to[1]));
        // Two straight motions, one on top of the other, make a parabola.
        let parabola = magnitude(&(to.matrix3 - from.matrix3)) * travel / 4.0;
        self.slack = self.slack * scale + bend.shift + bend.turn * self.reach() + parabola;
        self.place(from, to);
    }

    fn place(&mut self, from: &Affine, to: &Affine) {
        self.from = self.from.map(|point| from.transform_point3(point));
        self.to = self.to.map(|point| to.transform_point3(point));
    }

    fn ride(&mut self, carriage: Carriage) {
        match carriage {
            Carriage::Leg(leg) if leg.from == leg.to => self.hold(&leg.to.affine()),
            Carriage::Leg(leg) => {
                let (angle, shift) = (leg.turn().length(), leg.to.position - leg.from.position);
                let growth = magnitude(&(leg.to.stretch - leg.from.stretch));
                let scale = largest_scale(&leg.from.stretch) + growth;
                let bend = Bend {
                    shift: shift.length() * angle / 2.0,
                    turn: scale * angle * angle / 8.0 + growth,
                };
                self.carry(&leg.from.affine(), &leg.to.affine(), scale, bend);
            }
            Carriage::History(history, moment) => {
                let reach = self.reach() * largest_scale(&history.latest().matrix3);
                self.hold(history.latest());
                self.slack += history.drift_since(moment.from, reach);
            }
        }
    }
}

impl Path {
    /// Makes this one straight piece whose slack holds the whole step, given links that are on
    /// `guide` at both ends. None, with nothing changed, where there is no such cheap bound.
    pub fn sketch(
        &mut self,
        layout: Layout,
        [from, to]: [&[Affine]; 2],
        guide: &Guide,
        carriage: Carriage,
    ) -> Option<()> {
        let (Form::Sphere { radius } | Form::TwoPoint { radius }) = layout.form else {
            return None;
        };
        let Guide { curves, span } = guide;
        let moving = curves.links.iter().position(Option::is_some)?;
        let curve = curves.links[moving].as_ref()?;
        let is_still = |link: usize| curves.links[link].is_none() && from[link] == to[link];
        let plain = moving < layout.socket_links
            && (layout.socket_base, layout.end_base) == (Base::Wielder, Base::Socket)
            && (span.time_at(0.0), span.timeline.fold(span.to)) == (span.from, span.to)
            && (curves.root_motion.is_none() || carriage.standing().is_some())
            && !matches!(carriage, Carriage::History(past, step) if past.resized_since(step.from))
            && (0..to.len()).all(|link| link == moving || is_still(link));
        plain.then_some(())?;
        let through = |links: &[Affine], point| {
            links.iter().rfold(point, |point, link| link.transform_point3(point))
        };
        let hilt = through(&to[moving + 1..layout.socket_links], Vec3::ZERO);
        let tip = match layout.form {
            Form::TwoPoint { .. } => through(&to[moving + 1..], Vec3::ZERO),
            _ => hilt,
        };
        let mut sketch = Sketch { from: [hilt, tip], to: [hilt, tip], slack: 0.0 };
        let (mut bend, scale) = (curve.bend(span.from, span.to), curve.largest_scale());
        let origins = [from, to].map(|links| links[moving].translation.length_squared());
        bend.shift += OFF_CURVE * origins[0].max(origins[1]).sqrt();
        bend.turn += OFF_CURVE * scale;
        sketch.carry(&from[moving], &to[moving], scale, bend);
        for link in to[..moving].iter().rev() {
            if link.matrix3 != Mat3::IDENTITY || link.translation != Vec3::ZERO {
                sketch.hold(link);
            }
        }
        sketch.ride(carriage);
        let [start, end] =
            [sketch.from, sketch.to].map(|[hilt, tip]| Blade::capsule(hilt, tip, radius));
        (sketch.slack <= LOOSEST).then(|| self.set_straight(start, end, sketch.slack))
    }
}
