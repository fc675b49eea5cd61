//! One body or area, read once a tick for all the traces that are near it.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{
    AnimatableBody3D, Area3D, CollisionObject3D, CsgShape3D, GridMap, PhysicalBone3D, RigidBody3D,
    Shape3D,
};
use godot::prelude::*;
use melee_core::math::{Aabb, Affine, BoundingVolume, Vec3, transform_bounds};
use melee_core::timing::Moment;
use melee_core::world::{Body, Part, SharedBody, TARGET_SPEED};

use super::engine::{Server, epoch};
use super::query::Found;
use super::shapes::{self, Witness};
use crate::convert::{to_affine, to_vec};
use crate::ids::{self, IdMap};
use crate::runtime::time;

/// Ticks for which a collider's past is kept up after it was last read. A trace whose weapon moves
/// in frames may ask only once in several ticks.
const FOLLOWED_TICKS: f64 = 2.0;

/// A collider first seen this much faster than a target can move was put there, not moved there.
const PLACED_SPEED: f64 = 1.25 * TARGET_SPEED;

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
    is_area: bool,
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
                && node.is_instance_valid()
                && node.is_inside_tree();
            if stays {
                collider.body.borrow_mut().record(
                    frame,
                    to_affine(node.get_global_transform()),
                    longest_step,
                );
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

/// Round the enabled shapes of `node`, in its own space.
pub fn own_bounds(node: &Gd<CollisionObject3D>) -> Option<Aabb> {
    let server = super::engine::server(&node.get_world_3d()?.get_direct_space_state()?);
    let mut all: Option<Aabb> = None;
    for_each_enabled_shape(node, |owner, _, resource| {
        if let Some(shape) =
            shapes::read(&server, resource.get_rid(), || Witness::Resource(resource))
        {
            let bounds = transform_bounds(
                &shape.bounds(),
                &to_affine(node.shape_owner_get_transform(owner)),
            );
            all = Some(all.map_or(bounds, |all| all.merged(&bounds)));
        }
    });
    all
}

/// Visits each with its owner and index, and returns how many shapes there are, enabled or not.
fn for_each_enabled_shape(
    node: &Gd<CollisionObject3D>,
    mut visit: impl FnMut(u32, i32, Gd<Shape3D>),
) -> i32 {
    let mut total = 0;
    for &owner in node.get_shape_owners().as_slice() {
        let (owner, count) = (owner as u32, node.shape_owner_get_shape_count(owner as u32));
        total += count;
        for slot in (0..count).filter(|_| !node.is_shape_owner_disabled(owner)) {
            if let Some(resource) = node.shape_owner_get_shape(owner, slot) {
                visit(owner, node.shape_owner_get_shape_index(owner, slot), resource);
            }
        }
    }
    total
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
            is_area,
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
        self.object.is_none_or(InstanceId::lookup_validity).then_some(self.node.as_ref())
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
                server.handle.body_get_mode(self.rid),
                BodyMode::RIGID | BodyMode::RIGID_LINEAR
            ));
        }
        if !self.is_followed_at(now.to) {
            body.restart(now.from, self.pose_last_tick(server, pose, was_empty));
        }
        self.tick.set(now.to);
        body.clear_parts();
        body.record(now, pose, now.seconds);
        body.layers = match self.is_area {
            true => server.handle.area_get_collision_layer(self.rid),
            false => server.handle.body_get_collision_layer(self.rid),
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
            Holder::Node { node, .. } => to_affine(node.get_global_transform()),
            Holder::Csg(csg) => to_affine(csg.get_global_transform()),
            Holder::Server => self.server_pose(server),
        }
    }

    fn server_pose(&self, server: &Server) -> Affine {
        to_affine(match self.is_area {
            true => server.handle.area_get_transform(self.rid),
            false => server
                .handle
                .body_get_state(self.rid, BodyState::TRANSFORM)
                .try_to()
                .unwrap_or_default(),
        })
    }

    pub fn shape_count(&self, server: &Server) -> i32 {
        match self.is_area {
            true => server.handle.area_get_shape_count(self.rid),
            false => server.handle.body_get_shape_count(self.rid),
        }
    }

    /// Reads its pose and every shape with no help from a query. False if it has gone from `space`,
    /// or if only a query can say which of its shapes are enabled.
    pub fn read_whole(self: &Rc<Self>, server: &Server, space: Rid) -> bool {
        if let Some((_, whole)) = self.listed.get().filter(|(read, _)| *read == epoch()) {
            return whole && self.node_exists();
        }
        let whole = self.is_in(server, space) && self.list_shapes(server);
        self.listed.set(Some((epoch(), whole)));
        whole
    }

    fn node_exists(&self) -> bool {
        match &self.holder {
            Holder::Node { node, .. } => node.is_instance_valid(),
            Holder::Csg(csg) => csg.is_instance_valid(),
            Holder::Server => false,
        }
    }

    fn is_in(&self, server: &Server, space: Rid) -> bool {
        self.node_exists()
            && match &self.holder {
                Holder::Csg(csg) => {
                    // Its body is freed and made anew whenever its collision is switched off and on.
                    let body = csg.clone().try_call("_get_root_collision_instance", &[]);
                    csg.is_inside_tree()
                        && body.is_ok_and(|body| body.try_to::<Rid>().ok() == Some(self.rid))
                }
                _ if self.is_area => server.handle.area_get_space(self.rid) == space,
                _ => server.handle.body_get_space(self.rid) == space,
            }
    }

    fn list_shapes(self: &Rc<Self>, server: &Server) -> bool {
        self.read_pose(server, |_| false);
        let count = self.shape_count(server);
        self.body.borrow_mut().clear_parts();
        let shapes = (0..count).map(|index| (index, self.shape_at(server, index)));
        let Holder::Node { node, .. } = &self.holder else {
            shapes.for_each(|(index, shape)| self.add_part(server, index, shape));
            return true;
        };
        let owners = node.get_shape_owners();
        let single = owners.len() == 1 && count == 1;
        if !single && for_each_enabled_shape(node, |_, _, _| ()) != count {
            // A script has added a shape on the server, and only a query shows whether that is enabled.
            return false;
        }
        for (index, shape) in shapes {
            if !node.is_shape_owner_disabled(if single {
                owners[0] as u32
            } else {
                node.shape_find_owner(index)
            }) {
                self.add_part(server, index, shape);
            }
        }
        true
    }

    /// Reads the shape at `index`, which a query has just found.
    pub fn read_found(&self, server: &Server, index: i32) {
        let known = self.body.borrow().parts().iter().any(|part| part.index as i32 == index);
        // Godot Physics aborts the process on an index that is out of range.
        if !known && (0..self.shape_count(server)).contains(&index) {
            self.add_part(server, index, self.shape_at(server, index));
        }
    }

    fn shape_at(&self, server: &Server, index: i32) -> Rid {
        match self.is_area {
            true => server.handle.area_get_shape(self.rid, index),
            false => server.handle.body_get_shape(self.rid, index),
        }
    }

    fn add_part(&self, server: &Server, index: i32, shape: Rid) {
        let transform = match self.is_area {
            true => server.handle.area_get_shape_transform(self.rid, index),
            false => server.handle.body_get_shape_transform(self.rid, index),
        };
        if let Some(shape) = shapes::read(server, shape, || self.witness(shape)) {
            self.body.borrow_mut().add_part(Part {
                index: index as u32,
                shape,
                transform: to_affine(transform),
            });
        }
    }

    fn witness(&self, shape: Rid) -> Witness {
        let mut found = None;
        match &self.holder {
            Holder::Node { node, .. } => {
                for_each_enabled_shape(node, |_, _, resource| {
                    found = found.take().or((resource.get_rid() == shape).then_some(resource))
                });
            }
            Holder::Csg(csg) => {
                return csg
                    .get_meshes()
                    .get(1)
                    .and_then(|mesh| mesh.object_id())
                    .map_or(Witness::None, Witness::Version);
            }
            Holder::Server => {
                found = self
                    .object
                    .and_then(ids::find::<GridMap>)
                    .and_then(|map| library_shape(&map, shape))
            }
        }
        found.map_or(Witness::None, Witness::Resource)
    }
}

fn library_shape(map: &Gd<GridMap>, shape: Rid) -> Option<Gd<Shape3D>> {
    let library = map.get_mesh_library()?;
    let has_rid = |entry: Variant| {
        entry.try_to::<Gd<Shape3D>>().ok().filter(|found| found.get_rid() == shape)
    };
    library
        .get_item_list()
        .as_slice()
        .iter()
        .find_map(|&item| library.get_item_shapes(item).iter_shared().find_map(has_rid))
}
