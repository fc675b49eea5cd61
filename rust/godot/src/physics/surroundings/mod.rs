//! The colliders near one trace.
//!
//! A query's results cost far more than the query, and on Jolt a mesh gives one for each triangle.
//! So a collider is found once and then *followed*: left out of later queries and read directly.
//! That also keeps a floor from crowding out a character, and a one-sided face in view from behind.

mod looks;

use std::rc::Rc;

use godot::classes::{
    CollisionObject3D, CsgShape3D, GridMap, PhysicsDirectSpaceState3D, SoftBody3D,
};
use godot::prelude::*;
use melee_core::math::{Aabb, BoundingVolume, Vec3};
use melee_core::world::{BodyId, Reach, SharedBody};

use super::collider::Collider;
use super::engine::{self, Server};
use super::query::{Ball, Found, Query};
use crate::runtime::time;
use crate::{direct, ids, limits, scene};

/// Times its reach from the eye at which a collider is no longer followed. A look from the tip sees
/// that far, and a collider that was dropped any sooner would be found again in every tick.
const LOST: f64 = 2.0;

pub struct Neighbour<Note> {
    pub collider: Rc<Collider>,
    /// Whatever the trace has worked out about it.
    pub note: Option<Note>,
    followed: bool,
    /// Found or read in the latest gathering.
    present: bool,
}

pub struct Surroundings<Note> {
    server: Rc<Server>,
    space: Gd<PhysicsDirectSpaceState3D>,
    space_rid: Rid,
    query: Query,
    neighbours: Vec<Neighbour<Note>>,
    found: Vec<Found>,
    /// The looks of the last gathering and of this one, and the last look from the eye.
    earlier: Vec<Ball>,
    looks: Vec<Ball>,
    from_eye: Option<Ball>,
    /// Looks are limited in one gathering, so that a pile of colliders in one spot cannot hang a game.
    splits_left: usize,
    /// Left out of queries, each with its node if that is why: the wielder carries it.
    unwanted: Vec<(Rid, Option<Gd<Node>>)>,
    gathered_at: f64,
    nodes_added: u64,
    wielder: Gd<Node3D>,
}

impl<Note> Surroundings<Note> {
    /// None outside the physics step, when a threaded server gives no space state.
    pub fn new(wielder: &Gd<Node3D>) -> Option<Self> {
        let world = wielder.get_world_3d()?;
        let space = world.get_direct_space_state()?;
        let server = engine::server(|| Some(space.clone()))?;
        let mut query = Query::new(&server);
        if let Ok(body) = wielder.clone().try_cast::<CollisionObject3D>() {
            query.exclude(body.get_rid());
        }
        Some(Self {
            server,
            space,
            space_rid: world.get_space(),
            query,
            neighbours: Vec::new(),
            found: Vec::new(),
            earlier: Vec::new(),
            looks: Vec::new(),
            from_eye: None,
            splits_left: 0,
            unwanted: Vec::new(),
            gathered_at: time::now().to,
            nodes_added: 0,
            wielder: wielder.clone(),
        })
    }

    /// Call before each gathering. Returns false if its wielder is now in another world.
    pub fn wake(&mut self) -> bool {
        let now = time::now().to;
        let idle = now - std::mem::replace(&mut self.gathered_at, now) > 1.0;
        if idle {
            self.looks.clear();
            self.from_eye = None;
        }
        // What the wielder carried may have been dropped or thrown since.
        let rearranged =
            std::mem::replace(&mut self.nodes_added, scene::nodes_added()) != self.nodes_added;
        let carried = |node: &Gd<Node>| {
            ids::exists(node.instance_id_unchecked())
                && direct::is_ancestor_of(&self.wielder, direct::given(node))
        };
        let wanted = |(_, node): &mut (_, Option<_>)| {
            node.as_ref().map_or(idle, |node| (idle || rearranged) && !carried(node))
        };
        for (rid, _) in self.unwanted.extract_if(.., wanted) {
            self.query.include(rid);
        }
        let same_world =
            || self.wielder.get_world_3d().is_some_and(|world| world.get_space() == self.space_rid);
        ids::exists(self.space.instance_id_unchecked()) && (!idle || same_world())
    }

    pub fn neighbour(&mut self, body: BodyId) -> Option<&mut Neighbour<Note>> {
        self.neighbours.iter_mut().find(|neighbour| neighbour.collider.rid.to_u64() == body)
    }

    pub fn forget_notes(&mut self) {
        self.neighbours.iter_mut().for_each(|neighbour| neighbour.note = None);
    }

    /// `is_done` says of a neighbour's note that nothing more can come of it, so it need not be read.
    pub fn gather(
        &mut self,
        reach: &Reach,
        bodies: &mut Vec<SharedBody>,
        is_done: impl Fn(&Note) -> bool,
    ) {
        self.server.catch_up();
        // Shapes that Godot Physics masks out still count toward its cap, so they must be seen.
        self.query.set_mask(if self.server.is_godot_physics { u32::MAX } else { reach.mask });
        let refound = self.read_followed(reach, is_done);
        self.look_round(reach, refound);
        self.neighbours.retain(|neighbour| neighbour.present || neighbour.followed);
        let present = self.neighbours.iter().filter(|neighbour| neighbour.present);
        bodies.extend(present.map(|neighbour| neighbour.collider.body.clone()));
    }

    /// Returns whether there is a mesh that only a query from its front will show again.
    fn read_followed(&mut self, reach: &Reach, is_done: impl Fn(&Note) -> bool) -> bool {
        let kept =
            Aabb::from_half_extents(reach.eye, Vec3::splat(LOST * reach.radius_from(reach.eye)));
        let mut refound = false;
        for Neighbour { collider, note, followed, present } in &mut self.neighbours {
            let near =
                || collider.body.borrow().bounds().is_some_and(|bounds| bounds.intersects(&kept));
            *present = false;
            if !*followed {
                refound |=
                    collider.body.borrow().parts().iter().any(|part| part.shape.is_triangles());
            } else if !note.as_ref().is_some_and(&is_done) {
                *present = collider.read_whole(&self.server, self.space_rid) && near();
                *followed = *present;
                if !*followed {
                    self.query.include(collider.rid);
                }
            }
        }
        refound
    }

    /// Makes neighbours of `found`, and returns whether that left any out of later queries.
    fn take_in(&mut self, found: &[Found], ball: Ball, followed_shapes: i32) -> bool {
        let mut excluded = false;
        for shapes in found.chunk_by(|a, b| a.rid == b.rid) {
            let Some(index) = self.index_of(&shapes[0], ball) else {
                let carried = shapes[0]
                    .object
                    .and_then(ids::find::<Node>)
                    .filter(|node| self.wielder.is_ancestor_of(node));
                self.unwanted.push((shapes[0].rid, carried));
                self.query.exclude(shapes[0].rid);
                excluded = true;
                continue;
            };
            let (server, Neighbour { collider, followed, present, .. }) =
                (&self.server, &mut self.neighbours[index]);
            *present = true;
            collider.read_pose(server, |center| {
                self.earlier.iter().any(|look| look.contains(&Ball { center, radius: 0.0 }))
            });
            *followed = collider.shape_count(server) <= followed_shapes
                && collider.read_whole(server, self.space_rid);
            if *followed {
                self.query.exclude(collider.rid);
                excluded = true;
            } else {
                shapes.iter().for_each(|shape| collider.read_found(server, shape.shape));
            }
        }
        excluded
    }

    /// None for what can never be struck: the wielder's own parts, soft bodies, and areas with no node.
    fn index_of(&mut self, found: &Found, ball: Ball) -> Option<usize> {
        if let Some(index) =
            self.neighbours.iter().position(|neighbour| neighbour.collider.rid == found.rid)
        {
            return Some(index);
        }
        let node = found.object.and_then(ids::find::<Node>);
        if node
            .as_ref()
            .is_some_and(|node| self.wielder.is_ancestor_of(node) || ids::is::<SoftBody3D>(node))
        {
            return None;
        }
        let staying = self.neighbours.iter().filter(|other| other.present || other.followed);
        if !limits::has_room_for_collider(&self.wielder, staying.count()) {
            return None;
        }
        let collider = Collider::known(found.rid).or_else(|| {
            let own = |node: &Gd<Node>| {
                ids::cast::<CollisionObject3D>(node).is_some_and(|own| own.get_rid() == found.rid)
            };
            let plain = node.is_some_and(|node| {
                own(&node) || ids::is::<CsgShape3D>(&node) || ids::is::<GridMap>(&node)
            });
            (plain || !self.query.is_area(&self.server, &self.space, ball, found.rid))
                .then(|| Collider::meet(&self.server, found))
        })?;
        self.neighbours.push(Neighbour { collider, note: None, followed: false, present: true });
        Some(self.neighbours.len() - 1)
    }
}
