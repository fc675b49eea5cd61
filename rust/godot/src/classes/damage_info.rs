use godot::prelude::*;
use melee_core::rules::{Quadrant, is_within_arc, tags};

use super::{DamageConfig, MeleeHit};
use crate::collections::Table;
use crate::convert::{to_affine, to_packed, to_strings, to_vec, to_vector};
use crate::ids::{self, Link};

/// A blow, as its target receives it.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct MeleeDamageInfo {
    /// The character that dealt it.
    #[var]
    pub instigator: Link<Node>,

    /// What it was dealt with: the [MeleeSocket], or the [MeleeTrace] for an instant strike.
    #[var]
    causer: Link<Node>,

    /// The contact. It may be null for damage that came from [MeleeDamage].
    #[var]
    pub hit: Option<Gd<MeleeHit>>,

    /// What it takes off health.
    #[var]
    pub damage: f64,

    /// What it takes off other vitals, by name.
    #[var]
    additional_vital_damage: Table,

    /// The config's tags, then the swing's extra ones.
    #[var]
    damage_tags: PackedStringArray,

    /// The config that it came from, if any.
    #[var]
    pub damage_config: Option<Gd<DamageConfig>>,

    /// The way that the blow is travelling.
    #[var]
    pub direction: Vector3,

    /// Yours, for anything else.
    #[var]
    payload: Variant,
}

#[godot_api]
impl MeleeDamageInfo {
    /// From ahead.
    #[constant]
    const QUADRANT_FRONT: i32 = 0;
    /// From behind.
    #[constant]
    const QUADRANT_BACK: i32 = 1;
    /// From the target's left.
    #[constant]
    const QUADRANT_LEFT: i32 = 2;
    /// From the target's right.
    #[constant]
    const QUADRANT_RIGHT: i32 = 3;

    /// The blow that `config` describes, for an arrow or an explosion. See [MeleeDamage].
    #[func]
    fn from_config(
        config: Option<Gd<DamageConfig>>,
        #[opt(default = Link::default())] instigator: Link<Node>,
    ) -> Gd<Self> {
        let attacker = instigator
            .get()
            .as_ref()
            .and_then(ids::cast::<Node3D>)
            .filter(|node| node.is_inside_tree());
        let pose = attacker.map_or(Transform3D::IDENTITY, |node| node.get_global_transform());
        let authored = config.as_ref().and_then(|config| {
            DamageConfig::authored_direction(config, &(&to_affine(pose)).into())
        });
        Gd::from_object(Self {
            instigator,
            direction: authored.map_or(Vector3::ZERO, to_vector),
            ..Self::of(config)
        })
    }

    /// Whether it has `tag` or one under it: `damage.physical` matches `damage.physical.slashing`.
    #[func]
    fn has_damage_tag(&self, tag: GString) -> bool {
        tags::any_match(&to_strings(&self.damage_tags), &[tag.to_string()])
    }

    /// Whether the blow came from within `half_angle_degrees` of `forward`, seen from above. Pass the
    /// way that the target faces: `-global_basis.z` for most nodes, `global_basis.z` for a glTF model.
    #[func]
    fn is_hit_direction_within_arc(&self, forward: Vector3, half_angle_degrees: f64) -> bool {
        is_within_arc(to_vec(self.direction), to_vec(forward), half_angle_degrees.to_radians())
    }

    /// The side that the blow came from, as a `QUADRANT_` constant, for a target that faces `forward`.
    #[func]
    fn get_hit_direction_quadrant(&self, forward: Vector3) -> i32 {
        match Quadrant::of(to_vec(self.direction), to_vec(forward)) {
            Quadrant::Front => Self::QUADRANT_FRONT,
            Quadrant::Back => Self::QUADRANT_BACK,
            Quadrant::Left => Self::QUADRANT_LEFT,
            Quadrant::Right => Self::QUADRANT_RIGHT,
        }
    }
}

impl MeleeDamageInfo {
    fn of(config: Option<Gd<DamageConfig>>) -> Self {
        let (damage, vitals, damage_tags) =
            config.as_ref().map(DamageConfig::usable_damage).unwrap_or_default();
        Self {
            instigator: Link::default(),
            causer: Link::default(),
            hit: None,
            damage,
            additional_vital_damage: Table(vitals),
            damage_tags,
            damage_config: config,
            direction: Vector3::ZERO,
            payload: Variant::nil(),
        }
    }

    pub fn for_hit(object: &Gd<MeleeHit>) -> Gd<Self> {
        let hit = object.bind().clone();
        let mut info = Self::of(hit.damage_config);
        if let Some(swing) = hit.swing.as_ref().map(Gd::bind) {
            if info.damage_config.is_none() {
                info.damage = swing.plain_damage;
            }
            if !swing.extra_tags.is_empty() {
                info.damage_tags =
                    to_packed(&tags::merged(&to_strings(&info.damage_tags), &swing.extra_tags));
            }
        }
        Gd::from_object(Self {
            instigator: hit.instigator,
            causer: hit.causer,
            hit: Some(object.clone()),
            direction: hit.direction,
            ..info
        })
    }
}
