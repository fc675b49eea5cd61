//! Calls a trace's hooks, and so runs game code. None, or false, is a hook that is not defined or
//! gave no usable answer.

use godot::prelude::*;
use melee_core::rules::{ContactClass, HitKind};

use super::MeleeTrace;
use crate::classes::{MeleeDamageInfo, MeleeDamageResult, MeleeHit};
use crate::{report, script};

const CLASSES: [ContactClass; 3] = [ContactClass::Body, ContactClass::Sensor, ContactClass::Drop];

impl MeleeTrace {
    pub fn ask_whether_to_detect(this: &Gd<Self>) -> Option<bool> {
        script::ask(this, "_should_detect_hits", &[], "() -> bool", "a bool")
    }

    pub fn ask_for_contact_class(this: &Gd<Self>, hit: &Gd<MeleeHit>) -> Option<ContactClass> {
        Self::ask_for_choice(
            this,
            "_classify_contact",
            hit,
            &CLASSES,
            "one of MeleeTrace's CONTACT_ constants",
        )
    }

    pub fn ask_for_hit_kind(this: &Gd<Self>, hit: &Gd<MeleeHit>) -> Option<HitKind> {
        Self::ask_for_choice(
            this,
            "_classify_hit",
            hit,
            &MeleeHit::KINDS,
            "one of MeleeHit's KIND_ constants",
        )
    }

    pub fn ask_for_damage_info(this: &Gd<Self>, hit: &Gd<MeleeHit>) -> Option<Gd<MeleeDamageInfo>> {
        let signature = "(hit: MeleeHit) -> MeleeDamageInfo";
        let mut info: Gd<MeleeDamageInfo> = script::ask(
            this,
            "_build_damage_info",
            &[hit.to_variant()],
            signature,
            "a MeleeDamageInfo",
        )?;
        let damage = info.bind().damage;
        info.bind_mut().damage =
            report::amount(this, "_build_damage_info(hit).damage", damage, 0.0);
        Some(info)
    }

    pub fn ask_to_handle_result(
        this: &Gd<Self>,
        hit: &Gd<MeleeHit>,
        result: &Gd<MeleeDamageResult>,
    ) -> bool {
        let signature = "(hit: MeleeHit, result: MeleeDamageResult)";
        script::ask::<_, Variant>(
            this,
            "_handle_damage_result",
            &[hit.to_variant(), result.to_variant()],
            signature,
            "",
        )
        .is_some()
    }

    fn ask_for_choice<T: Copy>(
        this: &Gd<Self>,
        hook: &'static str,
        hit: &Gd<MeleeHit>,
        choices: &[T],
        wanted: &str,
    ) -> Option<T> {
        let number: i64 =
            script::ask(this, hook, &[hit.to_variant()], "(hit: MeleeHit) -> int", wanted)?;
        let choice = usize::try_from(number).ok().and_then(|index| choices.get(index).copied());
        if choice.is_none() {
            report::fault(
                this,
                format_args!(
                    "`{hook}` returned {number}, so its answer is ignored. Make it return {wanted}."
                ),
            );
        }
        choice
    }
}
