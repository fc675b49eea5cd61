//! One body or area, read once a tick for all the traces that are near it.

mod listing;
mod parts;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{
    AnimatableBody3D, Area3D, CollisionObject3D, CsgShape3D, PhysicalBone3D, RigidBody3D,
};
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};
use melee_core::timing::Moment;
use melee_core::world::{Body, SharedBody, TARGET_SPEED};

pub use listing::Listing;

use super::engine::{Server, epoch};
use super::query::Found;
use crate::convert::{to_affine, to_vec};
use crate::direct;
use crate::ids::{self, IdMap};
use crate::runtime::time;

/// Ticks for which a collider's past is kept up after it was last read. A trace whose weapon moves
/// in frames may ask only once in several ticks.
const FOLLOWED_TICKS: f64 = 2.0;

/// A collider first seen this much faster than a target can move was put there, not moved there.
const PLACED_SPEED: f64 = 1.25 * TARGET_SPEED;

/// Metres, and radians, by which a collider that has not moved may differ from the server's copy.
const SAME_POSE: f64 = 1e-6;

enum Holder {
    /// Its node's transform is fresh where the server's is a tick late. A `synced` one is moved by
    /// the server, between the frame and the tick.
    Node {
        node: Gd<CollisionObject3D>,
        synced: bool,
    },
    Csg(Gd<CsgShape3D>),
    /// A GridMap's octant, or a body made on the server. Only a query shows that it still exists.
    Server,
}

pub struct Collider {
    pub rid: Rid,
    /// The object that the engine gives for it, which need not be a node.
    pub object: Option<InstanceId>,
    node: Option<Gd<Node>>,
    listing: Listing,
    /// It neither falls nor walks.
    pub is_static: bool,
    /// The server is moving it. None for what it never moves.
    loose: Option<Cell<bool>>,
    pub body: SharedBody,
    holder: Holder,
    /// When its pose was last read, and when all its shapes were.
    posed: Cell<u64>,
    listed: Cell<Option<(u64, bool)>>,
    /// The tick in which its pose was last read.
    tick: Cell<f64>,
    watched: Cell<bool>,
}

thread_local! {
    static COLLIDERS: RefCell<IdMap<u64, Weak<Collider>>> = RefCell::default();
    /// Those that frames can move, and that were read in the latest tick.
    static WATCHED: RefCell<Vec<Rc<Collider>>> = RefCell::default();
}

/// Notes where a frame has put the colliders that any trace is near.
pub fn record_frame(frame: Moment) {
    let longest_step = frame.seconds.max(time::tick_seconds());
    WATCHED.with_borrow_mut(|watched| {
        watched.retain(|collider| {
            let Holder::Node { node, .. } = &collider.holder else { return false };
            let stays = collider.is_followed_at(frame.to)
                && !collider.is_simulated()
                && ids::exists(node.instance_id_unchecked())
                && direct::is_inside_tree(node);
            if stays {
                collider.body.borrow_mut().record(
                    frame,
                    to_affine(direct::get_global_transform(node)),
                    longest_step,
                );
            } else {
                collider.body.borrow_mut().leave_frames();
            }
            collider.watched.set(stays);
            stays
        });
    });
}

pub fn clear() {
    COLLIDERS.take();
    WATCHED.take();
}

impl Collider {
    pub fn known(rid: Rid) -> Option<Rc<Self>> {
        COLLIDERS.with_borrow(|colliders| colliders.get(&rid.to_u64())?.upgrade())
    }

    pub fn meet(server: &Server, found: &Found) -> Rc<Self> {
        let object = found.object.and_then(ids::find::<Node>);
        let node = object
            .as_ref()
            .and_then(ids::cast::<CollisionObject3D>)
            .filter(|node| node.get_rid() == found.rid);
        let is_area = node.as_ref().is_some_and(|node| ids::is::<Area3D>(&node.clone().upcast()));
        let mode = (!is_area).then(|| server.handle.body_get_mode(found.rid));
        let animatable = object.as_ref().and_then(ids::cast::<AnimatableBody3D>);
        let synced = animatable.as_ref().is_some_and(|body| body.is_sync_to_physics_enabled());
        let rigid = object
            .as_ref()
            .is_some_and(|node| ids::is::<RigidBody3D>(node) || ids::is::<PhysicalBone3D>(node));
        let holder = match (node, object.as_ref().and_then(ids::cast::<CsgShape3D>)) {
            (Some(node), _) => Holder::Node { node, synced },
            (None, Some(csg)) => Holder::Csg(csg),
            (None, None) => Holder::Server,
        };
        let collider = Rc::new(Self {
            rid: found.rid,
            object: found.object,
            node: object,
            listing: Listing::new(found.rid, is_area),
            is_static: animatable.is_some() || (mode == Some(BodyMode::STATIC) && !rigid),
            loose: (rigid || matches!(holder, Holder::Server)).then(Cell::default),
            body: Rc::new(RefCell::new(Body::new(found.rid.to_u64(), 0, 0.0, Affine::IDENTITY))),
            holder,
            posed: Cell::new(u64::MAX),
            listed: Cell::new(None),
            tick: Cell::new(f64::NEG_INFINITY),
            watched: Cell::new(false),
        });
        COLLIDERS.with_borrow_mut(|colliders| {
            if colliders.len() == colliders.capacity() {
                colliders.retain(|_, collider| collider.strong_count() > 0);
            }
            colliders.insert(found.rid.to_u64(), Rc::downgrade(&collider))
        });
        collider
    }

    /// None once its object has been freed; within that, None if it has no node.
    pub fn node(&self) -> Option<Option<&Gd<Node>>> {
        self.object.is_none_or(ids::exists).then_some(self.node.as_ref())
    }

    /// Its layers at this instant. A handler may have cleared them since it was read.
    pub fn is_on(&self, mask: u32) -> bool {
        match &self.holder {
            Holder::Node { node, .. } => direct::get_collision_layer(node) & mask != 0,
            _ => true,
        }
    }

    pub fn is_loose(&self) -> bool {
        self.loose.as_ref().is_some_and(Cell::get)
    }

    fn is_simulated(&self) -> bool {
        self.is_loose() || matches!(self.holder, Holder::Node { synced: true, .. })
    }

    fn is_followed_at(&self, time: f64) -> bool {
        time - self.tick.get()
            <= FOLLOWED_TICKS.max(time::last_frame().to - time::last_frame().from + 1.0)
    }

    /// Where a collider that has not been followed has come from.
    fn pose_last_tick(
        &self,
        server: &Server,
        pose: Affine,
        was_empty: impl Fn(Vec3) -> bool,
    ) -> Affine {
        let seconds = time::now().seconds;
        if self.is_simulated() {
            let velocity = server
                .handle
                .body_get_state(self.rid, BodyState::LINEAR_VELOCITY)
                .try_to()
                .unwrap_or_default();
            return Affine::from_translation(-to_vec(velocity) * seconds) * pose;
        }
        let lagging = self.server_pose(server);
        // A server keeps a pose in another form, and gives back a rounded one.
        if lagging.abs_diff_eq(pose, SAME_POSE) {
            return pose;
        }
        let moved = lagging.translation.distance(pose.translation) <= PLACED_SPEED * seconds;
        if moved && !was_empty(lagging.translation) { lagging } else { pose }
    }

    /// Reads its pose and layers. It must be in the space. `was_empty` says whether the last tick's
    /// query would have found a collider at a point, which tells one that was just put there.
    pub fn read_pose(self: &Rc<Self>, server: &Server, was_empty: impl Fn(Vec3) -> bool) {
        if self.posed.replace(epoch()) == epoch() {
            return;
        }
        let (mut body, now, pose) = (self.body.borrow_mut(), time::now(), self.pose(server));
        if let Some(loose) = &self.loose {
            loose.set(matches!(
                BodyMode::from_ord(direct::body_get_mode(&server.handle, self.rid)),
                BodyMode::RIGID | BodyMode::RIGID_LINEAR
            ));
        }
        if !self.is_followed_at(now.to) {
            body.restart(now.from, self.pose_last_tick(server, pose, was_empty));
        }
        self.tick.set(now.to);
        body.clear_parts();
        body.record(now, pose, now.seconds);
        body.layers = match self.listing.is_area {
            true => direct::area_get_collision_layer(&server.handle, self.rid),
            false => direct::body_get_collision_layer(&server.handle, self.rid),
        };
        if matches!(self.holder, Holder::Node { .. })
            && !self.is_simulated()
            && !self.watched.replace(true)
        {
            WATCHED.with_borrow_mut(|watched| watched.push(self.clone()));
        }
    }

    fn pose(&self, server: &Server) -> Affine {
        match &self.holder {
            Holder::Node { node, .. } => to_affine(direct::get_global_transform(node)),
            Holder::Csg(csg) => to_affine(csg.get_global_transform()),
            Holder::Server => self.server_pose(server),
        }
    }

    fn server_pose(&self, server: &Server) -> Affine {
        to_affine(match self.listing.is_area {
            true => server.handle.area_get_transform(self.rid),
            false => server
                .handle
                .body_get_state(self.rid, BodyState::TRANSFORM)
                .try_to()
                .unwrap_or_default(),
        })
    }
}
