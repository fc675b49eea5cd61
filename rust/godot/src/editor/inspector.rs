//! Adds the buttons and panels at the top of a socket's or a window's inspector.

use godot::classes::control::SizeFlags;
use godot::classes::text_server::{AutowrapMode, OverrunBehavior};
use godot::classes::{Button, EditorInspectorPlugin, IEditorInspectorPlugin, Label, VBoxContainer};
use godot::prelude::*;

use super::fit::fit;
use super::preview::{MeleeSwingPreview, is_window};
use super::window_panel::MeleeWindowPanel;
use crate::classes::MeleeSocket;
use crate::ids::{self, Link};
use crate::script;

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorInspectorPlugin)]
pub struct MeleeInspector {
    preview: Link<MeleeSwingPreview>,
    base: Base<EditorInspectorPlugin>,
}

impl MeleeInspector {
    pub fn create(preview: &Gd<MeleeSwingPreview>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { preview: Link::to(Some(preview)), base })
    }
}

fn node_of(object: Option<Gd<Object>>) -> Option<Gd<Node>> {
    object?.try_cast::<Node>().ok().filter(|node| node.is_inside_tree())
}

#[godot_api]
impl IEditorInspectorPlugin for MeleeInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        node_of(object).is_some_and(|node| is_window(&node) || ids::is::<MeleeSocket>(&node))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let (Some(node), Some(preview)) = (node_of(object), self.preview.get()) else { return };
        let panel = match ids::cast::<MeleeSocket>(&node) {
            Some(socket) => socket_panel(&socket),
            None => MeleeWindowPanel::create(&node, &preview).upcast(),
        };
        self.base_mut().add_custom_control(&panel);
    }
}

fn socket_panel(socket: &Gd<MeleeSocket>) -> Gd<VBoxContainer> {
    let (mut panel, mut note) = (VBoxContainer::new_alloc(), Label::new_alloc());
    note.set_name("Summary");
    note.set_autowrap_mode(AutowrapMode::WORD_SMART);
    note.hide();
    let (socket, mut shown) = (Link::to(Some(socket)), note.clone());
    let tip = "Move and size the socket to cover the meshes of the node that it is under.";
    panel.add_child(&button("Fit", "Fit to Mesh", tip, move || {
        let refusal = socket.get().and_then(|socket| fit(&socket).err());
        if shown.is_instance_valid() {
            shown.set_visible(refusal.is_some());
            shown.set_text(refusal.unwrap_or_default());
        }
    }));
    panel.add_child(&note);
    panel
}

pub(super) fn button(
    name: &str,
    text: &str,
    tip: &str,
    mut pressed: impl FnMut() + 'static,
) -> Gd<Button> {
    let mut button = Button::new_alloc();
    button.set_name(name);
    button.set_text(text);
    button.set_tooltip_text(tip);
    button.set_theme_type_variation("InspectorActionButton");
    button.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
    button.set_h_size_flags(SizeFlags::EXPAND_FILL);
    script::connect(&button, "pressed", &Callable::from_fn("pressed", move |_| pressed()));
    button
}
