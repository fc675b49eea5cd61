use std::collections::VecDeque;

use super::{Leg, Placement};
use crate::math::Affine;
use crate::timing::{Moment, Phase};

/// Ticks of the past that are kept, beyond the last two frames. No step waits longer to be swept.
const KEPT_TICKS: f64 = 3.0;

/// Scales closer than this ratio are one scale that floats have blurred.
const SAME_SCALE: f64 = 1e-5;

/// The most that something can move in one step and still have moved rather than jumped.
#[derive(Clone, Copy, Debug)]
pub struct JumpLimits {
    pub distance: f64,
    pub angle: f64,
}

struct Move {
    from: f64,
    to: f64,
    leg: Leg,
}

/// Where something has lately been, whether the game moves it in ticks, in frames or in both.
///
/// It is shown the pose after each step of either phase. A change is spread over that step.
pub struct History {
    latest: Affine,
    moves: VecDeque<Move>,
    /// Nothing is known from before this time.
    since: f64,
    /// The last two frames, the latest first.
    frames: [Moment; 2],
    /// The last frame moved it, so where it is after that frame is not known yet.
    moving_in_frames: bool,
    /// When it began to move in frames, and the tick up to which it had been taken for still.
    surprise: Option<(f64, f64)>,
    last_tick: f64,
}

impl History {
    pub fn new(time: f64, pose: Affine) -> Self {
        let frame = Moment { from: time, to: time, ..Moment::default() };
        Self {
            latest: pose,
            moves: VecDeque::new(),
            since: time,
            frames: [frame; 2],
            moving_in_frames: false,
            surprise: None,
            last_tick: time,
        }
    }

    /// Forgets the past, keeping the buffer.
    pub fn restart(&mut self, time: f64, pose: Affine) {
        self.moves.clear();
        *self = Self { moves: std::mem::take(&mut self.moves), ..Self::new(time, pose) };
    }

    pub fn latest(&self) -> &Affine {
        &self.latest
    }

    /// Returns whether it jumped, in which case it counts as having been at `pose` all along.
    pub fn record(&mut self, now: Moment, pose: Affine, limits: JumpLimits) -> bool {
        let changed = pose != self.latest;
        if changed {
            let from = self.latest_placement();
            let to = from.moved_on(&self.latest, &pose);
            if from.position.distance(to.position) > limits.distance
                || (limits.angle.is_finite() && from.angle_to(&to) > limits.angle)
            {
                self.restart(now.to, pose);
                return true;
            }
            self.push(now, from, to);
            self.latest = pose;
        }
        self.pass(now, changed);
        false
    }

    /// As [`Self::record`], for something that has not moved.
    pub fn stay(&mut self, now: Moment) {
        self.pass(now, false);
    }

    fn pass(&mut self, now: Moment, changed: bool) {
        match now.phase {
            Phase::Tick => self.last_tick = now.to,
            Phase::Frame if now == self.frames[0] => self.moving_in_frames |= changed,
            Phase::Frame => {
                if changed && !self.moving_in_frames {
                    self.surprise = Some((now.from, self.last_tick));
                }
                self.moving_in_frames = changed;
                self.frames = [now, self.frames[0]];
            }
        }
        let oldest = self.frames[1].from.min(now.from) - KEPT_TICKS;
        while self.moves.front().is_some_and(|oldest_move| oldest_move.to < oldest) {
            self.moves.pop_front();
        }
    }

    fn push(&mut self, now: Moment, mut from: Placement, to: Placement) {
        // Moved in both phases, it is followed by its frames alone: that is what is drawn.
        let absorbed_after = match now.phase {
            Phase::Frame if self.moving_in_frames => now.from,
            _ => now.to - f64::EPSILON * now.to,
        };
        while let Some(absorbed) =
            self.moves.pop_back_if(|last| last.to > absorbed_after && last.to > now.from)
        {
            from = absorbed.leg.from;
        }
        let last = self.moves.back();
        let before = last.filter(|last| last.to >= now.from).map(|last| last.leg.from.position);
        let start = last.map_or(now.from, |last| last.to.max(now.from));
        self.since = self.since.min(start);
        self.moves.push_back(Move { from: start, to: now.to, leg: Leg::steady(before, from, to) });
    }

    /// No more frames will be shown to it, so nothing may wait for one.
    pub fn leave_frames(&mut self) {
        self.moving_in_frames = false;
    }

    pub fn covers(&self, time: f64) -> bool {
        time >= self.since
    }

    /// Whether a later frame has yet to say where it was at `time`.
    pub fn awaits(&self, time: f64) -> bool {
        self.moving_in_frames && self.frames[0].to < time
    }

    /// The part of its past to sweep against during `step`. A tick also takes on the first frame of
    /// a movement, which the ticks before it could not know of.
    pub fn interval_for(&self, step: Moment) -> Moment {
        match self.surprise {
            Some((began, assumed_until))
                if step.phase == Phase::Tick && step.from == assumed_until =>
            {
                Moment { from: began.min(step.from), ..step }
            }
            _ => step,
        }
    }

    pub fn at(&self, time: f64) -> Placement {
        let Some(next) = self.moves.iter().rev().take_while(|next| next.to >= time).last() else {
            return self.latest_placement();
        };
        let fraction = (time - next.from) / (next.to - next.from);
        if fraction >= 0.0 {
            return next.leg.at(fraction);
        }
        let mut placement = next.leg.from;
        // Already moving when first seen, it is taken to have kept that speed.
        if next.from <= self.since && fraction.is_finite() {
            placement.position += (next.leg.to.position - placement.position) * fraction;
        }
        placement
    }

    fn latest_placement(&self) -> Placement {
        self.moves.back().map_or_else(|| (&self.latest).into(), |last| last.leg.to)
    }

    /// The turn and shift that have brought it from where it was at `time`.
    pub fn move_since(&self, time: f64) -> Affine {
        match self.moved_since(time) {
            true => self.at(time).rigid_move_to(&self.latest_placement()),
            false => Affine::IDENTITY,
        }
    }

    fn moves_since(&self, time: f64) -> impl Iterator<Item = &Move> {
        self.moves.iter().rev().take_while(move |step| step.to > time)
    }

    pub fn moved_since(&self, time: f64) -> bool {
        self.moves.back().is_some_and(|last| last.to > time)
    }

    /// Whether its scale has changed since `time`, which [`Self::drift_since`] leaves out.
    pub fn resized_since(&self, time: f64) -> bool {
        let resized = |leg: &Leg| {
            !leg.from
                .stretch
                .abs_diff_eq(leg.to.stretch, SAME_SCALE * leg.to.stretch.x_axis.length())
        };
        self.moves_since(time).any(|step| resized(&step.leg))
    }

    /// How far a point `radius` from its origin can be from its latest place, at any time after `time`.
    pub fn drift_since(&self, time: f64, radius: f64) -> f64 {
        let drift = |step: &Move| {
            let extended = if step.from <= self.since {
                (step.to - time) / (step.to - step.from)
            } else {
                1.0
            };
            let (shift, angle) =
                (step.leg.to.position - step.leg.from.position, step.leg.turn().length());
            shift.length() * (extended.max(1.0) + angle) + angle * radius
        };
        self.moves_since(time).map(drift).sum()
    }

    /// The times at which its speed may change.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        self.moves.iter().flat_map(|step| [step.from, step.to])
    }
}
