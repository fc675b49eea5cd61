use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use melee_core::timing::Moment;
use melee_core::world::{Body, BodyId, Reach, SharedBody, World};
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, QueryFilter, SharedShape};

use crate::convert::{parts_of, to_affine, to_rapier_bounds};

/// A rapier scene as the core's [`World`]. Each collider is one body, whose layers are its
/// collision groups' memberships.
#[derive(Default)]
pub struct RapierWorld {
    /// Step it, or detect its collisions, after any change: that updates its broad phase.
    pub physics: PhysicsWorld,
    mirrors: HashMap<ColliderHandle, Mirror>,
}

struct Mirror {
    body: SharedBody,
    /// What the parts were made from. While it is held here, an edit makes rapier copy it.
    shape: Option<SharedShape>,
}

/// The core's name for a collider. Rapier never gives one to two colliders.
pub fn body_id(collider: ColliderHandle) -> BodyId {
    let (index, generation) = collider.into_raw_parts();
    u64::from(generation) << 32 | u64::from(index)
}

impl RapierWorld {
    /// Adds a collider that stood at its pose when `now` began, so that a move in `now` is swept.
    pub fn insert(&mut self, collider: Collider, now: Moment) -> ColliderHandle {
        let handle = self.physics.insert_collider(collider, None);
        self.mirrors.insert(handle, Mirror::new(handle, &self.physics.colliders[handle], now));
        handle
    }

    /// Notes every collider's shape and pose at the end of `now`. Call it in each tick, before
    /// the sweep.
    pub fn record(&mut self, now: Moment) {
        self.mirrors.retain(|&handle, _| self.physics.colliders.contains(handle));
        for (handle, collider) in self.physics.colliders.iter() {
            let new = || Mirror::new(handle, collider, now);
            self.mirrors.entry(handle).or_insert_with(new).follow(collider, now);
        }
    }
}

impl World for RapierWorld {
    fn gather(&mut self, reach: &Reach, bodies: &mut Vec<SharedBody>) {
        let bounds = to_rapier_bounds(&reach.bounds);
        let near = self.physics.intersect_aabb_conservative(bounds, QueryFilter::default());
        let first = bodies.len();
        bodies.extend(
            near.filter(|(_, collider)| collider.is_enabled())
                .filter_map(|(handle, _)| Some(self.mirrors.get(&handle)?.body.clone()))
                .filter(|body| body.borrow().layers & reach.mask != 0),
        );
        // Exact ties must not depend on how the broad phase's tree happens to be balanced.
        bodies[first..].sort_by_key(|body| body.borrow().id);
    }
}

impl Mirror {
    fn new(handle: ColliderHandle, collider: &Collider, now: Moment) -> Self {
        let body = Body::new(body_id(handle), 0, now.from, to_affine(collider.position()));
        Self { body: Rc::new(RefCell::new(body)), shape: None }
    }

    fn follow(&mut self, collider: &Collider, now: Moment) {
        let (mut body, shape) = (self.body.borrow_mut(), collider.shared_shape());
        if !self.shape.as_ref().is_some_and(|known| Arc::ptr_eq(&known.0, &shape.0)) {
            body.clear_parts();
            parts_of(&**shape).into_iter().for_each(|part| body.add_part(part));
            self.shape = Some(shape.clone());
        }
        body.layers = collider.collision_groups().memberships.bits();
        body.record(now, to_affine(collider.position()), now.seconds);
    }
}
