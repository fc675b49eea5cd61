//! Draws each socket in the viewport, with handles for its sizes.

use godot::classes::{
    Camera3D, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin, Input, Material,
};
use godot::global::Key;
use godot::prelude::*;
use melee_core::math::Vec3;
use melee_core::motion::Form;

use super::edit::{self, tidy, tidy_vector};
use super::figure::{Figure, HANDLES, Handle, SIZE_X, TIP, frame_of, place_of};
use super::paint::Paint;
use crate::classes::MeleeSocket;
use crate::convert::{to_vec, to_vector};
use crate::ids::{self, IdMap};
use crate::outline;

/// Metres below which a drag does not take a size, so that its handle can be found again.
const SMALLEST: f64 = 0.001;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin)]
pub struct MeleeSocketGizmos {
    drawn: IdMap<InstanceId, Option<Figure>>,
    paint: Paint,
    base: Base<EditorNode3DGizmoPlugin>,
}

impl MeleeSocketGizmos {
    pub fn create() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        gizmos.create_handle_material("handles");
        gizmos
    }

    /// A figure also changes with the rig's scale and its end node, which tell the socket nothing.
    pub fn redraw_changed(&mut self) {
        self.drawn.retain(|socket, _| socket.lookup_validity());
        for (&id, drawn) in &mut self.drawn {
            let socket = ids::find::<MeleeSocket>(id).filter(|socket| socket.is_inside_tree());
            let Some(mut socket) = socket else { continue };
            let figure = Figure::of(&socket);
            if !figure.zip(*drawn).map_or(figure == *drawn, |(new, old)| new.looks_like(&old)) {
                *drawn = figure;
                socket.update_gizmos();
            }
        }
    }
}

fn socket_of(gizmo: Option<&Gd<EditorNode3DGizmo>>) -> Option<Gd<MeleeSocket>> {
    gizmo?.get_node_3d()?.try_cast().ok()
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for MeleeSocketGizmos {
    fn get_gizmo_name(&self) -> GString {
        "MeleeSocket".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| ids::is::<MeleeSocket>(&node.upcast()))
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let (Some(socket), Some(mut gizmo)) = (socket_of(gizmo.as_ref()), gizmo) else { return };
        gizmo.clear();
        let figure = socket.is_inside_tree().then(|| Figure::of(&socket)).flatten();
        self.drawn.insert(socket.instance_id(), figure);
        let Some(figure) = figure else { return };
        let lines = outline::lines(&figure.blade());
        let lines = lines.as_flattened().iter().map(|end| to_vector(figure.local(*end))).collect();
        gizmo.add_lines(&lines, &self.paint.on_top(figure.color));
        gizmo.add_collision_segments(&lines);
        let handles = figure.handles();
        gizmo.add_handles(
            &handles
                .iter()
                .map(|it| to_vector(figure.local(it.from + it.way * it.distance)))
                .collect(),
            self.base().get_material("handles").map(Gd::upcast::<Material>).as_ref(),
            &handles.iter().map(|handle| handle.id).collect(),
        );
    }

    fn get_handle_name(&self, _: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> GString {
        HANDLES[id as usize].0.into()
    }

    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, id: i32, _: bool) -> Variant {
        socket_of(gizmo.as_ref()).map(|it| it.get(HANDLES[id as usize].1)).unwrap_or_default()
    }

    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _secondary: bool,
        camera: Option<Gd<Camera3D>>,
        pointer: Vector2,
    ) {
        if let (Some(mut socket), Some(camera)) = (socket_of(gizmo.as_ref()), camera)
            && let Some(value) = dragged(&socket, id, &camera, pointer)
        {
            socket.set(HANDLES[id as usize].1, &value);
        }
    }

    fn commit_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        id: i32,
        _secondary: bool,
        old: Variant,
        cancel: bool,
    ) {
        let Some(mut socket) = socket_of(gizmo.as_ref()) else { return };
        let (name, property) = HANDLES[id as usize];
        if cancel {
            return socket.set(property, &old);
        }
        let change = (property, (old, socket.get(property)));
        edit::record(&socket.upcast(), &format!("Change Socket {name}"), &[change]);
    }
}

/// The value that puts a handle nearest to the pointer.
fn dragged(
    socket: &Gd<MeleeSocket>,
    id: i32,
    camera: &Gd<Camera3D>,
    pointer: Vector2,
) -> Option<Variant> {
    let (figure, place) = (Figure::of(socket)?, place_of(socket)?);
    let Handle { from, way, distance, .. } = figure.handles().into_iter().find(|it| it.id == id)?;
    let to_figure = frame_of(&place).inverse();
    let eye = to_figure.transform_point3(to_vec(camera.project_ray_origin(pointer)));
    let sight = to_figure.matrix3 * to_vec(camera.project_ray_normal(pointer));
    let tip = |tip: Vec3| tidy_vector(figure.local(tip), &place).to_variant();
    if id == TIP && Input::singleton().is_key_pressed(Key::SHIFT) {
        let depth = to_figure.matrix3 * to_vec(camera.get_global_basis().col_c());
        return Some(tip(eye + sight * (way * distance - eye).dot(depth) / sight.dot(depth)));
    }
    // Seen end on, the line has no point that is nearest.
    let across = Some(way.reject_from(sight)).filter(|across| across.length() > 0.02)?;
    let distance = ((eye - from).dot(across) / across.length_squared()).max(SMALLEST);
    Some(match (id, figure.form) {
        (TIP, _) => tip(way * distance.max(10.0 * SMALLEST)),
        (_, Form::Box { .. }) => {
            let mut size = socket.get("size").to::<Vector3>().to_array();
            size[(id - SIZE_X) as usize] = tidy(distance * 2.0) as f32;
            Vector3::from_array(size).to_variant()
        }
        _ => tidy(distance).to_variant(),
    })
}
