//! Which machines run an effect, and how they know it for the same one.

use godot::prelude::*;

use super::{EffectKind, HitEffect};
use crate::classes::MeleeCueLibrary;
use crate::convert::to_strings;
use crate::names::name;
use crate::{net, report, script};

/// Who runs an effect besides the server.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    NoOne,
    /// The attacker's player, if that machine predicts.
    Player,
    Everyone,
}

impl HitEffect {
    /// Runs game code.
    pub fn audience(this: &Gd<Self>) -> Audience {
        Self::chosen_audience(this).unwrap_or_else(|| {
            match Self::ask_to_play_ahead(this).unwrap_or_else(|| !Self::changes_the_game(this)) {
                true => Audience::Player,
                false => Audience::NoOne,
            }
        })
    }

    /// Runs game code.
    pub fn plays_ahead(this: &Gd<Self>) -> bool {
        Self::chosen_audience(this) != Some(Audience::NoOne)
            && Self::ask_to_play_ahead(this)
                .unwrap_or_else(|| Self::default_can_play_ahead(this.clone()))
    }

    /// None if its settings leave that to its script.
    fn chosen_audience(this: &Gd<Self>) -> Option<Audience> {
        let (runs_on, untagged) = { (this.bind().runs_on, this.bind().cue_tag.is_empty()) };
        let choices = [None, Some(Audience::NoOne), Some(Audience::Everyone)];
        let is_feedback = match Self::effect_kind(this) {
            // A script's effect is often left at the default kind.
            EffectKind::Cue => !(untagged && this.has_method(&name("_apply"))),
            kind => kind == EffectKind::HitStop,
        };
        report::choice(this, "runs_on", runs_on, &choices)
            .or(is_feedback.then_some(Audience::Everyone))
    }

    fn ask_to_play_ahead(this: &Gd<Self>) -> Option<bool> {
        script::ask(this, "_can_play_ahead", &[], "() -> bool", "a bool")
    }

    pub(super) fn changes_the_game(this: &Gd<Self>) -> bool {
        matches!(Self::effect_kind(this), EffectKind::Impulse | EffectKind::Status)
    }

    pub(super) fn waits_for_answer(this: &Gd<Self>) -> bool {
        let conditions = Self::plan(this).conditions;
        let tags = [conditions.suppress_on_result_tags, conditions.require_any_result_tags];
        conditions.require_damage_applied || tags.iter().flatten().any(|tag| !tag.trim().is_empty())
    }

    /// Its settings, as text that is the same on every machine. Whatever a message carries itself,
    /// such as a hit-stop's length, is left out.
    pub fn summary(this: &Gd<Self>) -> String {
        let effect = this.bind();
        let cues = effect.cue_library.iter().flat_map(|it| MeleeCueLibrary::tagged(it).0);
        let cues = cues.map(|cue| {
            let cue = cue.bind();
            let paths = [
                cue.scene.as_ref().map(|scene| scene.get_path()),
                cue.sound.as_ref().map(|sound| sound.get_path()),
            ];
            let [scene, sound] = paths.map(|path| net::file_of(&path.unwrap_or_default()));
            format!("{} {scene} {sound}", cue.tag)
        });
        let tags = [
            &effect.status_tags,
            &effect.suppress_on_result_tags,
            &effect.require_any_result_tags,
            &effect.suppress_on_target_tags,
            &effect.require_any_target_tags,
        ];
        let switches = [
            effect.run_on_damageable_hits,
            effect.run_on_inert_hits,
            effect.run_on_scenery_hits,
            effect.require_damage_applied,
        ];
        let numbers = [
            f64::from(effect.kind),
            f64::from(effect.affected_sides),
            effect.hit_bone_force,
            effect.hit_overall_force,
            effect.hit_rotational_force,
            effect.status_duration,
        ];
        let parts = [effect.cue_tag.to_string()].into_iter().chain(cues);
        let parts = parts.chain(tags.map(|tags| to_strings(tags).join(",")));
        let parts = parts.chain(switches.map(|switch| switch.to_string()));
        // An export may store a number with less precision than its source file did.
        parts.chain(numbers.map(|number| (number as f32).to_string())).collect::<Vec<_>>().join("|")
    }

    /// For a cue or hit-stop of the server's that this machine has not loaded.
    pub fn stand_in(
        kind: EffectKind,
        cue_tag: &str,
        library: Option<Gd<MeleeCueLibrary>>,
        seconds: f64,
    ) -> Gd<Self> {
        let mut made = Self::new_gd();
        {
            let mut effect = made.bind_mut();
            (effect.kind, effect.hit_stop_duration) = (kind as i32, seconds);
            (effect.cue_tag, effect.cue_library) = (cue_tag.into(), library);
        }
        made
    }
}
