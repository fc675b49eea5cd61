//! The nodes that show a take. They are the editor's own, and no part of the edited scene.

use godot::classes::base_material_3d::BillboardMode;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::PrimitiveType;
use godot::classes::{ArrayMesh, GeometryInstance3D, Label3D, Material, MeshInstance3D};
use godot::prelude::*;
use melee_core::geometry::Blade;
use melee_core::math::Vec3;

use super::take::{Hit, Shown};
use crate::convert::{to_mesh_arrays, to_vector};
use crate::editor::paint::Paint;
use crate::outline;

/// The editor's cameras see this layer, and a game's cameras and bakes do not.
const EDITOR_LAYER: u32 = 1 << 26;

/// Metres that a blade travels between two of the lines across its sweep.
const RUNG_SPACING: f64 = 0.15;

const MARK_RADIUS: f64 = 0.035;
const NORMAL_LENGTH: f64 = 0.2;

/// A label stays this big on screen. More than this many would hide the swing.
const LABEL_PIXEL: f32 = 0.0018;
const LABELS: usize = 24;

pub fn swing(shown: &Shown, paint: &Paint) -> Gd<Node3D> {
    let mut group = Node3D::new_alloc();
    for (blades, color) in &shown.sweeps {
        let mut volume = solid(blades, &paint.volume(color.with_alpha(0.3)));
        volume.set_name("Volume");
        group.add_child_ex(&volume).force_readable_name(true).done();
        group.add_child(&lines(&contours(blades), &paint.plain(color.with_alpha(0.7))));
    }
    for (index, hit) in shown.hits.iter().enumerate() {
        let mut mark = outline::lines(&Blade::sphere(hit.point, MARK_RADIUS));
        mark.push([hit.point, hit.point + hit.normal * NORMAL_LENGTH]);
        group.add_child(&lines(&mark, &paint.on_top(hit.verdict().1)));
        if index < LABELS && shown.hits[..index].iter().all(|earlier| earlier.name != hit.name) {
            group.add_child(&label(hit));
        }
    }
    group
}

/// The blades at the playhead: filled while the window is open, and only outlined while it is not.
pub fn blades(blades: &[(Blade, Color)], open: bool, paint: &Paint) -> Gd<Node3D> {
    let mut group = Node3D::new_alloc();
    for (blade, color) in blades.iter().filter(|(blade, _)| blade.is_finite()) {
        let edge = Color::WHITE.with_alpha(if open { 1.0 } else { 0.5 });
        group.add_child(&lines(&outline::lines(blade), &paint.on_top(edge)));
        if open {
            group.add_child(&solid(&[*blade; 2], &paint.plain(color.with_alpha(0.5))));
        }
    }
    group
}

/// The paths of hilt and tip, rungs between them, and the blade at each end.
fn contours(blades: &[Blade]) -> Vec<[Vec3; 2]> {
    let mut lines: Vec<_> =
        blades.first().into_iter().chain(blades.last()).flat_map(outline::lines).collect();
    let mut travel = 0.0;
    for [from, to] in blades.array_windows() {
        lines.extend([[from.hilt(), to.hilt()], [from.tip(), to.tip()]]);
        travel += from.farthest_from(to);
        if travel > RUNG_SPACING {
            travel = 0.0;
            lines.push([to.hilt(), to.tip()]);
        }
    }
    lines
}

fn solid(blades: &[Blade], material: &Gd<Material>) -> Gd<MeshInstance3D> {
    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for [from, to] in blades.array_windows() {
        outline::add_hull(from, to, &mut corners, &mut indices);
    }
    instance(PrimitiveType::TRIANGLES, &corners, &indices, material)
}

fn lines(lines: &[[Vec3; 2]], material: &Gd<Material>) -> Gd<MeshInstance3D> {
    instance(PrimitiveType::LINES, lines.as_flattened(), &[], material)
}

fn instance(
    primitive: PrimitiveType,
    corners: &[Vec3],
    indices: &[i32],
    material: &Gd<Material>,
) -> Gd<MeshInstance3D> {
    let mut mesh = ArrayMesh::new_gd();
    if !corners.is_empty() {
        mesh.add_surface_from_arrays(primitive, &to_mesh_arrays(corners, indices));
    }
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_material_override(material);
    for_editor_only(node.upcast_mut());
    node
}

fn label(hit: &Hit) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_auto_translate_mode(godot::classes::node::AutoTranslateMode::DISABLED);
    label.set_text(&hit.name);
    label.set_modulate(hit.verdict().1);
    label.set_position(to_vector(hit.point));
    label.set_offset(Vector2::new(0.0, 48.0));
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    label.set_pixel_size(LABEL_PIXEL);
    label.set_render_priority(4);
    label.set_outline_render_priority(3);
    for_editor_only(label.upcast_mut());
    label
}

fn for_editor_only(node: &mut GeometryInstance3D) {
    node.set_layer_mask(EDITOR_LAYER);
    node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
}
