//! Which shapes a collider has, and which of them are enabled.

use std::rc::Rc;

use godot::classes::{CollisionObject3D, GridMap, Shape3D};
use godot::prelude::*;
use melee_core::math::{Aabb, BoundingVolume, transform_bounds};
use melee_core::world::Part;

use super::{Collider, Holder};
use crate::convert::to_affine;
use crate::ids;
use crate::physics::engine::{self, Server, epoch};
use crate::physics::shapes::{self, Witness};

/// Round the enabled shapes of `node`, in its own space.
pub fn own_bounds(node: &Gd<CollisionObject3D>) -> Option<Aabb> {
    let server = engine::server(&node.get_world_3d()?.get_direct_space_state()?);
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
