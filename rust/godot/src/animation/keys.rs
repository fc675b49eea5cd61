//! Tells a method key's call to a window's `open()` or `close()` from a script's.
//!
//! Keys are read from the clip, which is exact, so the calls that they make must do nothing. Which
//! keys a mixer calls cannot be known: a player does not show a clip that is fading out. But every
//! key's call is followed directly by its step's `mixer_applied`, if that is delivered as the keys
//! are: at once, or deferred. So a call is a key's if that comes next.

use std::cell::RefCell;

use godot::classes::animation_mixer::AnimationCallbackModeMethod as Delivery;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use super::Clip;
use crate::ids::{self, IdMap};
use crate::names::{is_main_thread, name};
use crate::runtime::{time, window_calls};
use crate::script::Connection;

/// Seconds of play after a change of clip by which the earlier one has faded out.
const LONGEST_FADE: f64 = 5.0;

/// A mixer that has keys on some window.
struct Caller {
    steps: Option<Connection>,
    deferred: bool,
    /// Where its last step ended, if it calls keys at once.
    position: Option<f64>,
    /// Seconds for which a player has played its present clip.
    played: f64,
    _clip_changes: Option<Connection>,
}

/// A mixer whose key a call may be.
#[derive(Clone, Copy)]
pub struct Suspect {
    mixer: InstanceId,
    pub deferred: bool,
    /// Where it stood at the call, if it had not moved since its last step.
    resting_at: Option<f64>,
}

thread_local! {
    static CALLERS: RefCell<IdMap<InstanceId, Caller>> = RefCell::default();
    /// Kept for a window's whole life: a call can be on its way while it or its mixer is removed.
    static MIXERS_OF: RefCell<IdMap<InstanceId, Vec<InstanceId>>> = RefCell::default();
}

pub fn clear() {
    CALLERS.take();
    MIXERS_OF.take();
}

/// Call when `mixer` is found to have keys on `window`.
pub fn note(window: InstanceId, mixer: InstanceId) {
    let is_new = MIXERS_OF.with_borrow_mut(|mixers_of| {
        ids::drop_freed_when_full(mixers_of);
        let mixers = mixers_of.entry(window).or_default();
        let is_new = !mixers.contains(&mixer);
        mixers.extend(is_new.then_some(mixer));
        is_new
    });
    listen(mixer);
    if is_new {
        flush_unheard_step(mixer);
    }
}

pub fn suspects(window: InstanceId) -> Vec<Suspect> {
    let mixers = MIXERS_OF.with_borrow(|mixers_of| mixers_of.get(&window).cloned());
    let suspect = |mixer| {
        let (deferred, last) = CALLERS.with_borrow(|callers| {
            let caller = callers.get(&mixer).filter(|caller| caller.steps.is_some())?;
            Some((caller.deferred, caller.position))
        })?;
        if ids::find(mixer).is_some_and(|node| defers(&node) != deferred) {
            listen(mixer);
            flush_unheard_step(mixer);
            return Some(Suspect { mixer, deferred: !deferred, resting_at: None });
        }
        let resting_at = last.filter(|&last| position(mixer) == Some(last));
        Some(Suspect { mixer, deferred, resting_at })
    };
    mixers.into_iter().flatten().filter_map(suspect).collect()
}

fn listen(mixer: InstanceId) {
    let Some(node) = ids::find::<AnimationMixer>(mixer) else { return };
    CALLERS.with_borrow_mut(|callers| {
        ids::drop_freed_when_full(callers);
        let caller = callers.entry(mixer).or_insert_with(|| Caller::new(&node));
        let deferred = defers(&node);
        caller.played = 0.0;
        if caller.steps.is_none() || caller.deferred != deferred {
            let connect = if deferred { Connection::deferred } else { Connection::new };
            caller.steps = Some(connect(&node, "mixer_applied", move |_: &[&_]| stepped(mixer)));
            (caller.deferred, caller.position) = (deferred, None);
        }
    });
}

/// The calls of a step from before it was listened to may still be queued.
fn flush_unheard_step(mixer: InstanceId) {
    Callable::from_fn("melee_trace_keys", move |_| stepped(mixer)).call_deferred(&[]);
}

fn stepped(mixer: InstanceId) {
    let position = CALLERS.with_borrow_mut(|callers| callers.get_mut(&mixer)?.step(mixer));
    // A key is called after its mixer has moved. A call from before the move is a script's.
    let came_before = |suspect: &Suspect| suspect.resting_at.is_some_and(|at| Some(at) != position);
    window_calls::drop_where(|suspect| suspect.mixer == mixer && !came_before(suspect));
}

impl Caller {
    fn new(mixer: &Gd<AnimationMixer>) -> Self {
        let id = mixer.instance_id();
        let listen_again = move |_: &[&Variant]| {
            if is_main_thread() {
                return listen(id);
            }
            let on_main_thread = move |_: &[&Variant]| {
                listen(id);
                flush_unheard_step(id);
            };
            Callable::from_sync_fn("melee_trace_keys", on_main_thread).call_deferred(&[]);
        };
        let clip_changes = ids::is::<AnimationPlayer>(&mixer.clone().upcast())
            .then(|| Connection::new(mixer, "current_animation_changed", listen_again));
        Self {
            steps: None,
            deferred: true,
            position: None,
            played: 0.0,
            _clip_changes: clip_changes,
        }
    }

    /// Stops listening to a player that can be calling no keys, so that one at rest costs nothing.
    fn step(&mut self, mixer: InstanceId) -> Option<f64> {
        if let Some(player) = ids::find::<AnimationPlayer>(mixer) {
            self.played += time::now().seconds * f64::from(player.get_speed_scale().abs());
            if self.played > LONGEST_FADE {
                self.played = 0.0;
                self.steps.take_if(|_| !plays_keys(&player));
            }
        }
        self.position = if self.deferred { None } else { position(mixer) };
        self.position
    }
}

fn defers(mixer: &Gd<AnimationMixer>) -> bool {
    mixer.get_callback_mode_method() == Delivery::DEFERRED
}

fn plays_keys(player: &Gd<AnimationPlayer>) -> bool {
    let clip = StringName::from(&player.get_assigned_animation());
    let clip = player.has_animation(&clip).then(|| player.get_animation(&clip)).flatten();
    clip.is_some_and(|clip| !Clip::of(&clip).method_tracks(&clip).is_empty())
}

fn position(mixer: InstanceId) -> Option<f64> {
    match ids::find::<AnimationMixer>(mixer)?.try_cast::<AnimationPlayer>() {
        Ok(player) => player.is_playing().then(|| player.get_current_animation_position()),
        Err(tree) => tree.get(&name("parameters/current_position")).try_to().ok(),
    }
}
