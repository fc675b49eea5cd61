//! Keeps Godot from aborting as it ends a project's first headless import.
//!
//! On finding a new extension, the editor reloads its help on a thread, which then defers a call. If
//! the editor quits first, that call reads the help after it has been freed (godot#111048).

use godot::classes::{DisplayServer, EditorInterface, Engine};
use godot::prelude::*;

/// Call as the editor loads the extension. It has a main loop only if it has just found it.
pub fn guard() {
    let engine = Engine::singleton();
    if engine.is_editor_hint()
        && engine.get_main_loop().is_some()
        && DisplayServer::singleton().get_name() == "headless"
    {
        Callable::from_fn("wait_for_help", |_| wait_for_help()).call_deferred(&[]);
    }
}

/// The inspector shows help with each property, so it waits for that thread.
fn wait_for_help() {
    if let Some(mut inspector) = EditorInterface::singleton().get_inspector() {
        let (shown, sample) = (inspector.get_edited_object(), Resource::new_gd());
        inspector.edit(&sample);
        inspector.call("edit", &[shown.to_variant()]);
    }
}
