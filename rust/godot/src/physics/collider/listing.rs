//! Which shapes a collider has, and which of them are enabled.

use std::cell::Cell;

use godot::classes::{Area3D, CollisionObject3D, GridMap, Shape3D};
use godot::prelude::*;
use melee_core::math::{Aabb, BoundingVolume, transform_bounds};
use melee_core::world::Part;

use crate::convert::to_affine;
use crate::physics::engine::{self, Server};
use crate::physics::shapes::{self, Witness};
use crate::{direct, ids};

/// The shapes of one body or area on the server.
pub struct Listing {
    pub rid: Rid,
    pub is_area: bool,
    /// A digest of the shapes that it had when its node was last seen to own them all.
    owned: Cell<u64>,
}

impl Listing {
    pub fn new(rid: Rid, is_area: bool) -> Self {
        Self { rid, is_area, owned: Cell::new(0) }
    }

    pub fn of(node: &Gd<CollisionObject3D>) -> Self {
        Self::new(node.get_rid(), ids::is::<Area3D>(&node.clone().upcast()))
    }

    pub(super) fn count(&self, server: &Server) -> i32 {
        match self.is_area {
            true => direct::area_get_shape_count(&server.handle, self.rid),
            false => direct::body_get_shape_count(&server.handle, self.rid),
        }
    }

    pub(super) fn shape(&self, server: &Server, index: i32) -> Rid {
        match self.is_area {
            true => direct::area_get_shape(&server.handle, self.rid, index.into()),
            false => direct::body_get_shape(&server.handle, self.rid, index.into()),
        }
    }

    /// The `shape` at `index`. None if it has no surface to strike.
    pub(super) fn part(
        &self,
        server: &Server,
        (index, shape): (i32, Rid),
        witness: impl FnOnce() -> Witness,
    ) -> Option<Part> {
        let transform = match self.is_area {
            true => direct::area_get_shape_transform(&server.handle, self.rid, index.into()),
            false => direct::body_get_shape_transform(&server.handle, self.rid, index.into()),
        };
        let shape = shapes::read(server, shape, witness)?;
        Some(Part { index: index as u32, shape, transform: to_affine(transform) })
    }

    /// Visits the enabled shapes of `node`. False, with none visited, if a script has added one on
    /// the server: only a query shows whether that is enabled.
    pub(super) fn for_each_enabled(
        &self,
        server: &Server,
        node: &Gd<CollisionObject3D>,
        mut visit: impl FnMut(Part),
    ) -> bool {
        let count = self.count(server);
        let first = (count > 0).then(|| self.shape(server, 0));
        let shapes = first.into_iter().chain((1..count).map(|index| self.shape(server, index)));
        let digest = shapes.clone().fold(0, |all: u64, shape| all.rotate_left(7) ^ shape.to_u64());
        if digest != self.owned.get() && owned_shapes(node).count() != count as usize {
            return false;
        }
        self.owned.set(digest);
        for (index, shape) in (0..).zip(shapes) {
            if !direct::is_shape_owner_disabled(node, direct::shape_find_owner(node, index.into()))
            {
                self.part(server, (index, shape), || witness_in(node, shape))
                    .into_iter()
                    .for_each(&mut visit);
            }
        }
        true
    }

    /// Round the enabled shapes of `node`, in its own space.
    pub fn bounds(&self, node: &Gd<CollisionObject3D>) -> Option<Aabb> {
        let server = engine::server(|| node.get_world_3d()?.get_direct_space_state())?;
        let mut all: Option<Aabb> = None;
        let mut add = |part: Part| {
            let bounds = transform_bounds(&part.shape.bounds(), &part.transform);
            all = Some(all.map_or(bounds, |all| all.merged(&bounds)));
        };
        if !self.for_each_enabled(&server, node, &mut add) {
            let shapes = (0..self.count(&server)).map(|index| (index, self.shape(&server, index)));
            shapes.filter_map(|shape| self.part(&server, shape, || Witness::None)).for_each(add);
        }
        all
    }
}

fn owned_shapes(node: &Gd<CollisionObject3D>) -> impl Iterator<Item = Gd<Shape3D>> {
    node.get_shape_owners().to_vec().into_iter().flat_map(move |owner| {
        let slots = 0..node.shape_owner_get_shape_count(owner as u32);
        slots.filter_map(move |slot| node.shape_owner_get_shape(owner as u32, slot))
    })
}

pub(super) fn witness_in(node: &Gd<CollisionObject3D>, shape: Rid) -> Witness {
    let found = owned_shapes(node).find(|resource| resource.get_rid() == shape);
    found.map_or(Witness::None, Witness::Resource)
}

pub(super) fn witness_in_library(map: &Gd<GridMap>, shape: Rid) -> Option<Witness> {
    let library = map.get_mesh_library()?;
    let has_rid = |entry: Variant| {
        entry.try_to::<Gd<Shape3D>>().ok().filter(|found| found.get_rid() == shape)
    };
    let in_item = |&item: &i32| library.get_item_shapes(item).iter_shared().find_map(has_rid);
    library.get_item_list().as_slice().iter().find_map(in_item).map(Witness::Resource)
}
