//! What a landed hit does beyond its damage.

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
use crate::runtime::{driver, states};
use crate::{report, script};

pub fn shut_down() {
    cue::clear();
    hit_stop::clear();
}

/// Runs the effects of `config` whose conditions the hit meets. Runs game code.
pub fn run(
    config: &Gd<DamageConfig>,
    hit: &Gd<MeleeHit>,
    info: &Gd<MeleeDamageInfo>,
    result: &Gd<MeleeDamageResult>,
    trace: Option<InstanceId>,
) {
    driver::ensure_installed();
    let (target, collider) = { (hit.bind().target, hit.bind().collider) };
    let outcome = Outcome {
        kind: hit.bind().hit_kind(),
        damage_applied: result.bind().damage_applied,
        result_tags: to_strings(&result.bind().result_tags),
        target_tags: target.get().map(|target| states::tags_of(&target, None)).unwrap_or_default(),
    };
    let struck = if target.id().is_some() { target } else { collider };
    let sides =
        [(HitEffect::SIDE_ATTACKER, info.bind().instigator), (HitEffect::SIDE_TARGET, struck)];
    let slots = config.bind().hit_effects.shared();
    for effect in report::filled_slots::<_, HitEffect>(config, "hit_effects", "a HitEffect", &slots)
    {
        let mut conditions = HitEffect::conditions(&effect);
        conditions.on_scenery |= HitEffect::effect_kind(&effect) == EffectKind::Impulse
            && collider.get().is_some_and(|body| impulse::is_loose(&body));
        if !conditions.are_met(&outcome) {
            continue;
        }
        for (side, affected) in
            sides.into_iter().filter(|(side, _)| HitEffect::reaches(&effect, *side))
        {
            let context = Gd::from_object(MeleeEffectContext::new(
                &effect, side, affected, hit, info, result,
            ));
            apply(&effect, &context, trace);
        }
    }
}

fn apply(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>, trace: Option<InstanceId>) {
    cue::resolve(effect, context);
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
            let (tags, seconds) =
                { (to_strings(&effect.bind().status_tags), effect.bind().status_duration) };
            states::apply_status(
                &affected,
                tags,
                report::amount(effect, "status_duration", seconds, 0.0),
            );
        }
        (EffectKind::HitStop, Some(affected)) => {
            let seconds = effect.bind().hit_stop_duration;
            hit_stop::freeze(&affected, report::amount(effect, "hit_stop_duration", seconds, 0.0));
        }
        (EffectKind::Custom, _) if !effect.has_method(&name("_apply")) => {
            report::fault(
                effect,
                "is of the custom kind but has no script, so it does nothing. Extend HitEffect \
                 and define `_apply(context)`, or pick another `kind`.",
            );
        }
        _ => {}
    }
}
