use std::rc::Rc;

use godot::builtin::AnyArray;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::math::Vec3;
use melee_core::motion::Placement;
use melee_core::rules::{Limits, bearing};
use melee_core::trace::Wielder;

use super::HitEffect;
use crate::collections::{Slots, Table};
use crate::convert::{to_number, to_vec};
use crate::scene::WielderNode;
use crate::watched::{CONFIGS, Copied, Watched};
use crate::{direct, editor, ids, report};

type Term<T> = Watched<T, CONFIGS>;

/// What one attack does.
///
/// Extend it in a script to carry more, such as poise damage: the target finds it, whole, in
/// [member MeleeDamageInfo.damage_config].
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct DamageConfig {
    /// What it takes off health.
    #[export(range = (0.0, 1000.0, or_greater))]
    #[init(val = Watched(10.0))]
    damage: Term<f64>,

    /// What it takes off other vitals, by name: `{"stance": 10.0}`. A target ignores those that it lacks.
    #[export]
    additional_vital_damage: Term<Table>,

    /// The kind of damage, such as `damage.physical.slashing`, and anything else that a target reacts to.
    #[export]
    damage_tags: Term<PackedStringArray>,

    /// Run in order, after the damage.
    #[export]
    hit_effects: Term<Slots<HitEffect>>,

    /// In place of the trace's [member MeleeTrace.hit_reset_interval]. -1 leaves that as it is.
    #[export_group(name = "Limits")]
    #[export(range = (-1.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = Watched(-1.0))]
    multi_hit_interval: Term<f64>,

    /// In place of the trace's [member MeleeTrace.max_targets_per_swing]. -1 leaves that as it is.
    #[export(range = (-1.0, 10.0, 1.0, or_greater))]
    #[init(val = Watched(-1))]
    max_targets_per_swing_override: Term<i32>,

    /// Whether hits carry [member authored_hit_direction_local] instead of the bearing to the target.
    #[export_group(name = "Direction")]
    #[export]
    #[var(set)]
    use_authored_hit_direction: Term<bool>,

    /// In the wielder's own space. `(0, 1, 0)` launches the target upward.
    #[export]
    #[init(val = Watched(Vector3::FORWARD))]
    authored_hit_direction_local: Term<Vector3>,

    base: Base<Resource>,
}

#[godot_api]
impl IResource for DamageConfig {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "authored_hit_direction_local" {
            super::hide_unless(property, self.use_authored_hit_direction.0);
        }
        editor::hints::for_tags(property);
    }
}

#[godot_api]
impl DamageConfig {
    #[func]
    fn set_use_authored_hit_direction(&mut self, authored: bool) {
        self.use_authored_hit_direction.set(authored);
        super::list_again(self);
    }
}

/// What a swing and its hits need of a config before any script has seen them.
pub struct Terms {
    pub damage: f64,
    /// In the wielder's space.
    pub direction: Option<Vec3>,
    /// The config's own array, which a script may add to.
    effects: AnyArray,
    interval: f64,
    max_targets: i32,
}

impl Terms {
    pub fn has_effects(&self) -> bool {
        !self.effects.is_empty()
    }

    pub fn limits(&self, trace: Limits) -> Limits {
        trace.overridden(self.interval, self.max_targets)
    }
}

/// A config as a trace or a window holds it.
pub struct HeldConfig {
    pub resource: Gd<DamageConfig>,
    terms: Copied<Terms, CONFIGS>,
}

impl HeldConfig {
    pub fn new(resource: Gd<DamageConfig>) -> Rc<Self> {
        Rc::new(Self { resource, terms: Copied::default() })
    }

    pub fn terms(&self) -> Rc<Terms> {
        self.terms.get(|| DamageConfig::terms(&self.resource))
    }
}

impl DamageConfig {
    pub fn terms(this: &Gd<Self>) -> Terms {
        let config = this.bind();
        Terms {
            damage: config.checked_damage(this, |_, _| ()),
            direction: config.local_direction(this),
            effects: config.hit_effects.0.shared(),
            interval: match config.multi_hit_interval.0 {
                interval if interval.is_finite() => interval,
                interval => report::amount(this, "multi_hit_interval", interval, -1.0),
            },
            max_targets: config.max_targets_per_swing_override.0,
        }
    }

    pub fn effect_slots(this: &Gd<Self>) -> AnyArray {
        this.bind().hit_effects.0.shared()
    }

    /// Its damage, vitals and tags, as copies that a hook or target may change.
    pub fn usable_damage(this: &Gd<Self>) -> (f64, VarDictionary, PackedStringArray) {
        let (config, mut vitals) = (this.bind(), VarDictionary::new());
        let damage = config.checked_damage(this, |vital, amount| vitals.set(vital, amount));
        (damage, vitals, config.damage_tags.0.clone())
    }

    fn checked_damage(
        &self,
        this: &Gd<Self>,
        mut add_vital: impl FnMut(&Variant, &Variant),
    ) -> f64 {
        report::blank_slots(this, "damage_tags", &self.damage_tags.0);
        let vitals = Some(&self.additional_vital_damage.0.0).filter(|vitals| !vitals.is_empty());
        for (vital, amount) in vitals.into_iter().flat_map(VarDictionary::iter_shared) {
            match to_number(&amount).filter(|number| number.is_finite() && *number >= 0.0) {
                Some(_) => add_vital(&vital, &amount),
                None => report::fault(
                    this,
                    format_args!(
                        "`additional_vital_damage` has {amount} for \"{vital}\", so that is left \
                         out. Set it to a finite number, 0 or more."
                    ),
                ),
            }
        }
        report::amount(this, "damage", self.damage.0, 0.0)
    }

    /// Its authored direction for an attacker at `pose`, if it has one.
    pub fn authored_direction(this: &Gd<Self>, pose: &Placement) -> Option<Vec3> {
        Some(pose.rotation * this.bind().local_direction(this)?)
    }

    fn local_direction(&self, this: &Gd<Self>) -> Option<Vec3> {
        let local =
            self.use_authored_hit_direction.0.then_some(self.authored_hit_direction_local.0)?;
        let direction = to_vec(local).try_normalize();
        if direction.is_none() {
            report::fault(
                this,
                format_args!(
                    "`authored_hit_direction_local` is {local}, so the bearing to the target is \
                     used. Set it to a direction."
                ),
            );
        }
        direction
    }

    /// The direction of a hit at `point`, on `target` or on scenery.
    pub fn direction(
        authored: Option<Vec3>,
        wielder: &WielderNode,
        target: Option<&Gd<Node>>,
        point: Vec3,
    ) -> Vec3 {
        let pose = wielder.pose();
        let turned = |local: Vec3| Placement::from(&pose).rotation * local;
        let target = target.and_then(ids::cast::<Node3D>).filter(direct::is_inside_tree);
        let toward = |place: Vec3| {
            Some(bearing(pose.translation, place, wielder.up())).filter(|way| *way != Vec3::ZERO)
        };
        let to_target = || toward(to_vec(direct::get_global_transform(&target?).origin));
        authored
            .map(turned)
            .or_else(to_target)
            .or_else(|| toward(point))
            .unwrap_or_else(|| turned(Vec3::NEG_Z))
    }
}
