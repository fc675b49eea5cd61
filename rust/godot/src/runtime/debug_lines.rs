//! Draws what was swept, as lines that linger.

use std::cell::RefCell;

use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::InternalMode;
use godot::classes::{ImmediateMesh, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use melee_core::geometry::Blade;
use melee_core::math::Vec3;
use melee_core::motion::Path;

use crate::classes::{MeleeHit, MeleeSocket, MeleeTrace};
use crate::convert::{to_vec, to_vector};
use crate::ids::{self, IdMap};

const HIT_COLOR: Color = Color::from_rgb(1.0, 0.15, 0.1);
const NORMAL_COLOR: Color = Color::WHITE;
const NORMAL_LENGTH: f64 = 0.25;
const CIRCLE_SIDES: u32 = 12;

struct Line {
    ends: [Vec3; 2],
    color: Color,
    seconds_left: f64,
}

#[derive(Default)]
struct Canvas {
    lines: Vec<Line>,
    node: Option<InstanceId>,
}

thread_local! {
    /// By viewport, since each may have a world of its own.
    static CANVASES: RefCell<IdMap<InstanceId, Canvas>> = RefCell::default();
}

pub fn clear() {
    CANVASES.take();
}

pub fn add_path(
    trace: &Gd<MeleeTrace>,
    socket: &Gd<MeleeSocket>,
    path: &Path,
    (from, to): (f64, f64),
    has_hit: bool,
) {
    let mut lines = Vec::new();
    for [(_, start), (_, end)] in path.pieces(from, to) {
        lines.extend([
            [start.hilt(), end.hilt()],
            [start.tip(), end.tip()],
            [end.hilt(), end.tip()],
        ]);
    }
    outline(&path.blade_at(to), &mut lines);
    add(trace, lines, if has_hit { HIT_COLOR } else { socket.bind().debug_color });
}

pub fn add_contact(trace: &Gd<MeleeTrace>, hit: &MeleeHit) {
    let point = to_vec(hit.position);
    add(trace, vec![[point, point + to_vec(hit.normal) * NORMAL_LENGTH]], NORMAL_COLOR);
}

fn outline(blade: &Blade, lines: &mut Vec<[Vec3; 2]>) {
    if !blade.is_round() {
        for (edge, a, b) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)]
            .map(|(i, j, k)| (blade.axes[i], blade.axes[j], blade.axes[k]))
        {
            lines.extend(
                [a + b, a - b, b - a, -a - b]
                    .map(|side| [blade.center + side - edge, blade.center + side + edge]),
            );
        }
        return;
    }
    let along = blade.axes[0].normalize_or(Vec3::Y);
    let (across, through) = along.any_orthonormal_pair();
    for (x, y) in [(along, across), (along, through), (across, through)] {
        let point = |side: u32| {
            let (sine, cosine) = (std::f64::consts::TAU * (f64::from(side) + 0.5)
                / f64::from(CIRCLE_SIDES))
            .sin_cos();
            let outward = x * cosine + y * sine;
            blade.center + blade.axes[0] * outward.dot(along).signum() + outward * blade.radius
        };
        lines.extend((0..CIRCLE_SIDES).map(|side| [point(side), point(side + 1)]));
    }
}

fn add(trace: &Gd<MeleeTrace>, lines: Vec<[Vec3; 2]>, color: Color) {
    let Some(viewport) = trace.get_viewport() else { return };
    let seconds_left = trace.bind().debug_draw_duration.max(0.0);
    let lines = lines.into_iter().map(|ends| Line { ends, color, seconds_left });
    CANVASES.with_borrow_mut(|canvases| {
        canvases.entry(viewport.instance_id()).or_default().lines.extend(lines)
    });
}

pub fn redraw(seconds: f64) {
    // Taken out, since adding a node runs game code.
    let mut canvases = CANVASES.take();
    canvases.retain(|&viewport, canvas| {
        ids::find(viewport).is_some_and(|viewport| canvas.redraw(viewport, seconds))
    });
    CANVASES.set(canvases);
}

impl Canvas {
    /// Returns whether it has anything left to draw.
    fn redraw(&mut self, mut viewport: Gd<Node>, seconds: f64) -> bool {
        let existing = self.node.and_then(ids::find::<MeshInstance3D>);
        self.lines.retain(|line| line.seconds_left >= 0.0);
        if self.lines.is_empty() {
            existing.into_iter().for_each(|mut node| node.queue_free());
            return false;
        }
        let mut mesh = ImmediateMesh::new_gd();
        mesh.surface_begin(PrimitiveType::LINES);
        for line in &mut self.lines {
            mesh.surface_set_color(line.color);
            line.ends.into_iter().for_each(|end| mesh.surface_add_vertex(to_vector(end)));
            line.seconds_left -= seconds;
        }
        mesh.surface_end();
        let mut node = existing.clone().unwrap_or_else(new_node);
        node.set_mesh(&mesh);
        if existing.is_none() {
            self.node = Some(node.instance_id());
            viewport.add_child_ex(&node).internal(InternalMode::BACK).done();
        }
        true
    }
}

fn new_node() -> Gd<MeshInstance3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
    let mut node = MeshInstance3D::new_alloc();
    node.set_material_override(&material);
    node.set_cast_shadows_setting(godot::classes::geometry_instance_3d::ShadowCastingSetting::OFF);
    node
}
