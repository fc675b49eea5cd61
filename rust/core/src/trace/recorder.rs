use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_2;

use super::trail::Trail;
use super::{MixerId, Wielder};
use crate::math::{Affine, Vec3};
use crate::motion::{Carriage, History, JumpLimits, Leg, Placement};
use crate::timing::{Moment, Phase};

/// Radians that a character can turn in one step without jumping: a quarter, as floats may overstate it.
pub(super) const SHARPEST_TURN: f64 = FRAC_PI_2 + 1e-3;

/// One step of the weapon's motion.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub index: u64,
    pub moment: Moment,
    /// Game time by which the weapon moved on. That is the mixer's, where one drives it.
    pub seconds: f64,
    pub wielder: Leg,
    pub jumped: bool,
}

/// Cuts time into beats, and keeps the poses of those not yet swept.
pub(super) struct Recorder {
    pub trails: Vec<Trail>,
    pub beats: VecDeque<Beat>,
    /// The phase in which the weapon moves. It gets a beat even when nothing does.
    pub phase: Phase,
    /// The next beat to be sealed is a jump.
    pub broken: bool,
    /// The seconds of each beat in this phase whose end is yet to be read.
    unsealed: Vec<f64>,
    /// Who has a part in the last of those.
    mixers: Vec<MixerId>,
    next_index: u64,
    /// None while nothing is being recorded.
    wielder: Option<Box<Track>>,
    /// The last moment to have been given to a beat.
    spent: Option<Moment>,
}

struct Track {
    history: History,
    /// At the end of the last beat, and its origin one beat earlier.
    sealed: Affine,
    placement: Placement,
    before: Option<Vec3>,
}

impl Track {
    /// Its move since the last beat ended.
    fn seal(&mut self) -> Leg {
        let (from, pose) = (self.placement, self.history.latest());
        let before = self.before.replace(from.position);
        if *pose == self.sealed {
            return Leg::still(from);
        }
        (self.placement, self.sealed) = (from.moved_on(&self.sealed, pose), *pose);
        Leg::steady(before, from, self.placement)
    }
}

impl Default for Recorder {
    fn default() -> Self {
        Self {
            trails: Vec::new(),
            beats: VecDeque::new(),
            phase: Phase::Tick,
            broken: false,
            unsealed: Vec::new(),
            mixers: Vec::new(),
            next_index: 2,
            wielder: None,
            spent: None,
        }
    }
}

impl Recorder {
    pub fn is_recording(&self) -> bool {
        self.wielder.is_some() || self.has_unsealed()
    }

    pub fn has_unsealed(&self) -> bool {
        !self.unsealed.is_empty()
    }

    pub fn next_index(&self) -> u64 {
        self.next_index
    }

    /// The first beat that has not been swept.
    pub fn first_unsettled(&self) -> u64 {
        self.beats.front().map_or(self.next_index - self.unsealed.len() as u64, |beat| beat.index)
    }

    /// The beat that a step of `mixer` belongs in. Different mixers in one phase share one.
    pub fn index_for(&self, mixer: MixerId) -> u64 {
        self.next_index - u64::from(self.has_unsealed() && !self.mixers.contains(&mixer))
    }

    pub fn add_step(&mut self, mixer: MixerId, seconds: f64) {
        if self.index_for(mixer) == self.next_index {
            self.add_beat(seconds);
        }
        self.mixers.push(mixer);
    }

    fn add_beat(&mut self, seconds: f64) {
        self.unsealed.push(seconds);
        self.mixers.clear();
        self.next_index += 1;
    }

    /// Gives every wanted socket its present pose as the start of the next beat.
    pub fn start_here(&mut self, now: Moment, wielder: &dyn Wielder) {
        if self.has_unsealed() {
            return;
        }
        if self.moved(wielder) {
            self.add_beat(0.0);
            return self.seal(now, Moment { to: now.from, seconds: 0.0, ..now }, wielder);
        }
        self.start_track(now.from, 0.0, wielder);
        let last = self.next_index - 1;
        for trail in
            self.trails.iter_mut().filter(|trail| trail.wanted && trail.pose(last).is_none())
        {
            trail.capture(last, last);
        }
    }

    /// Ends a beat at the present pose, if anything has moved or `always`.
    pub fn end_here(&mut self, now: Moment, wielder: &dyn Wielder, always: bool) {
        if !self.has_unsealed() && (always || self.moved(wielder)) {
            self.take_beat(now, wielder);
        }
    }

    pub fn end_phase(&mut self, now: Moment, wielder: &dyn Wielder) {
        let last = self.next_index - 1;
        let guided =
            |trail: &Trail| trail.keyframe(last).is_some_and(|keyframe| keyframe.guide.is_some());
        if self.has_unsealed()
            || now.phase == self.phase
            || (!self.trails.iter().any(guided) && self.sockets_moved())
        {
            self.phase = now.phase;
            self.take_beat(now, wielder);
        } else {
            self.follow_wielder(now, wielder);
        }
    }

    fn take_beat(&mut self, now: Moment, wielder: &dyn Wielder) {
        let left = match self.spent.replace(now) == Some(now) {
            true => Moment { from: now.to, seconds: 0.0, ..now },
            false => now,
        };
        if !self.has_unsealed() {
            self.add_beat(if wielder.is_frozen() { 0.0 } else { left.seconds });
        }
        self.seal(now, left, wielder);
    }

    /// Reads the poses, and shares `span` of `now` among the unsealed beats.
    fn seal(&mut self, now: Moment, span: Moment, wielder: &dyn Wielder) {
        let (first, last) = (self.next_index - self.unsealed.len() as u64, self.next_index - 1);
        for trail in self.trails.iter_mut().filter(|trail| trail.wanted) {
            trail.capture(first, last);
        }
        self.start_track(now.to, now.seconds, wielder);
        self.follow_wielder(now, wielder);
        let Some(track) = &mut self.wielder else { return };
        let whole = track.seal();
        let (total, jumped) = (self.unsealed.iter().sum::<f64>(), std::mem::take(&mut self.broken));
        let mut done = 0.0;
        for (index, seconds) in (first..).zip(self.unsealed.drain(..)) {
            let start = done;
            done = if index == last { 1.0 } else { done + seconds / total.max(f64::MIN_POSITIVE) };
            let moment = Moment { from: span.at(start), to: span.at(done), ..span };
            let wielder = if first == last {
                whole
            } else {
                Leg::steady(None, whole.at(start), whole.at(done))
            };
            self.beats.push_back(Beat { index, moment, seconds, wielder, jumped });
        }
    }

    /// `unseen` is how many seconds of the first beat have already passed.
    fn start_track(&mut self, time: f64, unseen: f64, wielder: &dyn Wielder) {
        if self.wielder.is_none() {
            let pose = wielder.pose();
            let sealed = Affine::from_translation(-wielder.velocity() * unseen) * pose;
            let (history, placement) = (History::new(time, pose), (&sealed).into());
            self.wielder = Some(Box::new(Track { history, sealed, placement, before: None }));
        }
    }

    fn follow_wielder(&mut self, now: Moment, wielder: &dyn Wielder) {
        let Some(track) = &mut self.wielder else { return };
        let pose = wielder.pose();
        if !self.broken && pose == *track.history.latest() {
            return track.history.stay(now);
        }
        let guides = self
            .trails
            .iter()
            .filter_map(|trail| trail.keyframe(self.next_index - 1)?.guide.as_ref());
        let limits = JumpLimits {
            distance: wielder.teleport_speed() * now.seconds.max(wielder.tick_seconds()),
            angle: SHARPEST_TURN + guides.map(|guide| guide.root_turn()).fold(0.0, f64::max),
        };
        if !pose.is_finite() {
            self.broken = true;
        } else if self.broken {
            track.history.restart(now.to, pose);
        } else {
            self.broken = track.history.record(now, pose, limits);
        }
    }

    fn moved(&self, wielder: &dyn Wielder) -> bool {
        let Some(track) = &self.wielder else { return false };
        self.broken || track.sealed != wielder.pose() || self.sockets_moved()
    }

    fn sockets_moved(&self) -> bool {
        let last = self.next_index - 1;
        self.trails.iter().any(|trail| trail.wanted && trail.moved_since(last))
    }

    pub fn carriage<'a>(&'a self, beat: &'a Beat) -> Carriage<'a> {
        let Moment { phase, from, to, .. } = beat.moment;
        match self.wielder.as_deref() {
            Some(Track { history, .. })
                if phase == Phase::Frame && from < to && history.covers(from) =>
            {
                Carriage::History(history, beat.moment)
            }
            _ => Carriage::Leg(&beat.wielder),
        }
    }

    pub fn pop_beat(&mut self) {
        // Clearing goes back to the same slot, which is likelier to be in the processor's cache.
        if self.beats.len() == 1 {
            self.beats.clear();
        } else {
            self.beats.pop_front();
        }
        let next = self.first_unsettled();
        self.trails.iter_mut().for_each(|trail| trail.forget_before(next));
    }

    /// Stops recording, and drops whatever has not been swept.
    pub fn rest(&mut self) {
        self.trails.iter_mut().for_each(Trail::rest);
        let trails = std::mem::take(&mut self.trails);
        *self = Self { trails, next_index: self.next_index, ..Self::default() };
    }
}
