//! Shows figures for a time. Each is built once, as a mesh under the viewport.

use std::cell::RefCell;
use std::collections::VecDeque;

use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{ArrayMesh, Engine, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use melee_core::math::Vec3;

use super::palette::Palette;
use crate::classes::MeleeTrace;
use crate::convert::to_mesh_arrays;
use crate::{ids, report};

/// Figures on show at once, past which the oldest go early.
const MAX_FIGURES: usize = 2048;

/// In world space.
pub struct Figure {
    pub color: Color,
    /// It is solid, and goes over the volumes.
    pub is_mark: bool,
    pub corners: Vec<Vec3>,
    pub indices: Vec<i32>,
    pub lines: Vec<[Vec3; 2]>,
}

struct Order {
    viewport: InstanceId,
    seconds: f64,
    figure: Figure,
}

struct Shown {
    node: InstanceId,
    seconds_left: f64,
    /// The rendered frame that is its first.
    frame: u64,
}

#[derive(Default)]
struct Canvas {
    shown: VecDeque<Shown>,
    palette: Palette,
}

thread_local! {
    static ORDERS: RefCell<Vec<Order>> = RefCell::default();
    static CANVAS: RefCell<Canvas> = RefCell::default();
}

impl Figure {
    pub fn new(color: Color) -> Self {
        Self { color, is_mark: false, corners: Vec::new(), indices: Vec::new(), lines: Vec::new() }
    }
}

pub fn clear() {
    ORDERS.take();
    CANVAS.take();
}

/// They are shown by the next [`redraw`], since adding a node runs game code.
pub fn add(trace: &Gd<MeleeTrace>, figures: Vec<Figure>) {
    let Some(viewport) = trace.get_viewport().map(|it| it.instance_id()) else { return };
    let asked = trace.bind().debug_draw_duration;
    let seconds = report::amount(trace, "debug_draw_duration", asked, 0.0);
    let orders = figures.into_iter().map(|figure| Order { viewport, seconds, figure });
    ORDERS.with_borrow_mut(|all| all.extend(orders.filter(|it| !it.figure.lines.is_empty())));
}

/// Call at the end of each tick, with the game time that has passed.
pub fn redraw(seconds: f64) {
    if ORDERS.with_borrow(Vec::is_empty) && CANVAS.with_borrow(|canvas| canvas.shown.is_empty()) {
        return;
    }
    let (mut canvas, orders) = (CANVAS.take(), ORDERS.take());
    let frame = Engine::singleton().get_process_frames();
    let mut excess = (canvas.shown.len() + orders.len()).saturating_sub(MAX_FIGURES);
    canvas.shown.retain_mut(|shown| {
        shown.seconds_left -= seconds;
        // However brief, it is seen once.
        let stays = excess == 0 && (shown.seconds_left > 0.0 || shown.frame == frame);
        excess = excess.saturating_sub(1);
        if !stays {
            ids::find::<Node>(shown.node).into_iter().for_each(|mut node| node.queue_free());
        }
        stays
    });
    for Order { viewport, seconds, figure } in orders.into_iter().skip(excess) {
        if let Some(mut viewport) = ids::find::<Node>(viewport) {
            let node = canvas.node_for(&figure);
            canvas.shown.push_back(Shown {
                node: node.instance_id(),
                seconds_left: seconds,
                frame,
            });
            viewport.add_child_ex(&node).internal(InternalMode::BACK).done();
        }
    }
    CANVAS.set(canvas);
}

impl Canvas {
    fn node_for(&mut self, figure: &Figure) -> Gd<MeshInstance3D> {
        let paint = self.palette.paint(figure.color);
        let (solid, lines) = match figure.is_mark {
            true => (&paint.mark, &paint.mark),
            false => (&paint.volume, &paint.lines),
        };
        let mut mesh = ArrayMesh::new_gd();
        add_surface(&mut mesh, PrimitiveType::TRIANGLES, &figure.corners, &figure.indices, solid);
        add_surface(&mut mesh, PrimitiveType::LINES, figure.lines.as_flattened(), &[], lines);
        let mut node = MeshInstance3D::new_alloc();
        node.set_mesh(&mesh);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_gi_mode(GiMode::DISABLED);
        node.set_ignore_occlusion_culling(true);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node
    }
}

fn add_surface(
    mesh: &mut Gd<ArrayMesh>,
    primitive: PrimitiveType,
    corners: &[Vec3],
    indices: &[i32],
    material: &Gd<ShaderMaterial>,
) {
    let surface = mesh.get_surface_count();
    mesh.add_surface_from_arrays(primitive, &to_mesh_arrays(corners, indices));
    mesh.surface_set_material(surface, material);
}
