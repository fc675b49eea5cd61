use std::rc::Rc;

use super::Placement;
use crate::math::{Affine, lerp};
use crate::timing::Span;

/// How far a baked curve may stray from the clip: radians, or a share of the link's length or
/// scale. That is a tenth of a millimetre at the end of a two-metre reach.
const TOLERANCE: f64 = 5e-5;

/// Halvings between two keys. They are all used only on a step, which no line fits.
const MAX_DEPTH: u32 = 8;

/// Radians of error that mean a link turns too far between two keys for its ends to show which way.
const WHIRL: f64 = 0.3;

/// One link's transform through a clip, baked so that sampling it needs no engine.
pub struct Curve {
    times: Vec<f64>,
    placements: Vec<Placement>,
    /// Times at which the motion may change abruptly.
    corners: Vec<f64>,
}

impl Curve {
    /// `sample` gives the link's transform at a clip time, however its keys are interpolated.
    pub fn bake(mut keys: Vec<f64>, length: f64, mut sample: impl FnMut(f64) -> Affine) -> Self {
        keys.retain(|key| (0.0..length).contains(key));
        keys.extend([0.0, length]);
        sort_times(&mut keys);
        let mut sample = |time| Placement::from(&sample(time));
        let mut curve =
            Self { times: vec![0.0], placements: vec![sample(0.0)], corners: Vec::new() };
        for &key in &keys[1..] {
            curve.extend_to(key, sample(key), 0, &mut sample);
        }
        curve.corners.extend(keys);
        curve
    }

    fn extend_to(
        &mut self,
        end: f64,
        to: Placement,
        depth: u32,
        sample: &mut impl FnMut(f64) -> Placement,
    ) {
        let last = self.times.len() - 1;
        let (start, from) = (self.times[last], self.placements[last]);
        // Not the middle, which an ease-in-out passes exactly on the line.
        let probes = [0.25, 0.75].map(|at| (from.lerp(&to, at), sample(lerp(start, end, at))));
        if depth == MAX_DEPTH || probes.iter().all(|(line, truth)| agree(line, truth)) {
            self.times.push(end);
            self.placements.push(to);
            return;
        }
        let middle = lerp(start, end, 0.5);
        if probes.iter().any(|(line, truth)| line.angle_to(truth) > WHIRL) {
            self.corners.push(middle);
        }
        self.extend_to(middle, sample(middle), depth + 1, sample);
        self.extend_to(end, to, depth + 1, sample);
    }

    pub fn at(&self, time: f64) -> Placement {
        let next = self.times.partition_point(|&knot| knot <= time);
        let last = next.saturating_sub(1);
        match self.times.get(next).filter(|_| next > 0) {
            None => self.placements[last],
            Some(end) => {
                let fraction = (time - self.times[last]) / (end - self.times[last]);
                self.placements[last].lerp(&self.placements[next], fraction)
            }
        }
    }
}

fn agree(a: &Placement, b: &Placement) -> bool {
    let scale = a.stretch.x_axis.length().max(a.stretch.y_axis.length());
    a.angle_to(b) <= TOLERANCE
        && a.position.distance(b.position)
            <= TOLERANCE * a.position.length().max(b.position.length())
        && a.stretch.abs_diff_eq(b.stretch, TOLERANCE * scale)
}

fn sort_times(times: &mut Vec<f64>) {
    times.sort_by(f64::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < 1e-6);
}

/// What one clip does to one socket's links.
pub struct ClipCurves {
    /// One for each link; None where the clip leaves it alone.
    pub(super) links: Vec<Option<Rc<Curve>>>,
    /// The link whose motion the mixer hands to the game instead of applying, and that motion.
    pub(super) root_motion: Option<(usize, Rc<Curve>)>,
    pub(super) corners: Vec<f64>,
}

impl ClipCurves {
    /// None if the clip moves none of the links.
    pub fn new(mut links: Vec<Option<Rc<Curve>>>, root_motion_link: Option<usize>) -> Option<Self> {
        let mut corners: Vec<f64> =
            links.iter().flatten().flat_map(|c| c.corners.clone()).collect();
        sort_times(&mut corners);
        let root_motion = root_motion_link.and_then(|link| Some((link, links[link].take()?)));
        (!corners.is_empty()).then_some(Self { links, root_motion, corners })
    }
}

/// The clip that moved a socket through one step.
#[derive(Clone)]
pub struct Guide {
    pub curves: Rc<ClipCurves>,
    pub span: Span,
}

impl Guide {
    /// Moves a pose from one end of the span to the other as the clip alone would.
    pub fn carry(&self, pose: &mut [Affine], from: f64, to: f64) {
        for (link, curve) in pose.iter_mut().zip(&self.curves.links) {
            let Some(curve) = curve else { continue };
            let [start, end] = [from, to].map(|at| curve.at(self.span.time_at(at)));
            let live = Placement::from(&*link);
            *link = Placement {
                position: live.position + end.position - start.position,
                rotation: live.rotation * start.rotation.inverse() * end.rotation,
                stretch: live.stretch + end.stretch - start.stretch,
            }
            .affine();
        }
    }

    /// Gives each link that the clip moves the clip's own pose at the end of the span.
    pub fn impose(&self, pose: &mut [Affine]) {
        for (link, curve) in pose.iter_mut().zip(&self.curves.links) {
            if let Some(curve) = curve {
                *link = curve.at(self.span.time_at(1.0)).affine();
            }
        }
    }

    /// Radians by which root motion asks the wielder to turn.
    pub fn root_turn(&self) -> f64 {
        let turn = |curve: &Curve| {
            curve.at(self.span.time_at(0.0)).angle_to(&curve.at(self.span.time_at(1.0)))
        };
        self.curves.root_motion.as_ref().map_or(0.0, |(_, curve)| turn(curve))
    }
}
