mod sharing;

use godot::classes::notify::ObjectNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use melee_core::rules::Conditions;

use super::{MeleeCueLibrary, MeleeEffectContext, MeleeSurfaceSet};
use crate::convert::to_strings;
use crate::names::name;
use crate::net::Listing;
use crate::{effects, report, script};

pub use sharing::Audience;

#[derive(Clone, Copy, PartialEq)]
pub enum EffectKind {
    Cue,
    Impulse,
    Status,
    HitStop,
    Custom,
}

impl EffectKind {
    /// By their numbers.
    pub const ALL: [Self; 5] =
        [Self::Cue, Self::Impulse, Self::Status, Self::HitStop, Self::Custom];
}

/// When an effect runs, and on whom.
pub struct Plan {
    pub kind: EffectKind,
    pub sides: i32,
    pub conditions: Conditions,
    pub surfaces: Option<Gd<MeleeSurfaceSet>>,
}

/// One thing that a landed hit does beyond its damage. List it in [member DamageConfig.hit_effects].
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct HitEffect {
    /// What it does.
    #[export(enum = (Cue = 0, Impulse = 1, Status = 2, HitStop = 3, Custom = 4))]
    #[var(set)]
    kind: i32,

    /// Whom it reaches. It runs once for each.
    #[export(flags = (Attacker = 1, Target = 2))]
    #[init(val = Self::SIDE_TARGET)]
    affected_sides: i32,

    /// The cue to play, such as `impact`.
    #[export]
    pub cue_tag: GString,

    /// Where the cue is looked up. If unset, only [signal applied] is emitted.
    #[export]
    pub cue_library: Option<Gd<MeleeCueLibrary>>,

    /// Names the struck surface, so that `impact.stone` plays in place of `impact` if the library has it.
    #[export]
    pub surface_set: Option<Gd<MeleeSurfaceSet>>,

    /// Given to the struck body or ragdoll bone, at the point of contact.
    #[export(range = (0.0, 100.0, or_greater, suffix = "N·s"))]
    pub hit_bone_force: f64,

    /// Given to the whole body or ragdoll. A [CharacterBody3D] is handed it as knockback.
    #[export(range = (0.0, 100.0, or_greater, suffix = "N·s"))]
    #[init(val = 5.0)]
    pub hit_overall_force: f64,

    /// Sends the struck body tumbling away from the blow.
    #[export(range = (0.0, 100.0, or_greater, suffix = "N·m·s"))]
    pub hit_rotational_force: f64,

    /// The state tags to give.
    #[export]
    pub status_tags: PackedStringArray,

    /// How long they last, in game time. Applying them again extends them.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    pub status_duration: f64,

    /// How long the character's animation stands still, in real time.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.08)]
    pub hit_stop_duration: f64,

    /// Whether it runs on live targets.
    #[export_group(name = "Conditions")]
    #[export]
    #[init(val = true)]
    run_on_damageable_hits: bool,

    /// Whether it runs on targets that take nothing, such as corpses.
    #[export]
    run_on_inert_hits: bool,

    /// Whether it runs on the level. An impulse reaches a loose [RigidBody3D] either way.
    #[export]
    run_on_scenery_hits: bool,

    /// It is skipped if the result has any of these.
    #[export]
    suppress_on_result_tags: PackedStringArray,

    /// If any are listed, the result must have one.
    #[export]
    require_any_result_tags: PackedStringArray,

    /// It is skipped if the target holds any of these state tags.
    #[export]
    suppress_on_target_tags: PackedStringArray,

    /// If any are listed, the target must hold one.
    #[export]
    require_any_target_tags: PackedStringArray,

    /// Whether it waits for health to come off.
    #[export]
    require_damage_applied: bool,

    /// Which machines run it in a multiplayer game.
    #[export_group(name = "Multiplayer")]
    #[export(enum = (ByKind = 0, ServerOnly = 1, Everyone = 2))]
    runs_on: i32,

    listing: Listing,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for HitEffect {
    fn on_notification(&mut self, what: ObjectNotification) {
        self.listing.notice(what, &self.base);
    }

    /// The inspector shows only this kind's fields. All are still saved.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let kind = match property.property_name.to_string().as_str() {
            "cue_tag" | "cue_library" | "surface_set" => Self::KIND_CUE,
            "hit_bone_force" | "hit_overall_force" | "hit_rotational_force" => Self::KIND_IMPULSE,
            "status_tags" | "status_duration" => Self::KIND_STATUS,
            "hit_stop_duration" => Self::KIND_HIT_STOP,
            _ => self.kind,
        };
        if kind != self.kind {
            super::without_usage(property, PropertyUsageFlags::EDITOR);
        }
        crate::editor::hints::for_effect(self, property);
    }
}

#[godot_api]
#[allow(
    dead_code,
    reason = "the virtual methods declare the hooks to the editor, and are called by name"
)]
impl HitEffect {
    /// Plays a scene, a sound or both at the impact.
    #[constant]
    const KIND_CUE: i32 = 0;
    /// Shoves what was struck, along the blow.
    #[constant]
    const KIND_IMPULSE: i32 = 1;
    /// Gives state tags for a time.
    #[constant]
    const KIND_STATUS: i32 = 2;
    /// Holds a character's animation still, while the world goes on.
    #[constant]
    const KIND_HIT_STOP: i32 = 3;
    /// Whatever your script's [method _apply] does.
    #[constant]
    const KIND_CUSTOM: i32 = 4;

    /// The character that swung.
    #[constant]
    pub const SIDE_ATTACKER: i32 = 1;
    /// The one that was struck.
    #[constant]
    pub const SIDE_TARGET: i32 = 2;

    /// Cues and hit-stops run on every machine, and impulses and statuses on the server. A script's
    /// own work runs on the server and on the machine that predicts the attacker.
    #[constant]
    const RUNS_ON_BY_KIND: i32 = 0;
    /// No client runs it.
    #[constant]
    const RUNS_ON_SERVER_ONLY: i32 = 1;
    /// Every machine runs it.
    #[constant]
    const RUNS_ON_EVERYONE: i32 = 2;

    /// It ran on one side of a hit.
    #[signal]
    fn applied(context: Gd<MeleeEffectContext>);

    /// Override to do the effect's work yourself. Its sides and conditions still hold.
    #[func(virtual, gd_self)]
    fn apply(this: Gd<Self>, context: Gd<MeleeEffectContext>) {
        Self::default_apply(this, context);
    }

    /// Does the work of its [member kind].
    #[func(gd_self)]
    fn default_apply(this: Gd<Self>, context: Gd<MeleeEffectContext>) {
        effects::apply_builtin(&this, &context);
    }

    /// Override to say whether a player who predicts hits runs it at contact, before the server has
    /// answered. Return a [bool], decided by the effect's own settings. Return false for work that
    /// only the server may do.
    #[func(virtual, gd_self)]
    fn can_play_ahead(this: Gd<Self>) -> Variant {
        Self::default_can_play_ahead(this).to_variant()
    }

    /// False for an impulse, a status, and an effect whose conditions wait for the target's answer.
    #[func(gd_self)]
    fn default_can_play_ahead(this: Gd<Self>) -> bool {
        !Self::changes_the_game(&this) && !Self::waits_for_answer(&this)
    }

    #[func]
    fn set_kind(&mut self, kind: i32) {
        self.kind = kind;
        self.base_mut().notify_property_list_changed();
    }
}

impl HitEffect {
    pub fn effect_kind(this: &Gd<Self>) -> EffectKind {
        let kind = this.bind().kind;
        report::choice(this, "kind", kind, &EffectKind::ALL)
    }

    pub fn plan(this: &Gd<Self>) -> Plan {
        let effect = this.bind();
        let kind = report::choice(this, "kind", effect.kind, &EffectKind::ALL);
        let mut sides = effect.affected_sides;
        if kind == EffectKind::Impulse && sides & Self::SIDE_ATTACKER != 0 {
            sides &= !Self::SIDE_ATTACKER;
            report::fault(
                this,
                "is an impulse with the attacker among its `affected_sides`, but an impulse \
                 reaches only what was struck. Untick Attacker.",
            );
        }
        let tags = |property: &str, tags: &PackedStringArray| {
            report::blank_slots(this, property, tags);
            to_strings(tags)
        };
        let conditions = Conditions {
            on_damageable: effect.run_on_damageable_hits,
            on_inert: effect.run_on_inert_hits,
            on_scenery: effect.run_on_scenery_hits,
            suppress_on_result_tags: tags(
                "suppress_on_result_tags",
                &effect.suppress_on_result_tags,
            ),
            require_any_result_tags: tags(
                "require_any_result_tags",
                &effect.require_any_result_tags,
            ),
            suppress_on_target_tags: tags(
                "suppress_on_target_tags",
                &effect.suppress_on_target_tags,
            ),
            require_any_target_tags: tags(
                "require_any_target_tags",
                &effect.require_any_target_tags,
            ),
            require_damage_applied: effect.require_damage_applied,
        };
        Plan { kind, sides, conditions, surfaces: effect.surface_set.clone() }
    }

    /// Runs game code.
    pub fn ask_to_apply(this: &Gd<Self>, context: &Gd<MeleeEffectContext>) {
        match this.has_method(&name("_apply")) {
            true => drop(script::call(
                this,
                &name("_apply"),
                &[context.to_variant()],
                "(context: MeleeEffectContext)",
            )),
            false => Self::default_apply(this.clone(), context.clone()),
        }
    }
}
