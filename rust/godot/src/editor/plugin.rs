use godot::classes::{EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use super::gizmo::MeleeSocketGizmos;
use super::inspector::MeleeInspector;
use super::preview::MeleeSwingPreview;
use super::{vocabulary, warnings};

/// Godot adds it by itself, so there is nothing to enable.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
pub struct MeleeEditorPlugin {
    tools: Option<(Gd<MeleeSocketGizmos>, Gd<MeleeInspector>, Gd<MeleeSwingPreview>)>,
    warnings: warnings::Watch,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for MeleeEditorPlugin {
    fn get_plugin_name(&self) -> GString {
        "MeleeTrace".into()
    }

    fn enter_tree(&mut self) {
        let mut preview = MeleeSwingPreview::new_alloc();
        preview.set_name("MeleeSwingPreview");
        let (gizmos, inspector) = (MeleeSocketGizmos::create(), MeleeInspector::create(&preview));
        self.base_mut().add_child(&preview);
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_inspector_plugin(&inspector);
        self.tools = Some((gizmos, inspector, preview));
    }

    fn exit_tree(&mut self) {
        let Some((gizmos, inspector, mut preview)) = self.tools.take() else { return };
        self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().remove_inspector_plugin(&inspector);
        preview.queue_free();
    }

    fn process(&mut self, seconds: f64) {
        let editor = EditorInterface::singleton();
        let scanned = || editor.get_resource_filesystem().is_some_and(|files| !files.is_scanning());
        if !vocabulary::has_read_presets() && scanned() {
            vocabulary::read_presets();
        }
        self.tools.iter_mut().for_each(|(gizmos, ..)| gizmos.bind_mut().redraw_changed());
        self.warnings.update(seconds);
    }
}
