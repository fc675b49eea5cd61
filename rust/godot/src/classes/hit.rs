use godot::prelude::*;
use melee_core::rules::HitKind;

use super::{DamageConfig, MeleeSwing};
use crate::ids::Link;

/// One contact of a swing. A node in it reads as null once that node has been freed.
#[derive(GodotClass, Clone)]
#[class(init, tool, base = RefCounted)]
pub struct MeleeHit {
    /// The swing that made it.
    #[var]
    pub swing: Option<Gd<MeleeSwing>>,

    /// The character or prop that was struck. Null for scenery.
    #[var]
    pub target: Link<Node>,

    /// The body or area that was touched. Null for a body made on the physics server.
    #[var]
    pub collider: Link<Node>,

    /// The collider on the physics server.
    #[var]
    #[init(val = Rid::Invalid)]
    pub collider_rid: Rid,

    /// Which of the collider's shapes was touched. See [method CollisionObject3D.shape_find_owner].
    #[var]
    pub shape_index: i32,

    /// The bone that the collider stands for or hangs from, if any.
    #[var]
    pub bone: StringName,

    /// The point of first contact, on the collider's surface.
    #[var]
    pub position: Vector3,

    /// Out of the collider's surface.
    #[var]
    pub normal: Vector3,

    /// The level bearing from the wielder to the target, unless the config authors another.
    #[var]
    pub direction: Vector3,

    /// Of the point of the blade that touched, in metres a second.
    #[var]
    pub blade_velocity: Vector3,

    /// The [member MeleeSocket.id] that struck. Empty for an instant strike.
    #[var]
    pub socket_id: StringName,

    /// Null if the swing has none.
    #[var]
    pub damage_config: Option<Gd<DamageConfig>>,

    /// One of the `KIND_` constants.
    #[var]
    pub kind: i32,

    /// Seconds from the swing's opening to this contact.
    #[var]
    pub time: f64,

    /// When the contact was, in physics ticks. None for a hit that a script made.
    pub tick: Option<f64>,
    pub instigator: Link<Node>,
    pub causer: Link<Node>,
}

#[godot_api]
impl MeleeHit {
    /// A live target. It is sent damage.
    #[constant]
    const KIND_DAMAGEABLE: i32 = 0;
    /// A character that takes nothing just now, such as a corpse.
    #[constant]
    const KIND_INERT: i32 = 1;
    /// The level. It is struck once in a swing.
    #[constant]
    const KIND_SCENERY: i32 = 2;
}

impl MeleeHit {
    /// By their numbers.
    pub const KINDS: [HitKind; 3] = [HitKind::Damageable, HitKind::Inert, HitKind::Scenery];

    pub fn number_of(kind: HitKind) -> i32 {
        match kind {
            HitKind::Damageable => Self::KIND_DAMAGEABLE,
            HitKind::Inert => Self::KIND_INERT,
            HitKind::Scenery => Self::KIND_SCENERY,
        }
    }

    pub fn hit_kind(&self) -> HitKind {
        Self::KINDS.get(self.kind as usize).copied().unwrap_or(HitKind::Damageable)
    }
}
