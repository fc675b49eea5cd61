//! A trace's settings at one instant, checked.
//!
//! A trace is read whole, and again only once a setting has changed. Every property read here must
//! therefore be `Watched`, or have a setter that calls `settings_changed`.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::motion::Fineness;
use melee_core::rules::{ContactClass, ContactFacts, HitKind, Sorting, tags};
use melee_core::trace::{Filter, SwingRules};

use super::{Application, damage, states, watch};
use crate::classes::{HeldConfig, MeleeDamageResult};
use crate::convert::to_strings;
use crate::scene::{Receivers, Role};

pub struct Settings {
    /// Before any config has overridden them.
    pub rules: SwingRules,
    pub default_config: Option<Rc<HeldConfig>>,
    pub base_damage: f64,
    pub base_damage_tags: PackedStringArray,
    pub application: Application,
    pub receivers: Receivers,
    pub sorting: Sorting,
    pub pass_through_tags: PackedStringArray,
    pub skip_record_tags: PackedStringArray,
    pub sense_groups: PackedStringArray,
    pub ignored: Vec<InstanceId>,
    pub filter: Filter,
    pub fineness: Fineness,
    pub teleport_speed: f64,
    pub watch: watch::Wanted,
    /// It has a script, which may define hooks.
    pub scripted: bool,
}

impl Settings {
    /// `tick` is when the contact was, or None for now.
    pub fn contact_class(
        &self,
        role: Role,
        target: Option<&Gd<Node>>,
        tick: Option<f64>,
    ) -> ContactClass {
        let intangible = target.is_some_and(|target| self.passes_through(target, tick));
        ContactFacts { intangible, sensor: role.sensor, trigger: role.trigger }.classify()
    }

    pub fn passes_through(&self, target: &Gd<Node>, tick: Option<f64>) -> bool {
        let held = states::tags_of(target, tick);
        !held.is_empty() && tags::any_match(&held, &to_strings(&self.pass_through_tags))
    }

    pub fn hit_kind(&self, collider: Option<&Gd<Node>>, target: Option<&Gd<Node>>) -> HitKind {
        target.map_or(HitKind::Scenery, |target| {
            damage::sort(self.sorting, &self.receivers, [collider.unwrap_or(target), target])
        })
    }

    /// Whether a hit that came to `result` spends the swing.
    pub fn records(&self, result: &Gd<MeleeDamageResult>) -> bool {
        self.skip_record_tags.is_empty()
            || !tags::any_match(
                &to_strings(&result.bind().result_tags),
                &to_strings(&self.skip_record_tags),
            )
    }
}
