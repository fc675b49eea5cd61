//! What a landed hit does beyond its damage.

mod check;
pub mod cue;
pub mod hit_stop;
mod impulse;

use godot::prelude::*;
use melee_core::rules::Outcome;

use crate::classes::{
    DamageConfig, EffectKind, HitEffect, MeleeDamageInfo, MeleeDamageResult, MeleeEffectContext,
    MeleeHit, MeleeSurfaceSet, Plan,
};
use crate::convert::to_strings;
use crate::ids::Link;
use crate::names::name;
use crate::net::{Dispatch, Route};
use crate::runtime::{driver, states};
use crate::{report, script};

pub use check::check;

pub fn shut_down() {
    cue::clear();
    hit_stop::clear();
}

/// A hit whose damage has been settled.
pub struct Landing {
    pub hit: Gd<MeleeHit>,
    pub info: Gd<MeleeDamageInfo>,
    pub result: Gd<MeleeDamageResult>,
    pub trace: Option<InstanceId>,
}

/// What the server said of an effect. It counts for more than this machine's copy, which a script
/// on the server may have changed.
pub struct Sent {
    pub cue_tag: String,
    /// Of a hit-stop.
    pub seconds: f64,
    /// Shows where a cue belongs if this machine has neither character.
    pub stage: Link<Node>,
}

/// Runs the effects of `config` whose conditions the hit meets. Runs game code.
pub fn run(config: &Gd<DamageConfig>, landing: &Landing, route: &Route) {
    driver::ensure_installed();
    let (Landing { hit, result, .. }, predicted) = (landing, route.is_predicted());
    let (outcome, collider) = {
        let (hit, result) = (hit.bind(), result.bind());
        let outcome = Outcome {
            kind: hit.hit_kind(),
            damage_applied: result.damage_applied,
            result_tags: to_strings(&result.result_tags),
            target_tags: hit.target.get().map_or_default(|target| states::tags_of(&target, None)),
        };
        (outcome, hit.collider)
    };
    let mut dispatch = Dispatch::new(route, landing);
    for effect in effects_of(config) {
        let Plan { kind, sides, mut conditions, surfaces } = HitEffect::plan(&effect);
        conditions.on_scenery |= kind == EffectKind::Impulse
            && collider.get().is_some_and(|body| impulse::is_loose(&body));
        // An effect that asks for damage and still chooses to play ahead takes it on trust.
        conditions.require_damage_applied &= !predicted;
        if !conditions.are_met(&outcome) || (predicted && !HitEffect::plays_ahead(&effect)) {
            continue;
        }
        let both = [HitEffect::SIDE_ATTACKER, HitEffect::SIDE_TARGET];
        for side in both.into_iter().filter(|side| sides & side != 0) {
            let mut context = MeleeEffectContext::new(&effect, side, landing);
            context.predicted = predicted;
            if let Some(surfaces) = &surfaces
                && let Some(collider) = context.collider()
            {
                context.surface = MeleeSurfaceSet::surface_of(surfaces, &collider);
            }
            if kind == EffectKind::Cue {
                cue::resolve(&effect, &mut context);
            }
            let context = Gd::from_object(context);
            if dispatch.admit(&effect, &context) {
                apply(&effect, &context, landing.trace);
            }
        }
    }
    dispatch.finish();
}

/// Runs game code.
pub fn apply(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>, trace: Option<InstanceId>) {
    HitEffect::ask_to_apply(effect, context);
    let arguments = [context.to_variant()];
    script::emit(effect.instance_id(), &name("applied"), &arguments);
    trace.inspect(|&trace| script::emit(trace, &name("effect_applied"), &arguments));
}

/// The work of the effect's own kind. Runs game code.
pub fn apply_builtin(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) {
    let kind = HitEffect::effect_kind(effect);
    let affected = (kind != EffectKind::Cue).then(|| context.bind().affected.get()).flatten();
    match (kind, affected) {
        (EffectKind::Cue, _) => cue::play(effect, context),
        (EffectKind::Impulse, Some(affected)) => impulse::shove(effect, context, &affected),
        (EffectKind::Status, Some(affected)) => {
            let (tags, seconds) = status_of(effect);
            states::apply_status(&affected, tags, seconds);
        }
        (EffectKind::HitStop, Some(affected)) => {
            let sent = context.bind().sent.as_ref().map(|sent| sent.seconds);
            hit_stop::freeze(&affected, hit_stop_seconds(effect, sent));
        }
        (EffectKind::Custom, _) => check_script(effect),
        _ => {}
    }
}

fn effects_of(config: &Gd<DamageConfig>) -> Vec<Gd<HitEffect>> {
    let slots = DamageConfig::effect_slots(config);
    report::filled_slots(config, "hit_effects", "a HitEffect", &slots)
}

/// Its tags, and how long they last.
fn status_of(effect: &Gd<HitEffect>) -> (Vec<String>, f64) {
    let status = effect.bind();
    let seconds = report::amount(effect, "status_duration", status.status_duration, 0.0);
    (to_strings(&status.status_tags), seconds)
}

fn hit_stop_seconds(effect: &Gd<HitEffect>, sent: Option<f64>) -> f64 {
    let seconds = sent.unwrap_or_else(|| effect.bind().hit_stop_duration);
    report::amount(effect, "hit_stop_duration", seconds, 0.0)
}

fn check_script(effect: &Gd<HitEffect>) {
    if !effect.has_method(&name("_apply")) {
        report::fault(
            effect,
            "is of the custom kind but has no script, so it does nothing. Extend HitEffect and \
             define `_apply(context)`, or pick another `kind`.",
        );
    }
}
