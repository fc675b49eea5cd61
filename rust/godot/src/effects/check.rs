//! Finds the faults that running a config's effects would, without running them.

use godot::prelude::*;
use melee_core::rules::tags;

use super::{cue, impulse};
use crate::classes::{DamageConfig, EffectKind, HitEffect, MeleeCueLibrary};

pub fn check(config: &Gd<DamageConfig>) {
    for effect in super::effects_of(config) {
        match HitEffect::plan(&effect).kind {
            EffectKind::Cue => check_cue(&effect),
            EffectKind::Impulse => _ = impulse::forces(&effect),
            EffectKind::Status => _ = super::status_of(&effect),
            EffectKind::HitStop => _ = super::hit_stop_seconds(&effect, None),
            EffectKind::Custom => super::check_script(&effect),
        }
    }
}

/// With a surface set, a library may have only the variants of a cue, such as `impact.stone`.
fn check_cue(effect: &Gd<HitEffect>) {
    let Some(library) = effect.bind().cue_library.clone() else { return };
    let (cues, known) = MeleeCueLibrary::tagged(&library);
    cues.iter().for_each(|cue| _ = cue::lifetime_of(cue));
    let tag = effect.bind().cue_tag.to_string();
    let is_variant = |known: &String| tags::matches(known, &tag);
    if effect.bind().surface_set.is_none() || !known.iter().any(is_variant) {
        cue::find_in(&library, effect, &tag, "");
    }
}
