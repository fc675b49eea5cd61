//! A trace's settings as the runtime uses them, each checked as it is read.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::motion::Fineness;
use melee_core::rules::{Limits, Sorting, TeamFilter};
use melee_core::trace::{Filter, SwingRules};

use super::MeleeTrace;
use crate::classes::{HeldConfig, MeleeTraceFilter};
use crate::ids::Link;
use crate::runtime::{self, Application, Fighter, Settings, roster};
use crate::scene::{self, Receivers};
use crate::{direct, report};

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
                    "`{method}` was called outside the scene tree, so it did nothing. Call it \
                     after `add_child`."
                ),
            );
        }
        Self::fighter(this, method)
    }

    pub fn get_wielder(&self) -> Link<Node3D> {
        match self.wielder.id() {
            Some(_) => self.wielder,
            None => Link::to(scene::wielder_above(&self.base()).as_ref()),
        }
    }

    pub fn usable_wielder(this: &Gd<Self>) -> Option<Gd<Node3D>> {
        let wielder = this.bind().get_wielder().get();
        if wielder.is_none() && this.bind().wielder.id().is_none() {
            report::fault(
                this,
                "has no Node3D above it to be its wielder, so it hits nothing. Move it under the \
                 character, or set `wielder`.",
            );
        }
        wielder.filter(|wielder| wielder.is_inside_tree())
    }

    pub fn settings(this: &Gd<Self>) -> Settings {
        use TeamFilter::{EnemiesOnly, FriendliesOnly, NeutralOnly};
        let trace = this.bind();
        let amount = |property, value, fallback| report::amount(this, property, value, fallback);
        let names = |property, names: &PackedStringArray| {
            report::blank_slots(this, property, names);
            names.clone()
        };
        let interface = if trace.require_damageable_target.0 {
            Application::AnswerOnly
        } else {
            Application::Interface
        };
        let limits = Limits {
            interval: amount("hit_reset_interval", trace.hit_reset_interval.0, 0.0),
            max_targets: amount("max_targets_per_swing", trace.max_targets_per_swing.0.into(), 0.0)
                as u32,
            scenery_counts: trace.scenery_counts_toward_swing_limit.0,
        };
        let team_filter = report::choice(
            this,
            "team_filter",
            trace.team_filter.0,
            &[TeamFilter::None, EnemiesOnly, FriendliesOnly, NeutralOnly],
        );
        Settings {
            rules: SwingRules {
                limits,
                team_filter,
                stop_on_scenery: trace.stop_on_scenery.0,
                floor_stops_swing: trace.floor_stops_swing.0,
            },
            default_config: trace.default_damage_config.0.clone().map(HeldConfig::new),
            base_damage: amount("base_damage", trace.base_damage.0, 0.0),
            base_damage_tags: names("base_damage_tags", &trace.base_damage_tags.0),
            application: report::choice(
                this,
                "damage_application",
                trace.damage_application.0,
                &[interface, Application::Point, Application::None],
            ),
            receivers: Receivers::new(trace.damage_method.0.clone()),
            sorting: Sorting {
                respect_can_be_damaged: trace.respect_can_be_damaged.0,
                require_damageable_target: trace.require_damageable_target.0,
            },
            pass_through_tags: names("pass_through_tags", &trace.pass_through_tags.0),
            skip_record_tags: names("skip_record_tags", &trace.skip_record_tags.0),
            sense_groups: names("sense_groups", &trace.sense_groups.0),
            ignored: trace.ignored.clone(),
            filter: trace.trace_filter.as_ref().map_or_else(Filter::default, |filter| {
                MeleeTraceFilter::checked(filter, &this.clone().upcast())
            }),
            fineness: trace.fineness(this),
            teleport_speed: amount("teleport_speed", trace.teleport_speed, Self::TELEPORT_SPEED),
            watch: trace.wanted(this),
            scripted: Self::is_scripted(this),
        }
    }

    pub fn is_scripted(this: &Gd<Self>) -> bool {
        direct::get_script(this).booleanize()
    }

    fn fineness(&self, this: &Gd<Self>) -> Fineness {
        let (asked, default) = (self.max_sub_steps, Fineness::default());
        let steps =
            if asked < 1 { default.max_sub_steps } else { asked.min(MAX_SUB_STEPS) as usize };
        if steps as i32 != asked {
            report::fault(
                this,
                format_args!(
                    "`max_sub_steps` is {asked}, so {steps} is used. Set it from 1 to \
                     {MAX_SUB_STEPS}."
                ),
            );
        }
        let distance = report::amount(
            this,
            "sub_step_distance",
            self.sub_step_distance,
            default.sub_step_distance,
        );
        Fineness { sub_step_distance: distance, max_sub_steps: steps }
    }
}
