use super::{ClipId, Fade, LONGEST_FRAME, Looping, MixerStep, Playhead, Span};

/// A playhead with at least this weight is the one being played.
const LIVE_WEIGHT: f64 = 0.5;

/// A lighter one counts too if its weight is rising fast enough to get there in this many seconds.
const FADE_IN_SECONDS: f64 = 0.5;

/// Seconds of a clip that are too few to tell from rounding.
const INSTANT: f64 = 1e-7;

/// Two playheads on one clip that are this close, in seconds, are playing the same swing.
const IN_STEP: f64 = 0.05;

/// The part of a clip that a window covers, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipRange {
    pub clip: ClipId,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// The playhead crossed into the window, or landed in it.
    Opened,
    /// The playhead was already inside when it came to count.
    BlendedIn,
    /// As `BlendedIn`, at the very place where the window was blended out.
    Resumed,
    /// The playhead crossed out of the window.
    Finished,
    Interrupted,
    /// The playhead was still inside when it stopped counting.
    BlendedOut,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// Of the mixer's step.
    pub fraction: f64,
    pub kind: EdgeKind,
}

impl ClipRange {
    /// Whether `playhead` has just been inside it, or will be within `ahead` more seconds of its clip.
    pub fn is_near(&self, playhead: &Playhead, ahead: f64) -> bool {
        let Span { from, to, .. } = playhead.span;
        let span = Span { to: to + ahead.copysign(to - from), ..playhead.span };
        let crosses = |lap| {
            let [a, b] = [self.start, self.end].map(|time| span.fraction_of(time, lap));
            a.min(b) <= 1.0 && a.max(b) >= 0.0
        };
        // One that stands still has no speed to judge by.
        self.clip == playhead.clip
            && (from == to || self.holds_all(&playhead.span) || span.laps().any(crosses))
    }

    /// Whether `span` meets neither of its ends, nor its timeline's, as in most steps of a swing.
    fn holds_all(&self, Span { from, to, timeline }: &Span) -> bool {
        let inside = |time: f64| {
            let after = |start| time > start + 2.0 * INSTANT;
            let before = |end| time < end - 2.0 * INSTANT;
            after(self.start) && after(timeline.start) && before(self.end) && before(timeline.end)
        };
        inside(*from) && inside(*to) && (to - from).abs() > 2.0 * INSTANT
    }
}

impl EdgeKind {
    pub fn opens(self) -> bool {
        matches!(self, Self::Opened | Self::BlendedIn | Self::Resumed)
    }
}

/// What is remembered of a playhead from the step before.
#[derive(Clone, Copy)]
struct Seen {
    key: u32,
    weight: f64,
    live: bool,
    /// It came to count other than by starting, and has not moved since.
    blending_in: bool,
}

#[derive(Clone, Copy)]
struct Owner {
    key: u32,
    range: usize,
    time: f64,
}

/// Follows one mixer and says when one window opens and closes.
#[derive(Default)]
pub struct WindowTimer {
    ranges: Vec<ClipRange>,
    /// The playhead that holds the window open.
    owner: Option<Owner>,
    /// The clip time at which it was blended out, until the clip is seen anywhere else.
    left_at: Option<f64>,
    seen: Vec<Seen>,
}

impl WindowTimer {
    /// Ranges on one clip must not overlap.
    pub fn new(mut ranges: Vec<ClipRange>) -> Self {
        ranges.sort_by(|a, b| a.start.total_cmp(&b.start));
        Self { ranges, ..Self::default() }
    }

    /// Whether `step` plays none of its clips, and nor did the step before.
    pub fn ignores(&self, step: &MixerStep) -> bool {
        let is_own =
            |playhead: &Playhead| self.ranges.iter().any(|range| range.clip == playhead.clip);
        self.owner.is_none() && self.seen.is_empty() && !step.playheads.iter().any(is_own)
    }

    /// The key of the playhead that holds the window open.
    pub fn owner(&self) -> Option<u32> {
        self.owner.map(|owner| owner.key)
    }

    /// Seconds of clip before `playhead` can next be inside the window, whichever way it runs.
    pub fn time_until(&self, playhead: &Playhead) -> Option<f64> {
        let span = &playhead.span;
        let now = span.time_at(1.0);
        let until = |range: &ClipRange| {
            let direct = (range.start - now).max(now - range.end).max(0.0);
            let round = span.timeline.length() - (range.end - range.start) - direct;
            match span.timeline.looping {
                Looping::Once if now >= span.timeline.end && !playhead.restarted => None,
                Looping::Once if (span.to - span.from) * (range.start - now) < 0.0 => {
                    (direct == 0.0).then_some(0.0)
                }
                Looping::Repeat => Some(direct.min(round)),
                _ => Some(direct),
            }
        };
        self.ranges
            .iter()
            .filter(|range| range.clip == playhead.clip)
            .filter_map(until)
            .reduce(f64::min)
    }

    /// The fraction of `step` since which a playhead has stood on the very start of the window: its
    /// clip has just begun or just come round. Nothing is swept there yet, but a state holds.
    pub fn on_threshold(&self, step: &MixerStep, weigh: impl Fn(&Playhead) -> f64) -> Option<f64> {
        let stands = |playhead: &&Playhead| {
            let (time, timeline) = (playhead.span.time_at(1.0), playhead.span.timeline);
            let comes_round = timeline.looping == Looping::Repeat && timeline.end - time <= INSTANT;
            let time = if comes_round { timeline.start } else { time };
            let begins = |range: &ClipRange| {
                range.clip == playhead.clip && (range.start - time).abs() <= INSTANT
            };
            let arrives = playhead.span.to >= playhead.span.from && playhead.fade == Fade::None;
            arrives && self.ranges.iter().any(begins) && weigh(playhead) >= LIVE_WEIGHT
        };
        let playhead = step.playheads.iter().find(stands).filter(|_| self.owner.is_none())?;
        Some(if playhead.span.moved() { 1.0 } else { 0.0 })
    }

    /// Reports the edges that `step` crossed, in order. `weigh` gives a playhead's weight on the weapon.
    pub fn advance(
        &mut self,
        step: &MixerStep,
        weigh: impl Fn(&Playhead) -> f64,
        mut report: impl FnMut(Edge),
    ) {
        let present = |key| step.playheads.iter().find(|playhead| playhead.key == key);
        self.seen.retain(|seen| present(seen.key).is_some());
        let owner = self.owner.and_then(|owner| {
            present(owner.key).filter(|playhead| playhead.clip == self.ranges[owner.range].clip)
        });
        if owner.is_none() {
            self.close(0.0, EdgeKind::BlendedOut, &mut report);
        }
        let others = step.playheads.iter().filter(|other| owner.is_none_or(|o| o.key != other.key));
        for playhead in owner.into_iter().chain(others) {
            if self.ranges.iter().any(|range| range.clip == playhead.clip) {
                let seen = self.judge(playhead, weigh(playhead), step.seconds);
                self.follow(playhead, seen, &mut report);
            }
        }
    }

    fn judge(&mut self, playhead: &Playhead, weight: f64, seconds: f64) -> Seen {
        let slot = self.seen.iter().position(|seen| seen.key == playhead.key);
        let before = slot.map(|slot| self.seen.swap_remove(slot));
        let fading_in = before.is_some_and(|before| {
            let gained = weight - before.weight;
            let on_course = weight + gained * FADE_IN_SECONDS / seconds >= LIVE_WEIGHT;
            let frozen = before.live && gained == 0.0 && !playhead.span.moved();
            frozen || (before.weight > 0.0 && gained > 0.0 && on_course)
        });
        let live = playhead.fade != Fade::Cancelled && (weight >= LIVE_WEIGHT || fading_in);
        let blending_in = match before {
            Some(before) => !playhead.restarted && (!before.live || before.blending_in),
            None => true,
        };
        let seen = Seen { key: playhead.key, weight, live, blending_in };
        self.seen.push(Seen { blending_in: blending_in && !playhead.span.moved(), ..seen });
        seen
    }

    fn follow(&mut self, playhead: &Playhead, seen: Seen, report: &mut impl FnMut(Edge)) {
        let span = &playhead.span;
        if self.owner() == Some(playhead.key) {
            if playhead.restarted || playhead.fade == Fade::Cancelled {
                self.close(0.0, EdgeKind::Interrupted, report);
            } else if !seen.live {
                self.close(0.0, EdgeKind::BlendedOut, report);
            }
        }
        let slack = LONGEST_FRAME + (span.to - span.from).abs();
        self.left_at = self.left_at.filter(|left| (span.time_at(0.0) - left).abs() <= slack);
        if !seen.live || !span.moved() {
            return;
        }
        if let Some(owner) = self.owner.as_mut().filter(|owner| owner.key == playhead.key)
            && self.ranges[owner.range].holds_all(span)
        {
            owner.time = span.to;
            return;
        }
        let instant = INSTANT / (span.to - span.from).abs();
        let mut reached = 0.0;
        while let Some((range, enters, leaves)) = self.next_crossing(playhead, reached, instant) {
            let (from, to) = (enters.max(reached), leaves.min(1.0));
            let time = span.time_at(to);
            match self.owner {
                Some(owner)
                    if owner.key == playhead.key && owner.range == range && from <= instant => {}
                Some(owner) if owner.key != playhead.key && (owner.time - time).abs() < IN_STEP => {
                    return;
                }
                _ => {
                    self.close(from, EdgeKind::Interrupted, report);
                    let kind = match (seen.blending_in && enters < -instant, self.left_at.take()) {
                        (false, _) => EdgeKind::Opened,
                        (true, None) => EdgeKind::BlendedIn,
                        (true, Some(_)) => EdgeKind::Resumed,
                    };
                    report(Edge { fraction: from, kind });
                }
            }
            self.owner = Some(Owner { key: playhead.key, range, time });
            if leaves > 1.0 + instant {
                return;
            }
            self.close(to, EdgeKind::Finished, report);
            reached = to;
        }
        if self.owner() == Some(playhead.key) {
            self.close(0.0, EdgeKind::Interrupted, report);
        }
    }

    /// The first range that the playhead is inside after `reached`, and the fractions of its span
    /// at which it enters and leaves.
    fn next_crossing(
        &self,
        playhead: &Playhead,
        reached: f64,
        instant: f64,
    ) -> Option<(usize, f64, f64)> {
        let span = &playhead.span;
        let ranges =
            self.ranges.iter().enumerate().filter(|(_, range)| range.clip == playhead.clip);
        ranges
            .map(|(i, range)| {
                (i, range.start.max(span.timeline.start), range.end.min(span.timeline.end))
            })
            .filter(|(_, start, end)| start < end)
            .flat_map(|(i, start, end)| {
                span.laps().map(move |lap| {
                    let (a, b) = (span.fraction_of(start, lap), span.fraction_of(end, lap));
                    (i, a.min(b), a.max(b))
                })
            })
            .filter(|(_, enters, leaves)| leaves.min(1.0) - enters.max(reached) > instant)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn close(&mut self, fraction: f64, kind: EdgeKind, report: &mut impl FnMut(Edge)) {
        if let Some(owner) = self.owner.take() {
            self.left_at = (kind == EdgeKind::BlendedOut).then_some(owner.time);
            report(Edge { fraction, kind });
        }
    }
}
