//! What a landed hit does beyond its damage.

mod check;
pub mod cue;
pub mod hit_stop;
mod impulse;

use godot::prelude::*;
use melee_core::rules::Outcome;

use crate::classes::{
    DamageConfig, EffectKind, HitEffect, MeleeDamageInfo, MeleeDamageResult, MeleeEffectContext,
    MeleeHit,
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
    let (target, collider) = { (hit.bind().target, hit.bind().collider) };
    let outcome = Outcome {
        kind: hit.bind().hit_kind(),
        damage_applied: result.bind().damage_applied,
        result_tags: to_strings(&result.bind().result_tags),
        target_tags: target.get().map(|target| states::tags_of(&target, None)).unwrap_or_default(),
    };
    let mut dispatch = Dispatch::new(route, landing);
    for effect in effects_of(config) {
        let mut conditions = HitEffect::conditions(&effect);
        conditions.on_scenery |= HitEffect::effect_kind(&effect) == EffectKind::Impulse
            && collider.get().is_some_and(|body| impulse::is_loose(&body));
        // An effect that asks for damage and still chooses to play ahead takes it on trust.
        conditions.require_damage_applied &= !predicted;
        if !conditions.are_met(&outcome) || (predicted && !HitEffect::plays_ahead(&effect)) {
            continue;
        }
        let sides = [HitEffect::SIDE_ATTACKER, HitEffect::SIDE_TARGET];
        for side in sides.into_iter().filter(|side| HitEffect::reaches(&effect, *side)) {
            let mut context = MeleeEffectContext::new(&effect, side, landing);
            context.predicted = predicted;
            let context = Gd::from_object(context);
            cue::find_surface(&effect, &context);
            cue::resolve(&effect, &context);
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
    let affected: Link<Node> = context.bind().affected;
    match (HitEffect::effect_kind(effect), affected.get()) {
        (EffectKind::Cue, _) => cue::play(effect, context),
        (EffectKind::Impulse, Some(affected)) => impulse::shove(effect, context, &affected),
        (EffectKind::Status, Some(affected)) => {
            let tags = to_strings(&effect.bind().status_tags);
            states::apply_status(&affected, tags, status_seconds(effect));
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
    let slots = config.bind().hit_effects.shared();
    report::filled_slots(config, "hit_effects", "a HitEffect", &slots)
}

fn status_seconds(effect: &Gd<HitEffect>) -> f64 {
    let seconds = effect.bind().status_duration;
    report::amount(effect, "status_duration", seconds, 0.0)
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
