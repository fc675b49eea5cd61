//! Changes to the edited scene, each one step of undo.

use godot::classes::EditorInterface;
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};

use crate::convert::to_vector;

pub fn set(node: &Gd<Node>, action: &str, values: &[(&str, Variant)]) {
    let with_old = |(property, new): &(&'_ str, Variant)| (node.get(*property), new.clone());
    let changes: Vec<_> = values.iter().map(|value| (value.0, with_old(value))).collect();
    record(node, action, &changes);
}

/// Each change is a property with its old and new values. With no difference, there is no step.
pub fn record(node: &Gd<Node>, action: &str, changes: &[(&str, (Variant, Variant))]) {
    let changed: Vec<_> = changes.iter().filter(|(_, (old, new))| old != new).collect();
    let history = EditorInterface::singleton().get_editor_undo_redo();
    let Some(mut history) = history.filter(|_| !changed.is_empty()) else { return };
    history.create_action_ex(action).custom_context(node).done();
    for (property, (old, new)) in changed {
        history.add_do_property(node, *property, new);
        history.add_undo_property(node, *property, old);
    }
    history.commit_action();
}

/// To the millimetre or the millisecond, as the inspector shows it.
pub fn tidy(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

/// To about a millimetre in the world, for a vector in `space`.
pub fn tidy_vector(local: Vec3, space: &Affine) -> Vector3 {
    let steps = 10f64.powf(3.0 + space.matrix3.x_axis.length().log10().round());
    // Adding zero turns -0 into 0.
    to_vector((local * steps).round() / steps + 0.0)
}
