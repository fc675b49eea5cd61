use super::Placement;
use super::sketch::Bend;
use crate::math::{Affine, Mat3, Vec3, largest_scale, lerp, magnitude};

/// How far a baked curve may stray from the clip: radians, or a share of the link's length or
/// scale. That is a tenth of a millimetre at the end of a two-metre reach.
const TOLERANCE: f64 = 5e-5;

/// Halvings between two keys. They are all used only on a step, which no line fits.
const MAX_DEPTH: u32 = 8;

/// Radians of error that mean a link turns too far between two keys for its ends to show which way.
const WHIRL: f64 = 0.3;

/// Knots in each part of a curve's index, on average.
const KNOTS_IN_PART: usize = 4;

/// One link's transform through a clip, baked so that sampling it needs no engine.
pub struct Curve {
    times: Vec<f64>,
    /// How many of `times` come before each equal part of the clip, and then how many there are.
    /// Searching all of them would miss the processor's cache several times.
    index: Vec<u32>,
    parts_per_second: f64,
    placements: Vec<Placement>,
    /// At each of `times`, every change of velocity so far, added up.
    swerves: Vec<Bend>,
    largest_scale: f64,
    /// Times at which the motion may change abruptly.
    pub(super) corners: Vec<f64>,
}

impl Curve {
    /// `sample` gives the link's transform at a clip time, however its keys are interpolated.
    pub fn bake(mut keys: Vec<f64>, length: f64, mut sample: impl FnMut(f64) -> Affine) -> Self {
        keys.retain(|key| (0.0..length).contains(key));
        keys.extend([0.0, length]);
        sort_times(&mut keys);
        let mut sample = |time| Placement::from(&sample(time));
        let mut curve = Self {
            times: vec![0.0],
            index: Vec::new(),
            parts_per_second: 0.0,
            placements: vec![sample(0.0)],
            swerves: Vec::new(),
            largest_scale: 0.0,
            corners: Vec::new(),
        };
        for &key in &keys[1..] {
            curve.extend_to(key, sample(key), 0, &mut sample);
        }
        curve.corners.extend(keys);
        curve.add_up_swerves();
        curve.build_index();
        curve
    }

    fn build_index(&mut self) {
        let parts = self.times.len().div_ceil(KNOTS_IN_PART);
        self.parts_per_second = parts as f64 / self.length();
        self.index = vec![0; parts + 1];
        for part in 1..=parts {
            let before = self.times.partition_point(|&knot| self.part_at(knot) < part);
            self.index[part] = before as u32;
        }
    }

    fn part_at(&self, time: f64) -> usize {
        ((time * self.parts_per_second) as usize).min(self.index.len() - 2)
    }

    /// How many knots are at or before `time`.
    fn knots_up_to(&self, time: f64) -> usize {
        let part = self.part_at(time);
        let (first, end) = (self.index[part] as usize, self.index[part + 1] as usize);
        first + self.times[first..end].partition_point(|&knot| knot <= time)
    }

    fn add_up_swerves(&mut self) {
        let scales = self.placements.iter().map(|placement| largest_scale(&placement.stretch));
        self.largest_scale = scales.fold(0.0, f64::max);
        let (mut total, mut velocity) = (Bend::default(), (Vec3::ZERO, Mat3::ZERO));
        self.swerves.push(total);
        for ([start, end], ends) in self.times.array_windows().zip(self.placements.array_windows())
        {
            let (rate, [from, to]) = (1.0 / (end - start), ends.each_ref().map(Placement::affine));
            let next =
                ((to.translation - from.translation) * rate, (to.matrix3 - from.matrix3) * rate);
            let angle = ends[0].angle_to(&ends[1]);
            let growth = magnitude(&(ends[1].stretch - ends[0].stretch));
            // A piece that turns swerves all along, and so also meets its neighbours at other angles.
            let within = 2.0 * angle * (self.largest_scale * angle + 2.0 * growth) * rate;
            total.shift += next.0.distance(velocity.0);
            total.turn += magnitude(&(next.1 - velocity.1)) + within;
            self.swerves.push(total);
            velocity = next;
        }
        // Beyond its end it stands still.
        total.shift += velocity.0.length();
        total.turn += magnitude(&velocity.1);
        self.swerves.push(total);
    }

    /// How far it strays from a straight line between two times: at most a quarter of their
    /// distance, times the changes of velocity between them.
    pub(super) fn bend(&self, from: f64, to: f64) -> Bend {
        let (start, end) = (from.min(to), from.max(to));
        let first = self.knots_up_to(start).saturating_sub(1);
        let last = self.knots_up_to(end.next_down()).max(first);
        let (before, after, quarter) =
            (self.swerves[first], self.swerves[last], (end - start) / 4.0);
        Bend {
            shift: (after.shift - before.shift) * quarter,
            turn: (after.turn - before.turn) * quarter,
        }
    }

    pub(super) fn largest_scale(&self) -> f64 {
        self.largest_scale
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

    pub(super) fn length(&self) -> f64 {
        self.times[self.times.len() - 1]
    }

    pub fn at(&self, time: f64) -> Placement {
        let next = self.knots_up_to(time);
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

pub(super) fn sort_times(times: &mut Vec<f64>) {
    times.sort_by(f64::total_cmp);
    times.dedup_by(|later, earlier| *later - *earlier < 1e-6);
}
