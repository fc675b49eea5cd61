use std::cell::Cell;

use godot::classes::{CharacterBody3D, CollisionObject3D, RigidBody3D};
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};
use melee_core::motion::Fineness;
use melee_core::trace::{Stance, Wielder};

use super::{is_character, lineage};
use crate::convert::{to_affine, to_vec};
use crate::{effects, ids, physics, runtime};

/// The character that `node` belongs to.
pub fn wielder_above(node: &Gd<Node>) -> Option<Gd<Node3D>> {
    let spatial = || lineage(node).skip(1).filter(ids::is::<Node3D>);
    let wielder = spatial().find(is_character).or_else(|| spatial().find(ids::is::<RigidBody3D>));
    ids::cast(&wielder.or_else(|| spatial().next())?)
}

/// A wielder as the core sees it.
pub struct WielderNode {
    node: Gd<Node3D>,
    character: Option<Gd<CharacterBody3D>>,
    /// It is above its trace, and so is alive and in the tree for as long as that is.
    holds_trace: bool,
    pose: Cell<Affine>,
    stance: Cell<Option<Stance>>,
    pub teleport_speed: Cell<f64>,
    pub fineness: Cell<Fineness>,
}

impl WielderNode {
    pub fn new(node: Gd<Node3D>, trace: &Gd<Node>) -> Self {
        Self {
            holds_trace: node.is_ancestor_of(trace),
            character: node.clone().try_cast().ok(),
            node,
            pose: Cell::new(Affine::IDENTITY),
            stance: Cell::new(None),
            teleport_speed: Cell::new(f64::INFINITY),
            fineness: Cell::default(),
        }
    }

    pub fn id(&self) -> InstanceId {
        self.node.instance_id_unchecked()
    }

    /// None once it has been freed or has left the tree.
    pub fn node(&self) -> Option<&Gd<Node3D>> {
        (self.node.is_instance_valid() && self.node.is_inside_tree()).then_some(&self.node)
    }

    pub fn is_present(&self) -> bool {
        self.holds_trace || self.node().is_some()
    }

    /// It may have crouched since it was last measured.
    pub fn forget_stance(&self) {
        self.stance.set(None);
    }

    fn measure(&self) -> Stance {
        let node = self.node().map(|node| node.clone().upcast::<Node>());
        let body = node.as_ref().and_then(ids::cast::<CollisionObject3D>);
        let bounds = body.as_ref().and_then(physics::own_bounds);
        Stance {
            center: bounds.map(|bounds| bounds.center()),
            feet: bounds.map_or(Vec3::ZERO, |bounds| bounds.center().with_y(bounds.mins.y)),
            up: self.up(),
        }
    }

    pub fn up(&self) -> Vec3 {
        let character = self.character.as_ref().filter(|body| body.is_instance_valid());
        character.map_or(Vec3::Y, |body| to_vec(body.get_up_direction()).normalize_or(Vec3::Y))
    }
}

impl Wielder for WielderNode {
    fn pose(&self) -> Affine {
        if self.is_present() {
            self.pose.set(to_affine(self.node.get_global_transform()));
        }
        self.pose.get()
    }

    fn stance(&self) -> Stance {
        let stance = self.stance.get().unwrap_or_else(|| self.measure());
        self.stance.set(Some(stance));
        stance
    }

    fn teleport_speed(&self) -> f64 {
        self.teleport_speed.get()
    }

    fn fineness(&self) -> Fineness {
        self.fineness.get()
    }

    fn tick_seconds(&self) -> f64 {
        runtime::time::tick_seconds()
    }

    fn velocity(&self) -> Vec3 {
        let character = self.character.as_ref().filter(|body| body.is_instance_valid());
        character
            .map(|body| to_vec(body.get_real_velocity()))
            .filter(|velocity| velocity.is_finite())
            .unwrap_or_default()
    }

    fn is_frozen(&self) -> bool {
        effects::hit_stop::is_frozen(self.id())
    }
}
