//! One step's colliders, in a rapier scene.

use std::cell::RefCell;
use std::rc::Rc;

use melee_core::geometry::Shape;
use melee_core::math::{Aabb, BoundingVolume, Vec3};
use melee_core::world::{Body, Reach, SharedBody, World};
use melee_recording::{format, restore};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, QueryFilter};

use crate::convert::{to_rapier_bounds, to_vector};

/// Metres at which a half-space's box is cut off. Nothing in a recording is further out.
const EDGE: f64 = 1e10;

/// Rapier says which colliders are near, as an engine does in a game. It holds a box round each,
/// since its own shapes cannot be scaled or sheared as the recorded ones may be.
pub struct Stage {
    physics: PhysicsWorld,
    bodies: Vec<SharedBody>,
}

impl Stage {
    pub fn new(swing: &format::Swing, step: &format::Step, shapes: &[Shape]) -> Self {
        let mut stage = Self { physics: PhysicsWorld::default(), bodies: Vec::new() };
        for presence in &step.near {
            stage.add(restore::body(&swing.states[presence.state], &presence.poses, shapes));
        }
        stage.physics.detect_collisions(&(), &());
        stage
    }

    pub fn bodies(&self) -> &[SharedBody] {
        &self.bodies
    }

    fn add(&mut self, body: Body) {
        let Some(bounds) = body.bounds() else { return };
        let Aabb { mins, maxs } = bounds.loosened(body.drift_since(0.0, &bounds).min(EDGE));
        let [mins, maxs] = [mins, maxs].map(|it| it.clamp(Vec3::splat(-EDGE), Vec3::splat(EDGE)));
        // The margin covers the rounding of its middle to single floats.
        let half = to_vector((maxs - mins) / 2.0 + (mins.abs() + maxs.abs()) * 1e-6 + 1e-3);
        let collider = ColliderBuilder::cuboid(half.x, half.y, half.z)
            .translation(to_vector(mins.midpoint(maxs)))
            .density(0.0)
            .user_data(self.bodies.len() as u128);
        self.physics.insert_collider(collider.build(), None);
        self.bodies.push(Rc::new(RefCell::new(body)));
    }
}

impl World for Stage {
    fn gather(&mut self, reach: &Reach, bodies: &mut Vec<SharedBody>) {
        let bounds = to_rapier_bounds(&reach.bounds);
        let near = self.physics.intersect_aabb_conservative(bounds, QueryFilter::default());
        let mut near: Vec<_> = near.map(|(_, collider)| collider.user_data as usize).collect();
        near.sort_unstable();
        bodies.extend(near.into_iter().map(|index| self.bodies[index].clone()));
    }
}
