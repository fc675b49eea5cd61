//! What the editor shows and offers: warnings, inspector hints, gizmos and the swing's preview.
//!
//! It judges and sweeps with the game's own code, through [`crate::runtime::understudy`]. It never
//! poses a character or adds to a scene, and what it does change goes through undo.

mod edit;
mod figure;
mod fit;
mod gizmo;
pub mod hints;
mod inspector;
pub mod members;
mod paint;
mod plugin;
mod preview;
mod timeline;
mod vocabulary;
pub mod warnings;
mod window_panel;

use godot::prelude::*;

use crate::report;

/// True, with a message, in the editor: a `@tool` script may call `method` there.
pub fn refuses<T: Inherits<Object>>(subject: &Gd<T>, method: &str) -> bool {
    let editing = godot::init::is_editor_hint();
    if editing {
        report::fault(
            subject,
            format_args!(
                "`{method}` was called in the editor, where no combat runs, so it did nothing. \
                 Check `Engine.is_editor_hint()` first."
            ),
        );
    }
    editing
}
