use crate::geometry::Blade;
use crate::math::{Aabb, BoundingVolume};

/// Metres by which a straight piece may stray from the curve that it stands for.
const TOLERANCE: f64 = 2e-4;

/// The share of a step below which a piece is not halved, whatever it does.
const NARROWEST: f64 = 1e-5;

/// How finely a curved path is followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fineness {
    /// A piece along which the blade travels less than this is not cut again.
    pub sub_step_distance: f64,
    pub max_sub_steps: usize,
}

impl Default for Fineness {
    fn default() -> Self {
        Self { sub_step_distance: 0.004, max_sub_steps: 128 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// Of the step.
    pub fraction: f64,
    pub blade: Blade,
    /// The blade moved here from the knot before, rather than appearing.
    pub joined: bool,
    /// How far the curve may be from the piece that ends here. Zero once that piece is final.
    slack: f64,
}

impl Knot {
    pub fn new(fraction: f64, blade: Blade, joined: bool) -> Self {
        Self { fraction, blade, joined, slack: if joined { f64::INFINITY } else { 0.0 } }
    }
}

/// A blade's motion through one step, as straight pieces.
#[derive(Clone, Debug, Default)]
pub struct Path {
    knots: Vec<Knot>,
}

impl Path {
    pub fn straight(from: Blade, to: Blade) -> Self {
        let mut path = Self::default();
        path.set_straight(from, to, 0.0);
        path
    }

    pub(super) fn set_straight(&mut self, from: Blade, to: Blade, slack: f64) {
        self.knots.clear();
        self.knots.push(Knot::new(0.0, from, false));
        self.knots.push(Knot { slack, ..Knot::new(1.0, to, true) });
    }

    /// Straight from each of `knots` to the next. There must be one, and they must be in order.
    pub fn through(knots: impl Iterator<Item = Knot>) -> Self {
        Self { knots: knots.map(|knot| Knot { slack: 0.0, ..knot }).collect() }
    }

    /// Makes this a blade that appears at the end of the step.
    pub fn appear(&mut self, blade: Blade) {
        self.knots.clear();
        self.knots.push(Knot::new(1.0, blade, false));
    }

    /// Makes this a first rough path along `blade_at`, through `corners`: fractions in any order,
    /// each with whether it is joined. It is enough for [`Self::bounds`].
    pub fn outline(
        &mut self,
        corners: &mut Vec<(f64, bool)>,
        fineness: Fineness,
        blade_at: impl Fn(f64) -> Blade,
    ) {
        corners.retain(|(fraction, joined)| {
            *fraction > 0.0 && (*fraction < 1.0 || !joined && *fraction <= 1.0)
        });
        corners.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let snaps = corners.iter().any(|(_, joined)| !joined);
        let stride = if snaps { 1 } else { (corners.len() + 1).div_ceil(fineness.max_sub_steps) };
        let kept = corners.iter().copied().skip(stride - 1).step_by(stride);
        self.knots.clear();
        for (fraction, joined) in [(0.0, false)].into_iter().chain(kept).chain([(1.0, true)]) {
            self.knots.push(Knot::new(fraction, blade_at(fraction), joined));
        }
        self.halve(fineness, &blade_at);
    }

    /// Cuts the pieces of an outline until they follow `blade_at`.
    pub fn refine(&mut self, fineness: Fineness, blade_at: impl Fn(f64) -> Blade) {
        while self.halve(fineness, &blade_at) {}
    }

    /// Halves each piece that strays, so that a cap on their number leaves them even.
    fn halve(&mut self, fineness: Fineness, blade_at: &impl Fn(f64) -> Blade) -> bool {
        let mut unsettled = false;
        for end in (1..self.knots.len()).rev() {
            let slack = std::mem::take(&mut self.knots[end].slack);
            let (from, to) = (&self.knots[end - 1], &self.knots[end]);
            let full = self.knots.len() > fineness.max_sub_steps;
            if slack == 0.0 || full || to.fraction - from.fraction < NARROWEST {
                continue;
            }
            let fraction = (from.fraction + to.fraction) / 2.0;
            let middle = blade_at(fraction);
            let strays = middle.farthest_from(&from.blade.lerp(&to.blade, 0.5));
            let travel = || from.blade.farthest_from(&middle) + middle.farthest_from(&to.blade);
            if strays > TOLERANCE && travel() > fineness.sub_step_distance {
                // Each half of a smooth curve strays about a quarter as far as the whole.
                let slack = if strays > 3.0 * TOLERANCE { strays } else { 0.0 };
                self.knots[end].slack = slack;
                self.knots.insert(end, Knot { fraction, blade: middle, joined: true, slack });
                unsettled |= slack > 0.0;
            }
        }
        unsettled
    }

    pub fn knots(&self) -> &[Knot] {
        &self.knots
    }

    pub fn ends(&self) -> [&Blade; 2] {
        [&self.knots[0].blade, &self.knots[self.knots.len() - 1].blade]
    }

    pub fn is_finite(&self) -> bool {
        self.knots.iter().all(|knot| knot.blade.is_finite())
    }

    /// How far the curve may be from the pieces as they now stand.
    pub fn slack(&self) -> f64 {
        self.knots.iter().map(|knot| knot.slack).fold(TOLERANCE, f64::max)
    }

    /// Holds the whole sweep, refined or not.
    pub fn bounds(&self) -> Aabb {
        let each = self.knots.iter().map(|knot| knot.blade.bounds());
        each.fold(Aabb::new_invalid(), |all, one| all.merged(&one)).loosened(self.slack())
    }

    /// The two ends of the piece that holds `fraction`; one knot twice if the blade only appears there.
    pub fn piece_at(&self, fraction: f64) -> (&Knot, &Knot) {
        let end = self.knots.partition_point(|knot| knot.fraction < fraction);
        let end = end.max(1).min(self.knots.len() - 1);
        let to = &self.knots[end];
        (if to.joined { &self.knots[end - 1] } else { to }, to)
    }

    pub fn blade_at(&self, fraction: f64) -> Blade {
        let (from, to) = self.piece_at(fraction);
        between(from, to, fraction)
    }

    /// The straight pieces from `start` to `end`, in order, cut to fit.
    pub fn pieces(&self, start: f64, end: f64) -> impl Iterator<Item = [(f64, Blade); 2]> {
        let alone = self.knots.first().filter(|_| self.knots.len() == 1).map(|knot| (knot, knot));
        let joined =
            self.knots.array_windows().filter(|[_, to]| to.joined).map(|[from, to]| (from, to));
        alone
            .into_iter()
            .chain(joined)
            .filter(move |(from, to)| to.fraction >= start && from.fraction <= end)
            .map(move |(from, to)| {
                [from.fraction.max(start), to.fraction.min(end)]
                    .map(|at| (at, between(from, to, at)))
            })
    }
}

fn between(from: &Knot, to: &Knot, fraction: f64) -> Blade {
    match to.fraction - from.fraction {
        0.0 => to.blade,
        width => from.blade.lerp(&to.blade, (fraction - from.fraction) / width),
    }
}
