//! What an AnimationPlayer has just played.

use godot::classes::animation::LoopMode;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::classes::{Animation, AnimationPlayer};
use godot::prelude::*;
use melee_core::timing::{ClipId, Looping, MixerStep, Moment, Playhead, Span, Timeline};

use super::interest::notice;
use super::{Interest, looping};
use crate::direct;
use crate::ids::key_of;

/// Seconds within which the engine snaps a playhead to the end of its clip.
const AT_END: f64 = 1e-4;

/// Clips whose names are remembered, since a player keeps going back to the same few.
const RECENT_CLIPS: usize = 4;

#[derive(Clone, Copy)]
struct Reading {
    position: f64,
    speed: f64,
    /// It is the first since the clip was picked. A player spends its next frame on that same pose.
    first: bool,
}

pub struct PlayerReader {
    player: Gd<AnimationPlayer>,
    name: GString,
    recent: Vec<(GString, Option<Gd<Animation>>)>,
    /// Where the next window ahead of it begins, while it is playing forward far from any.
    clear_to: Option<f64>,
    clip: Option<ClipId>,
    looping: Looping,
    timeline: Timeline,
    manual: bool,
    last: Option<Reading>,
    /// It was stopped rather than paused, and has no position to ask for unless it plays again.
    stopped: bool,
    /// Its timeline and mode may have changed since they were read.
    outdated: bool,
}

impl PlayerReader {
    pub fn new(player: Gd<AnimationPlayer>) -> Self {
        let mut reader = Self {
            stopped: !player.is_playing(),
            player,
            name: GString::new(),
            recent: Vec::new(),
            clear_to: None,
            clip: None,
            looping: Looping::Once,
            timeline: Timeline::default(),
            manual: false,
            last: None,
            outdated: true,
        };
        reader.find_clip();
        reader
    }

    pub fn plays(&self, interest: &Interest) -> bool {
        self.clip.is_some_and(|clip| interest.includes(clip))
    }

    /// It may have been given another clip and then paused or held, with no pose applied.
    pub fn has_left_its_clip(&self) -> bool {
        self.has_stopped() || (self.outdated && !self.is_assigned())
    }

    fn is_assigned(&self) -> bool {
        self.player.get_assigned_animation() == self.name
    }

    fn has_stopped(&self) -> bool {
        self.stopped && !self.player.is_playing()
    }

    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Call before its steps cease to be heard. While it has a reading, it waits for a step to
    /// learn of another clip.
    pub fn stop_following(&mut self) {
        self.forget();
        self.find_clip();
    }

    /// The same names may now be other clips.
    pub fn forget_clips(&mut self) {
        self.recent.clear();
    }

    /// Call after a step in which it came near no window.
    pub fn start_coasting(&mut self, interest: &Interest) {
        let Some(last) = self.last.filter(|last| last.speed > 0.0 && !self.manual) else { return };
        let ahead = interest
            .ranges
            .iter()
            .filter(|range| Some(range.clip) == self.clip && range.end >= last.position);
        let wrap = if self.looping == Looping::Once { f64::INFINITY } else { self.timeline.end };
        self.clear_to = Some(ahead.map(|range| range.start).fold(wrap, f64::min));
    }

    pub fn stop_coasting(&mut self) {
        self.clear_to = None;
    }

    /// Takes a step that only carried on, still far from any window. False if it was anything else.
    pub fn coasts(&mut self, now: Moment) -> bool {
        let Some(clear_to) = self.clear_to.take() else { return false };
        let far =
            |last: &Reading| last.position + notice(now.phase, now.seconds, last.speed) < clear_to;
        let Some(next) = self.carried_on(now).map(|(next, _)| next).filter(far) else {
            return false;
        };
        (self.last, self.clear_to) = (Some(next), Some(clear_to));
        true
    }

    /// Its step, if that was at the speed of the one before, which then need not be asked for.
    fn carried_on(&self, now: Moment) -> Option<(Reading, Span)> {
        let last = self.last.filter(|_| !(self.stopped || self.outdated || self.manual))?;
        let position = direct::get_current_animation_position(&self.player);
        let span = self.timeline.played(last.position, position, last.speed * now.seconds)?;
        let plain =
            span.to == position && position != last.position && position < self.timeline.end;
        plain.then_some((Reading { position, first: false, ..last }, span))
    }

    pub fn changed(&mut self, stopped: bool) {
        (self.stopped, self.outdated, self.clear_to) = (stopped, true, None);
        if stopped {
            self.last = None;
        } else if self.last.is_none() {
            self.find_clip();
        }
    }

    /// Starts from the present position, after a time of not being read.
    pub fn catch_up(&mut self) {
        (self.last, self.clear_to) = (None, None);
        if self.player.is_playing() {
            self.find_timeline();
            let (position, speed) = (
                direct::get_current_animation_position(&self.player),
                direct::get_playing_speed(&self.player),
            );
            // At an end it may not have applied its first pose yet.
            let under_way = position > self.timeline.start && position < self.timeline.end;
            self.last = Some(Reading { position, speed, first: !under_way });
        }
    }

    fn find_clip(&mut self) {
        self.name = self.player.get_assigned_animation();
        let index =
            self.recent.iter().position(|(name, _)| *name == self.name).unwrap_or_else(|| {
                let name = StringName::from(&self.name);
                let animation =
                    self.player.has_animation(&name).then(|| self.player.get_animation(&name));
                self.recent.truncate(RECENT_CLIPS - 1);
                self.recent.insert(0, (self.name.clone(), animation.flatten()));
                0
            });
        let animation = self.recent[index].1.as_ref();
        let clip = animation.map(|animation| key_of(animation.instance_id_unchecked()));
        if std::mem::replace(&mut self.clip, clip) != clip {
            self.last = None;
        }
        self.looping = animation.map_or(Looping::Once, |animation| {
            looping(LoopMode::from_ord(direct::get_loop_mode(animation)))
        });
    }

    fn find_timeline(&mut self) {
        self.find_clip();
        let (start, end) = (
            direct::get_section_start_time(&self.player),
            direct::get_section_end_time(&self.player),
        );
        self.timeline = Timeline { start, end, looping: self.looping };
        self.manual = direct::get_callback_mode_process(&self.player) == Mode::MANUAL.ord();
        self.outdated = false;
    }

    /// Returns false, and leaves `step` alone, if there is nothing new to say.
    pub fn read(&mut self, now: Moment, interest: &Interest, step: &mut MixerStep) -> bool {
        if let Some((reading, span)) = self.carried_on(now).filter(|_| self.plays(interest)) {
            self.last = Some(reading);
            step.clear();
            self.report(span, false, reading.speed, now, step);
            return true;
        }
        let speed = direct::get_playing_speed(&self.player);
        if speed == 0.0 && self.has_stopped() {
            return false;
        }
        self.stopped = false;
        let position = direct::get_current_animation_position(&self.player);
        let mut span = (!self.outdated).then(|| self.played(position, speed, now)).flatten();
        if span.is_none() {
            self.find_timeline();
            span = self.played(position, speed, now);
        }
        step.clear();
        if !self.plays(interest) {
            self.last = None;
            return true;
        }
        let starting =
            self.last.is_some_and(|last| last.first && last.position == position && speed != 0.0);
        let first = self.last.is_none();
        self.last = Some(Reading { position, speed, first });
        self.report(
            span.unwrap_or(self.timeline.held_at(position)),
            span.is_none() || starting,
            speed,
            now,
            step,
        );
        true
    }

    fn played(&self, position: f64, speed: f64, now: Moment) -> Option<Span> {
        let last = self.last?;
        let by = |delta| self.timeline.played(last.position, position, delta);
        if !self.manual {
            // A handler that ran before this one may already have changed the speed.
            return by(speed * now.seconds).or_else(|| by(last.speed * now.seconds));
        }
        // Nothing shows how far it was advanced, so any move the right way is taken for play.
        let (moved, way) =
            (position - last.position, if speed == 0.0 { 1.0 } else { speed.signum() });
        match self.timeline.looping {
            Looping::PingPong if speed * last.speed < 0.0 => {
                by(2.0 * self.end_toward(last.speed) - last.position - position)
            }
            _ if moved * way >= 0.0 => by(moved),
            Looping::Repeat => by(moved + way * self.timeline.length()),
            _ => None,
        }
    }

    fn end_toward(&self, speed: f64) -> f64 {
        if speed < 0.0 { self.timeline.start } else { self.timeline.end }
    }

    /// Takes the last step of a clip that is finishing. `finished` is the name in `animation_finished`.
    pub fn finish(
        &mut self,
        now: Moment,
        finished: Option<&Variant>,
        step: &mut MixerStep,
    ) -> bool {
        let Some(last) = self.last.filter(|_| self.looping == Looping::Once) else { return false };
        let still_assigned = self.player.is_playing() && self.is_assigned();
        let mut speed = last.speed;
        if still_assigned {
            self.find_timeline();
            speed = self.player.get_playing_speed().into();
        }
        let end = self.end_toward(speed);
        let ended = match finished {
            Some(name) => name.stringify() == self.name,
            None => {
                still_assigned
                    && (self.player.get_current_animation_position() - end).abs() < AT_END
            }
        };
        // A handler that replays the clip has put it back at its start by now.
        if !ended
            || last.position == end
            || (finished.is_some() && last.first && self.player.get_queue().is_empty())
        {
            return false;
        }
        let span = self.played(end, speed, now);
        step.clear();
        self.report(span.unwrap_or(self.timeline.held_at(end)), span.is_none(), speed, now, step);
        (self.last, self.stopped) = (None, true);
        true
    }

    fn report(&self, span: Span, restarted: bool, speed: f64, now: Moment, step: &mut MixerStep) {
        let played = ((span.to - span.from) / speed).abs();
        step.seconds = match self.manual {
            true if played.is_finite() => played,
            _ => now.seconds,
        };
        step.playheads.reserve_exact(1);
        step.playheads.extend(self.clip.map(|clip| Playhead {
            clip,
            span,
            restarted,
            speed: (!self.manual).then_some(speed as f32),
            weight: 1.0,
            ..Playhead::default()
        }));
    }
}
