use std::cell::Cell;

use godot::classes::{CharacterBody3D, CollisionObject3D, RigidBody3D};
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};
use melee_core::motion::Fineness;
use melee_core::trace::{Stance, Wielder};

use super::{is_character, lineage};
use crate::convert::{to_affine, to_vec};
use crate::physics::Listing;
use crate::{direct, effects, ids, runtime};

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
    body: Option<(Gd<CollisionObject3D>, Listing)>,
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
            body: node.clone().try_cast().ok().map(|body| {
                let listing = Listing::of(&body);
                (body, listing)
            }),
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
        (ids::exists(self.id()) && direct::is_inside_tree(&self.node)).then_some(&self.node)
    }

    pub fn is_present(&self) -> bool {
        self.holds_trace || self.node().is_some()
    }

    /// It may have crouched since it was last measured.
    pub fn forget_stance(&self) {
        self.stance.set(None);
    }

    fn measure(&self) -> Stance {
        let body = self.node().and(self.body.as_ref());
        let bounds = body.and_then(|(node, listing)| listing.bounds(node));
        Stance {
            center: bounds.map(|bounds| bounds.center()),
            feet: bounds.map_or(Vec3::ZERO, |bounds| bounds.center().with_y(bounds.mins.y)),
            up: self.up(),
        }
    }

    fn character(&self) -> Option<&Gd<CharacterBody3D>> {
        self.character.as_ref().filter(|_| ids::exists(self.id()))
    }

    pub fn up(&self) -> Vec3 {
        self.character()
            .map_or(Vec3::Y, |body| to_vec(direct::get_up_direction(body)).normalize_or(Vec3::Y))
    }
}

impl Wielder for WielderNode {
    fn pose(&self) -> Affine {
        if self.is_present() {
            self.pose.set(to_affine(direct::get_global_transform(&self.node)));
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
        self.character()
            .map(|body| to_vec(direct::get_real_velocity(body)))
            .filter(|velocity| velocity.is_finite())
            .unwrap_or_default()
    }

    fn is_frozen(&self) -> bool {
        effects::hit_stop::is_frozen(self.id())
    }
}
