//! Fits a socket to the meshes that it sits beside.

use godot::classes::{CsgShape3D, Mesh, MeshInstance3D};
use godot::prelude::*;
use melee_core::authoring::{blade_along, bounds_of};
use melee_core::math::{Affine, Vec3};
use melee_core::motion::Placement;

use super::edit::{self, tidy, tidy_vector};
use super::figure::place_of;
use crate::classes::MeleeSocket;
use crate::convert::{to_affine, to_vec};
use crate::{ids, scene};

const NO_MESH: &str = "There is no mesh to fit to. Put the socket under the weapon's mesh, or \
    beside it. Hidden and skinned meshes do not count.";
const WHOLE_CHARACTER: &str = "The socket's parent is a whole character. Move the socket under \
    the weapon.";
const NO_SCALE: &str = "The socket, or a node above it, has a scale of zero.";

/// An error says why it could not.
pub fn fit(socket: &Gd<MeleeSocket>) -> Result<(), &'static str> {
    let weapon = socket.get_parent_node_3d().ok_or(NO_MESH)?;
    let node = weapon.clone().upcast::<Node>();
    if scene::is_character(&node) {
        return Err(WHOLE_CHARACTER);
    }
    let mut triangles = Vec::new();
    add_triangles(&node, socket, &mut triangles);
    let (own, parent) = place_of(socket).zip(place_of(&weapon)).ok_or(NO_SCALE)?;
    let (center, size) = bounds_of(&triangles, Placement::from(&own).rotation).ok_or(NO_MESH)?;
    let shape = socket.bind().shape;
    let (position, mut values) = match shape {
        MeleeSocket::SHAPE_TWO_POINT => {
            let blade = blade_along(&triangles, parent.translation).ok_or(NO_MESH)?;
            let tip = own.matrix3.inverse() * (blade.tip() - blade.hilt());
            let values = vec![
                ("radius", tidy(blade.radius).to_variant()),
                ("end_offset", tidy_vector(tip, &own).to_variant()),
                ("end_node", Variant::nil()),
            ];
            (blade.hilt(), values)
        }
        MeleeSocket::SHAPE_BOX => {
            (center, vec![("size", tidy_vector(size, &Affine::IDENTITY).to_variant())])
        }
        _ => {
            let reaches = triangles.as_flattened().iter().map(|corner| corner.distance(center));
            (center, vec![("radius", tidy(reaches.fold(0.0, f64::max)).to_variant())])
        }
    };
    let local = parent.inverse().transform_point3(position);
    values.push(("position", tidy_vector(local, &parent).to_variant()));
    edit::set(&socket.clone().upcast(), "Fit Socket to Mesh", &values);
    Ok(())
}

/// In world space. What is under the socket would move with it, so that is left out.
fn add_triangles(node: &Gd<Node>, socket: &Gd<MeleeSocket>, triangles: &mut Vec<[Vec3; 3]>) {
    let shown = ids::cast::<Node3D>(node).filter(|node| node.is_visible());
    let Some(spatial) = shown.filter(|node| node.instance_id() != socket.instance_id()) else {
        return;
    };
    if let Some(mesh) = mesh_of(node) {
        let (place, faces) = (to_affine(spatial.get_global_transform()), mesh.get_faces());
        let placed =
            |face: &[Vector3; 3]| face.map(|corner| place.transform_point3(to_vec(corner)));
        let faces = faces.as_slice().as_chunks().0.iter().map(placed);
        triangles.extend(faces.filter(|face| face.iter().all(|corner| corner.is_finite())));
    }
    scene::children(node).for_each(|child| add_triangles(&child, socket, triangles));
}

/// A skinned mesh is a body, and its vertices are not where it is drawn.
fn mesh_of(node: &Gd<Node>) -> Option<Gd<Mesh>> {
    match_class! { node.clone(),
        instance @ MeshInstance3D => instance.get_mesh().filter(|_| instance.get_skin().is_none()),
        csg @ CsgShape3D => csg.get_meshes().get(1).and_then(|mesh| mesh.try_to().ok()),
        _ => None,
    }
}
