//! When a call to a window's `open()` or `close()` may have come from a method key.

use std::cell::Cell;

use godot::classes::AnimationPlayer;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::prelude::*;
use melee_core::timing::{MixerStep, Moment, Phase};

use super::Interest;

/// Seconds allowed for the fade of a keyed clip that was left at a place which is not known.
const SHORT_FADE: f64 = 0.25;

pub struct Keys {
    /// The last tick at which a key is known to have played.
    played_at: Cell<f64>,
    /// Seconds that the keyed clip in the last step had left.
    left: Cell<Option<f64>>,
    /// A player's fading clip cannot be seen, and calls its keys for as long as it has left to
    /// run. This is the most that can be, in the player's own time.
    fading: Cell<f64>,
}

impl Default for Keys {
    fn default() -> Self {
        let (left, fading) = Default::default();
        Self { played_at: Cell::new(f64::NEG_INFINITY), left, fading }
    }
}

impl Keys {
    pub fn may_have_played(&self, tick: f64) -> bool {
        self.played_at.get() >= tick || self.is_fading()
    }

    pub fn is_fading(&self) -> bool {
        self.fading.get() > 0.0
    }

    pub fn played(&self, now: Moment) {
        self.played_at.set(now.to);
    }

    pub fn note_step(&self, now: Moment, interest: &Interest, step: &MixerStep) {
        let keyed = step.playheads.iter().find(|playhead| interest.is_keyed(playhead.clip));
        let left = keyed.map(|playhead| playhead.span.timeline.end - playhead.span.time_at(1.0));
        let called = |playhead| interest.keyed.iter().any(|range| range.is_keyed_by(playhead));
        // The first step that is heard of may carry out a seek from before, which calls the last key.
        let first = self.left.replace(left).is_none() && keyed.is_some();
        if first || step.playheads.iter().any(called) {
            self.played(now);
        }
    }

    /// A player has gone on from a keyed clip, or may have before it was listened to.
    pub fn begin_fade(&self) {
        let left = self.left.take().unwrap_or(0.0);
        self.fading.set(self.fading.get().max(left).max(SHORT_FADE));
    }

    pub fn end_fade(&self, now: Moment) {
        if self.fading.replace(0.0) > 0.0 {
            self.played(now);
        }
    }

    /// Call at the end of each phase while it is fading.
    pub fn fade(&self, now: Moment, player: &Gd<AnimationPlayer>) {
        let advances = match now.phase {
            Phase::Frame => player.is_processing_internal(),
            Phase::Tick => {
                player.is_physics_processing_internal()
                    || player.get_callback_mode_process() == Mode::MANUAL
            }
        };
        if advances && player.is_inside_tree() && player.can_process() {
            match self.fading.get() - now.seconds * f64::from(player.get_speed_scale().abs()) {
                left if left > 0.0 => self.fading.set(left),
                _ => self.end_fade(now),
            }
        }
    }
}
