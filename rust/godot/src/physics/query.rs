//! Asks the space state what is in a sphere, without losing any of it.

use std::cell::Cell;

use godot::classes::{PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use melee_core::math::Vec3;

use super::engine::Server;
use crate::convert::to_vector;
use crate::direct;

/// Results asked for at first. A full list is cut short silently, so it is asked for again, longer.
const FIRST_RESULTS: usize = 16;

/// Shapes and triangles near one swing, past which the rest go unseen.
pub const MAX_RESULTS: usize = 1 << 17;

/// Godot Physics looks at no more than 2048 shapes in the sphere's box, wanted or not. With this
/// many in the sphere it may have stopped short.
pub const CROWDED: usize = 512;

thread_local! {
    static QUERIES: Cell<u32> = const { Cell::new(0) };
}

/// How many queries have been made since this was last called.
pub fn take_query_count() -> u32 {
    QUERIES.take()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Found {
    pub rid: Rid,
    pub shape: i32,
    pub object: Option<InstanceId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub center: Vec3,
    pub radius: f64,
}

impl Ball {
    pub fn contains(&self, other: &Self) -> bool {
        self.center.distance(other.center) + other.radius <= self.radius
    }

    /// Eight smaller balls that cover it.
    pub fn octants(&self) -> impl Iterator<Item = Self> {
        let (center, half) = (self.center, self.radius / 2.0);
        let side = move |corner: u8, axis: u8| if corner >> axis & 1 == 0 { -half } else { half };
        (0..8).map(move |corner| Self {
            center: center + Vec3::new(side(corner, 0), side(corner, 1), side(corner, 2)),
            radius: half * 3f64.sqrt(),
        })
    }
}

pub struct Query {
    parameters: Gd<PhysicsShapeQueryParameters3D>,
    mask: u32,
    excluded: Vec<Rid>,
    /// Whether the engine has the list as it now stands.
    sent: bool,
}

impl Query {
    pub fn new(server: &Server) -> Self {
        let mut parameters = PhysicsShapeQueryParameters3D::new_gd();
        parameters.set_shape_rid(server.unit_sphere);
        parameters.set_collide_with_areas(true);
        Self { parameters, mask: u32::MAX, excluded: Vec::new(), sent: true }
    }

    pub fn set_mask(&mut self, mask: u32) {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.parameters.set_collision_mask(mask);
        }
    }

    pub fn exclude(&mut self, rid: Rid) {
        self.excluded.push(rid);
        self.sent = false;
    }

    pub fn include(&mut self, rid: Rid) {
        self.excluded.retain(|&excluded| excluded != rid);
        self.sent = false;
    }

    /// Replaces `found` with what is in `ball`, each shape once. Returns how many results that took,
    /// or None if there were more than `limit`.
    pub fn run(
        &mut self,
        server: &Server,
        space: &Gd<PhysicsDirectSpaceState3D>,
        ball: Ball,
        limit: usize,
        found: &mut Vec<Found>,
    ) -> Option<usize> {
        if !std::mem::replace(&mut self.sent, true) {
            self.parameters.set_exclude(&self.excluded.iter().copied().collect());
        }
        let scale =
            Basis::from_diagonal(ball.radius as f32, ball.radius as f32, ball.radius as f32);
        direct::set_transform(&self.parameters, Transform3D::new(scale, to_vector(ball.center)));
        let mut most = FIRST_RESULTS;
        let results = loop {
            QUERIES.set(QUERIES.get().saturating_add(1));
            let results =
                direct::intersect_shape(space, direct::given(&self.parameters), most as i64);
            let count = results.len();
            if count < most || most >= limit {
                break (0..count).map(move |index| results.at(index).to::<VarDictionary>());
            }
            most = (most * 16).min(limit);
        };
        let keys = &server.keys;
        found.clear();
        found.extend(results.map(|result| Found {
            rid: result.at(&keys.rid).to(),
            shape: result.at(&keys.shape).to(),
            object: InstanceId::try_from_i64(result.at(&keys.collider_id).to()),
        }));
        let count = found.len();
        found.sort_unstable();
        found.dedup();
        (count < most).then_some(count)
    }

    /// Whether `rid`, which is in `ball`, is an area. Nothing else says so of one that has no node.
    pub fn is_area(
        &mut self,
        server: &Server,
        space: &Gd<PhysicsDirectSpaceState3D>,
        ball: Ball,
        rid: Rid,
    ) -> bool {
        let mut areas = Vec::new();
        self.parameters.set_collide_with_bodies(false);
        self.run(server, space, ball, MAX_RESULTS, &mut areas);
        self.parameters.set_collide_with_bodies(true);
        areas.iter().any(|area| area.rid == rid)
    }
}
