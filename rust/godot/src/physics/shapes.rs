//! Reads the server's shapes as the core's. Primitives are read in every tick; meshes are kept.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{ConcavePolygonShape3D, Shape3D};
use godot::prelude::*;
use melee_core::geometry::{Corners, Heightmap, Mesh, Shape};

use super::engine::{Server, epoch};
use crate::convert::to_vec;
use crate::direct;
use crate::ids::{self, IdMap};
use crate::runtime::time;
use crate::script::Connection;

/// Godot Physics copies a mesh to show it. Up to this many vertices that is cheap enough for every
/// tick, which also catches a write straight to the server.
const CHEAP_TO_COPY: usize = 3 * 256;

/// Ticks for which a mesh is kept unused if nothing will say that it has been freed.
const UNOWNED_LIFE: f64 = 3600.0;

/// Something that shows when a mesh has changed, without reading it.
pub enum Witness {
    Resource(Gd<Shape3D>),
    /// An object that is replaced whenever the mesh is.
    Version(InstanceId),
    None,
}

#[derive(PartialEq)]
enum Source {
    Faces(PackedVector3Array),
    Heights(i64, PackedFloat32Array),
}

struct Kept {
    shape: Option<Shape>,
    source: Source,
    witness: Option<InstanceId>,
    changed: Option<(Arc<AtomicBool>, Connection)>,
    used_at: f64,
}

thread_local! {
    /// By the whole RID, which the engine never uses twice.
    static KEPT: RefCell<IdMap<u64, Kept>> = RefCell::default();
    /// Those read in one epoch, since many bodies may share a shape.
    static LATEST: RefCell<(u64, IdMap<u64, Option<Shape>>)> = RefCell::default();
}

/// None for what has no surface to strike: a separation ray, or a shape with no data.
pub fn read(server: &Server, rid: Rid, witness: impl FnOnce() -> Witness) -> Option<Shape> {
    LATEST.with_borrow_mut(|(read_in, shapes)| {
        if std::mem::replace(read_in, epoch()) != epoch() {
            shapes.clear();
        }
        shapes.entry(rid.to_u64()).or_insert_with(|| read_afresh(server, rid, witness)).clone()
    })
}

fn read_afresh(server: &Server, rid: Rid, witness: impl FnOnce() -> Witness) -> Option<Shape> {
    let data = || direct::shape_get_data(&server.handle, rid);
    let round = || {
        let data = data().try_to::<VarDictionary>().ok()?;
        let number = |key| data.get(key)?.try_to::<f64>().ok();
        Some((number(&server.keys.radius)?, number(&server.keys.height)? / 2.0))
    };
    match ShapeType::from_ord(direct::shape_get_type(&server.handle, rid)) {
        ShapeType::SPHERE => {
            Some(Shape::Capsule { radius: data().try_to().ok()?, half_length: 0.0 })
        }
        ShapeType::BOX => Some(Shape::Box { half_extents: to_vec(data().try_to().ok()?) }),
        ShapeType::CAPSULE => round()
            .map(|(radius, half)| Shape::Capsule { radius, half_length: (half - radius).max(0.0) }),
        ShapeType::CYLINDER => {
            round().map(|(radius, half_height)| Shape::Cylinder { radius, half_height })
        }
        ShapeType::CONVEX_POLYGON => {
            let points =
                data().try_to::<PackedVector3Array>().ok().filter(|points| !points.is_empty())?;
            let points = points.as_slice();
            points
                .iter()
                .all(|point| point.is_finite())
                .then(|| Shape::Hull(points.iter().copied().map(to_vec).collect()))
        }
        ShapeType::WORLD_BOUNDARY => {
            let plane = data().try_to::<Plane>().ok()?;
            let offset = if server.negates_planes { -plane.d } else { plane.d };
            Some(Shape::HalfSpace { normal: to_vec(plane.normal), offset: offset.into() })
        }
        ShapeType::CONCAVE_POLYGON | ShapeType::HEIGHTMAP => read_large(server, rid, witness),
        _ => None,
    }
}

fn read_large(server: &Server, rid: Rid, witness: impl FnOnce() -> Witness) -> Option<Shape> {
    let old = KEPT.with_borrow_mut(|kept| kept.remove(&rid.to_u64()));
    if old.is_none() {
        evict();
    }
    let kept = Kept { used_at: time::now().to, ..refresh(server, rid, old, witness)? };
    let shape = kept.shape.clone();
    KEPT.with_borrow_mut(|all| all.insert(rid.to_u64(), kept));
    shape
}

fn refresh(
    server: &Server,
    rid: Rid,
    old: Option<Kept>,
    witness: impl FnOnce() -> Witness,
) -> Option<Kept> {
    // A resource keeps its RID for life, so it need only be looked for once.
    let known = old.as_ref().filter(|old| old.changed.is_some()).and_then(|old| old.witness);
    let witness = known.map_or_else(witness, Witness::Version);
    let witness_id = match &witness {
        Witness::Resource(resource) => Some(resource.instance_id()),
        Witness::Version(id) => Some(*id),
        Witness::None => None,
    };
    let is_dear = |source: &Source| server.is_godot_physics && source.len() > CHEAP_TO_COPY;
    let vouched_for = |old: &Kept| {
        let changed =
            old.changed.as_ref().is_some_and(|(changed, _)| changed.swap(false, Ordering::Relaxed));

        is_dear(&old.source) && !changed && witness_id.is_some() && witness_id == old.witness
    };
    if old.as_ref().is_some_and(vouched_for) {
        return old;
    }
    let shared = witness_id
        .and_then(ids::find::<ConcavePolygonShape3D>)
        .map(|resource| Source::Faces(resource.get_faces()));
    let source = shared
        .filter(is_dear)
        .or_else(|| Source::read(&server.handle.shape_get_data(rid).try_to().ok()?))?;
    let (shape, changed) = match old {
        Some(old) if old.source.same_as(&source) => (old.shape, old.changed),
        old => (source.build(), old.and_then(|old| old.changed)),
    };
    let changed = changed.or_else(|| {
        let Witness::Resource(resource) = &witness else { return None };
        let flag = Arc::new(AtomicBool::new(false));
        let raised = flag.clone();
        Some((
            flag,
            Connection::new(resource, "changed", move |_| raised.store(true, Ordering::Relaxed)),
        ))
    });
    Some(Kept { shape, source, witness: witness_id, changed, used_at: 0.0 })
}

fn evict() {
    let now = time::now().to;
    let alive = |kept: &Kept| {
        kept.witness.map_or(now - kept.used_at < UNOWNED_LIFE, InstanceId::lookup_validity)
    };
    KEPT.with_borrow_mut(|kept| kept.retain(|_, kept| alive(kept)));
}

pub fn clear() {
    KEPT.take();
    LATEST.take();
}

impl Source {
    fn read(data: &VarDictionary) -> Option<Self> {
        match data.get("faces") {
            Some(faces) => Some(Self::Faces(faces.try_to().ok()?)),
            None => Some(Self::Heights(
                data.get("width")?.try_to().ok()?,
                data.get("heights")?.try_to().ok()?,
            )),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Faces(faces) => faces.len(),
            Self::Heights(_, heights) => heights.len(),
        }
    }

    /// Arrays are copied on write, so while this one is held the same address means the same data.
    fn same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Faces(a), Self::Faces(b)) => std::ptr::eq(a.as_slice(), b.as_slice()) || a == b,
            (Self::Heights(width, a), Self::Heights(other_width, b)) => {
                let [a, b] = [a, b].map(PackedArray::as_slice);
                let same_bits = || a.iter().map(|h| h.to_bits()).eq(b.iter().map(|h| h.to_bits()));
                width == other_width && (std::ptr::eq(a, b) || same_bits())
            }
            _ => false,
        }
    }

    fn build(&self) -> Option<Shape> {
        Some(match self {
            Self::Faces(faces) => Shape::Mesh(Rc::new(Mesh::new(Faces(faces.clone())))),
            Self::Heights(width, heights) => Shape::Heightmap(Rc::new(Heightmap::new(
                usize::try_from(*width).ok()?,
                heights.to_vec(),
            )?)),
        })
    }
}

/// The engine's own array of a mesh's corners, shared rather than copied.
struct Faces(PackedVector3Array);

// SAFETY: the array is counted atomically and copied on write, and this handle is only ever read.
unsafe impl Send for Faces {}
// SAFETY: as above.
unsafe impl Sync for Faces {}

impl AsRef<[Corners]> for Faces {
    fn as_ref(&self) -> &[Corners] {
        const { assert!(size_of::<[Vector3; 3]>() == size_of::<Corners>()) };
        let corners = self.0.as_slice();
        // SAFETY: a Vector3 is three f32s in C layout, so any three of them are a `Corners`.
        unsafe { std::slice::from_raw_parts(corners.as_ptr().cast(), corners.len() / 3) }
    }
}
