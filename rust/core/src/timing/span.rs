use std::ops::RangeInclusive;

use crate::math::lerp;

/// Seconds by which a playhead may differ from where its speed should have put it. Engines report
/// speeds as single floats.
const PLAYED_TOLERANCE: f64 = 1e-4;

/// Laps followed in one step. Only a clip a few milliseconds long at a huge speed makes more.
const MAX_LAPS: i64 = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Looping {
    #[default]
    Once,
    Repeat,
    PingPong,
}

/// The part of a clip that a playhead moves in, in seconds, and what it does at the ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timeline {
    pub start: f64,
    pub end: f64,
    pub looping: Looping,
}

/// What a playhead played in one step, at a steady rate.
///
/// `to` is unfolded: it runs past the timeline's end when the clip loops or finishes mid-step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub from: f64,
    pub to: f64,
    pub timeline: Timeline,
}

impl Timeline {
    pub fn length(&self) -> f64 {
        self.end - self.start
    }

    /// The clip time that an unfolded time stands for.
    #[inline]
    pub fn fold(&self, time: f64) -> f64 {
        if self.start <= time && time <= self.end { time } else { self.fold_beyond(time) }
    }

    #[cold]
    fn fold_beyond(&self, time: f64) -> f64 {
        let (length, into) = (self.length(), time - self.start);
        match self.looping {
            _ if length <= 0.0 => self.start,
            Looping::Once => time.clamp(self.start, self.end),
            _ if (0.0..=length).contains(&into) => time,
            Looping::Repeat => self.start + into.rem_euclid(length),
            Looping::PingPong => self.end - (into.rem_euclid(2.0 * length) - length).abs(),
        }
    }

    pub fn held_at(self, time: f64) -> Span {
        Span { from: time, to: time, timeline: self }
    }

    /// The span from `from` to `now`, if playing on by `delta` explains it. None is a seek or restart.
    pub fn played(self, from: f64, now: f64, delta: f64) -> Option<Span> {
        let explain = |delta: f64| {
            let to = from + delta;
            let mut error = now - self.fold(to);
            if self.looping == Looping::Repeat {
                error -= (error / self.length()).round() * self.length();
            }
            // Ending exactly where the next span starts keeps an edge from being met twice.
            let to =
                if self.fold(to) == to && (now - to).abs() < PLAYED_TOLERANCE { now } else { to };
            (error.abs() < PLAYED_TOLERANCE).then_some(Span { from, to, timeline: self })
        };
        explain(delta)
            .or_else(|| (self.looping == Looping::PingPong).then(|| explain(-delta))?)
            .or_else(|| (from == now).then(|| self.held_at(now)))
    }
}

impl Span {
    pub fn time_at(&self, fraction: f64) -> f64 {
        self.timeline.fold(lerp(self.from, self.to, fraction))
    }

    pub fn moved(&self) -> bool {
        match self.timeline.looping {
            Looping::Once => self.time_at(0.0) != self.time_at(1.0),
            _ => self.from != self.to && self.timeline.length() > 0.0,
        }
    }

    /// How many times the playhead has wrapped by `fraction`; negative when it runs backwards.
    pub fn lap_at(&self, fraction: f64) -> i64 {
        let into = lerp(self.from, self.to, fraction) - self.timeline.start;
        match self.timeline.looping {
            Looping::Once => 0,
            _ if (0.0..=self.timeline.length()).contains(&into) => 0,
            _ => (into / self.timeline.length()).floor() as i64,
        }
    }

    /// The laps that the span touches, lowest first.
    pub fn laps(&self) -> RangeInclusive<i64> {
        let (first, last) = (self.lap_at(0.0), self.lap_at(1.0));
        let last = last.clamp(first.saturating_sub(MAX_LAPS), first.saturating_add(MAX_LAPS));
        first.min(last)..=first.max(last)
    }

    /// The fraction of the span at which clip time `time` is passed on `lap`; it may be outside 0..1.
    pub fn fraction_of(&self, time: f64, lap: i64) -> f64 {
        let Timeline { start, end, looping } = self.timeline;
        let mirrored = looping == Looping::PingPong && lap % 2 != 0;
        let unfolded =
            if mirrored { start + end - time } else { time } + lap as f64 * (end - start);
        (unfolded - self.from) / (self.to - self.from)
    }
}
