//! What an AnimationPlayer has just played.

use godot::classes::AnimationPlayer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::prelude::*;
use melee_core::timing::{ClipId, Looping, MixerStep, Moment, Playhead, Span, Timeline};

use super::{Interest, looping};
use crate::ids::key_of;

/// Seconds within which the engine snaps a playhead to the end of its clip.
const AT_END: f64 = 1e-4;

#[derive(Clone, Copy)]
struct Reading {
    position: f64,
    speed: f64,
    /// It is the first since the clip was picked. A player spends its next frame on that same pose.
    first: bool,
}

pub struct PlayerReader {
    player: Gd<AnimationPlayer>,
    name: StringName,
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
            name: StringName::default(),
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
        StringName::from(&self.player.get_assigned_animation()) == self.name
    }

    fn has_stopped(&self) -> bool {
        self.stopped && !self.player.is_playing()
    }

    pub fn forget(&mut self) {
        self.last = None;
    }

    pub fn changed(&mut self, stopped: bool) {
        (self.stopped, self.outdated) = (stopped, true);
        if stopped {
            self.last = None;
        } else if self.last.is_none() {
            self.find_clip();
        }
    }

    /// Starts from the present position, after a time of not being read.
    pub fn catch_up(&mut self) {
        self.last = None;
        if self.player.is_playing() {
            self.find_timeline();
            let (position, speed) = (
                self.player.get_current_animation_position(),
                self.player.get_playing_speed().into(),
            );
            // At an end it may not have applied its first pose yet.
            let under_way = position > self.timeline.start && position < self.timeline.end;
            self.last = Some(Reading { position, speed, first: !under_way });
        }
    }

    fn find_clip(&mut self) {
        self.name = StringName::from(&self.player.get_assigned_animation());
        let animation = self
            .player
            .has_animation(&self.name)
            .then(|| self.player.get_animation(&self.name))
            .flatten();
        let clip = animation.as_ref().map(|animation| key_of(animation.instance_id()));
        if std::mem::replace(&mut self.clip, clip) != clip {
            self.last = None;
        }
        self.looping =
            animation.map_or(Looping::Once, |animation| looping(animation.get_loop_mode()));
    }

    fn find_timeline(&mut self) {
        self.find_clip();
        let (start, end) =
            (self.player.get_section_start_time(), self.player.get_section_end_time());
        self.timeline = Timeline { start, end, looping: self.looping };
        self.manual = self.player.get_callback_mode_process() == Mode::MANUAL;
        self.outdated = false;
    }

    /// Returns false, and leaves `step` alone, if there is nothing new to say.
    pub fn read(&mut self, now: Moment, interest: &Interest, step: &mut MixerStep) -> bool {
        let speed = f64::from(self.player.get_playing_speed());
        if speed == 0.0 && self.has_stopped() {
            return false;
        }
        self.stopped = false;
        let position = self.player.get_current_animation_position();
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
            Some(name) => name.stringify() == GString::from(&self.name),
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
        step.playheads.extend(self.clip.map(|clip| Playhead {
            clip,
            span,
            restarted,
            weight: 1.0,
            ..Playhead::default()
        }));
    }
}
