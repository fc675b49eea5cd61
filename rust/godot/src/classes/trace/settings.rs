//! A trace's settings as the runtime uses them, each checked as it is read.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::motion::Fineness;
use melee_core::rules::{Limits, Sorting, TeamFilter};
use melee_core::trace::{Filter, SwingRules};

use super::MeleeTrace;
use crate::classes::{DamageConfig, MeleeTraceFilter};
use crate::report;
use crate::runtime::{self, Application, Fighter, roster};
use crate::scene::Receivers;

const MAX_SUB_STEPS: i32 = 1024;

impl MeleeTrace {
    /// Its live state, for a script's call to `method`.
    pub(super) fn fighter(this: &Gd<Self>, method: &str) -> Option<Rc<Fighter>> {
        runtime::on_main_thread(this, method).then(|| roster::fighter(this.instance_id()))?
    }

    /// As [`Self::fighter`], for a call that is a mistake if there is none.
    pub(super) fn needed_fighter(this: &Gd<Self>, method: &str) -> Option<Rc<Fighter>> {
        if runtime::on_main_thread(this, method) && !this.is_inside_tree() {
            report::fault(
                this,
                format_args!(
                    "`{method}` was called outside the scene tree, so it did nothing. Call it after `add_child`."
                ),
            );
        }
        Self::fighter(this, method)
    }

    pub fn usable_wielder(this: &Gd<Self>) -> Option<Gd<Node3D>> {
        let wielder = this.bind().get_wielder().get();
        if wielder.is_none() && this.bind().wielder.id().is_none() {
            report::fault(
                this,
                "has no Node3D above it to be its wielder, so it hits nothing. Move it under the character, or set `wielder`.",
            );
        }
        wielder.filter(|wielder| wielder.is_inside_tree())
    }

    pub fn filter(this: &Gd<Self>) -> Filter {
        let filter = this.bind().trace_filter.clone();
        filter.map_or_else(Filter::default, |filter| {
            MeleeTraceFilter::checked(&filter, &this.clone().upcast())
        })
    }

    pub fn usable_teleport_speed(this: &Gd<Self>) -> f64 {
        let speed = this.bind().teleport_speed;
        report::amount(this, "teleport_speed", speed, Self::TELEPORT_SPEED)
    }

    pub fn usable_base_damage(this: &Gd<Self>) -> f64 {
        let damage = this.bind().base_damage;
        report::amount(this, "base_damage", damage, 0.0)
    }

    pub fn fineness(this: &Gd<Self>) -> Fineness {
        let (distance, asked, default) =
            { (this.bind().sub_step_distance, this.bind().max_sub_steps, Fineness::default()) };
        let steps =
            if asked < 1 { default.max_sub_steps } else { asked.min(MAX_SUB_STEPS) as usize };
        if steps as i32 != asked {
            report::fault(
                this,
                format_args!(
                    "`max_sub_steps` is {asked}, so {steps} is used. Set it from 1 to {MAX_SUB_STEPS}."
                ),
            );
        }
        Fineness {
            sub_step_distance: report::amount(
                this,
                "sub_step_distance",
                distance,
                default.sub_step_distance,
            ),
            max_sub_steps: steps,
        }
    }

    pub fn swing_rules(this: &Gd<Self>, config: Option<&Gd<DamageConfig>>) -> SwingRules {
        use TeamFilter::{EnemiesOnly, FriendliesOnly, NeutralOnly};
        let (interval, max_targets, teams) = {
            (
                this.bind().hit_reset_interval,
                this.bind().max_targets_per_swing,
                this.bind().team_filter,
            )
        };
        let lists = {
            let trace = this.bind();
            [
                ("pass_through_tags", &trace.pass_through_tags),
                ("skip_record_tags", &trace.skip_record_tags),
                ("sense_groups", &trace.sense_groups),
                ("base_damage_tags", &trace.base_damage_tags),
            ]
            .map(|(property, names)| (property, names.clone()))
        };
        lists.iter().for_each(|(property, names)| report::blank_slots(this, property, names));
        let own = Limits {
            interval: report::amount(this, "hit_reset_interval", interval, 0.0),
            max_targets: report::amount(this, "max_targets_per_swing", max_targets.into(), 0.0)
                as u32,
            scenery_counts: this.bind().scenery_counts_toward_swing_limit,
        };
        SwingRules {
            limits: config.map_or(own, |config| DamageConfig::limits(config, own)),
            team_filter: report::choice(
                this,
                "team_filter",
                teams,
                &[TeamFilter::None, EnemiesOnly, FriendliesOnly, NeutralOnly],
            ),
            stop_on_scenery: this.bind().stop_on_scenery,
            floor_stops_swing: this.bind().floor_stops_swing,
        }
    }

    pub fn application(this: &Gd<Self>) -> Application {
        let (chosen, must_answer) =
            { (this.bind().damage_application, this.bind().require_damageable_target) };
        let interface = if must_answer { Application::AnswerOnly } else { Application::Interface };
        report::choice(
            this,
            "damage_application",
            chosen,
            &[interface, Application::Point, Application::None],
        )
    }

    pub fn receivers(&self) -> Receivers {
        Receivers::new(self.damage_method.clone())
    }

    pub(super) fn sorting(&self) -> Sorting {
        Sorting {
            respect_can_be_damaged: self.respect_can_be_damaged,
            require_damageable_target: self.require_damageable_target,
        }
    }
}
