//! Reads a collider's shapes into its body.

use std::rc::Rc;

use godot::prelude::*;

use super::listing::{witness_in, witness_in_library};
use super::{Collider, Holder};
use crate::physics::engine::{Server, epoch};
use crate::physics::shapes::Witness;
use crate::{direct, ids};

impl Collider {
    pub fn shape_count(&self, server: &Server) -> i32 {
        self.listing.count(server)
    }

    /// Reads its pose and every shape with no help from a query. False if it has gone from `space`,
    /// or if only a query can say which of its shapes are enabled.
    pub fn read_whole(self: &Rc<Self>, server: &Server, space: Rid) -> bool {
        if let Some((_, whole)) = self.listed.get().filter(|(read, _)| *read == epoch()) {
            return whole;
        }
        let whole = self.is_in(server, space) && self.list_shapes(server);
        self.listed.set(Some((epoch(), whole)));
        whole
    }

    /// Reads the shape at `index`, which a query has just found.
    pub fn read_found(&self, server: &Server, index: i32) {
        let known = self.body.borrow().parts().iter().any(|part| part.index as i32 == index);
        // Godot Physics aborts the process on an index that is out of range.
        if !known && (0..self.shape_count(server)).contains(&index) {
            self.add_part(server, index);
        }
    }

    fn is_in(&self, server: &Server, space: Rid) -> bool {
        self.object.is_some_and(ids::exists)
            && match &self.holder {
                Holder::Server => false,
                Holder::Csg(csg) => {
                    // Its body is freed and made anew whenever its collision is switched off and on.
                    let body = csg.clone().try_call("_get_root_collision_instance", &[]);
                    csg.is_inside_tree()
                        && body.is_ok_and(|body| body.try_to::<Rid>().ok() == Some(self.rid))
                }
                _ if self.listing.is_area => {
                    direct::area_get_space(&server.handle, self.rid) == space
                }
                _ => direct::body_get_space(&server.handle, self.rid) == space,
            }
    }

    fn list_shapes(self: &Rc<Self>, server: &Server) -> bool {
        self.read_pose(server, |_| false);
        self.body.borrow_mut().clear_parts();
        let Holder::Node { node, .. } = &self.holder else {
            (0..self.shape_count(server)).for_each(|index| self.add_part(server, index));
            return true;
        };
        self.listing.for_each_enabled(server, node, |part| self.body.borrow_mut().add_part(part))
    }

    fn add_part(&self, server: &Server, index: i32) {
        let shape = self.listing.shape(server, index);
        if let Some(part) = self.listing.part(server, (index, shape), || self.witness(shape)) {
            self.body.borrow_mut().add_part(part);
        }
    }

    fn witness(&self, shape: Rid) -> Witness {
        let found = match &self.holder {
            Holder::Node { node, .. } => Some(witness_in(node, shape)),
            Holder::Csg(csg) => {
                csg.get_meshes().get(1).and_then(|mesh| mesh.object_id()).map(Witness::Version)
            }
            Holder::Server => {
                self.object.and_then(ids::find).and_then(|map| witness_in_library(&map, shape))
            }
        };
        found.unwrap_or(Witness::None)
    }
}
