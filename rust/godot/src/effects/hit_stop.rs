//! Holds a character's animation still for a moment.
//!
//! A mixer is held by switching off its internal processing. That is no property, so it is never
//! saved and never fights with the game's own `speed_scale` or `active`; and a tree, unlike one
//! that is made inactive, carries on from where it was.

use std::cell::RefCell;

use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::classes::{AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use crate::ids;
use crate::runtime::time;
use crate::scene;

struct Freeze {
    character: InstanceId,
    mixers: Vec<InstanceId>,
    /// In ticks, which keep to real time.
    until: f64,
    settled: bool,
}

thread_local! {
    static FREEZES: RefCell<Vec<Freeze>> = RefCell::default();
}

pub fn clear() {
    FREEZES.take();
}

pub fn is_frozen(character: InstanceId) -> bool {
    FREEZES.with_borrow(|freezes| freezes.iter().any(|freeze| freeze.character == character))
}

/// Of overlapping freezes, the one that ends last counts.
pub(super) fn freeze(character: &Gd<Node>, seconds: f64) {
    let (id, mut until) = (character.instance_id(), time::now().to + seconds * time::tick_rate());
    let mixers = scene::parts_of::<AnimationMixer>(character)
        .iter()
        .map(Gd::instance_id)
        .collect::<Vec<_>>();
    FREEZES.with_borrow_mut(|freezes| {
        for earlier in freezes.extract_if(.., |freeze| freeze.character == id) {
            until = until.max(earlier.until);
            earlier.mixers.iter().for_each(|&mixer| set_running(mixer, true));
        }
        mixers.iter().for_each(|&mixer| set_running(mixer, false));
        freezes.push(Freeze { character: id, mixers, until, settled: false });
    });
}

/// Call as each phase begins, since playing a clip switches a mixer back on. Runs game code.
pub fn hold() {
    let (now, mut unsettled) = (time::now(), Vec::new());
    FREEZES.with_borrow_mut(|freezes| {
        freezes.retain_mut(|freeze| {
            let holds = now.at(0.5) < freeze.until && freeze.character.lookup_validity();
            freeze.mixers.iter().for_each(|&mixer| set_running(mixer, !holds));
            if holds && !std::mem::replace(&mut freeze.settled, true) {
                unsettled.extend_from_slice(&freeze.mixers);
            }
            holds
        });
    });
    // A held mixer would go on offering its last step of root motion, and the character would slide.
    for mut mixer in unsettled.into_iter().filter_map(ids::find::<AnimationMixer>) {
        if !mixer.get_root_motion_track().is_empty()
            && mixer.is_inside_tree()
            && wants_to_run(&mixer)
        {
            mixer.advance(0.0);
        }
    }
}

fn wants_to_run(mixer: &Gd<AnimationMixer>) -> bool {
    mixer.is_active()
        && mixer.clone().try_cast::<AnimationPlayer>().ok().is_none_or(|player| player.is_playing())
}

fn set_running(mixer: InstanceId, running: bool) {
    let Some(mut mixer) = ids::find::<AnimationMixer>(mixer) else { return };
    let (runs, mode) = (running && wants_to_run(&mixer), mixer.get_callback_mode_process());
    mixer.set_process_internal(runs && mode == Mode::IDLE);
    mixer.set_physics_process_internal(runs && mode == Mode::PHYSICS);
}
