//! The MeleeTrace extension.
//!
//! [`classes`] are what a game sees: settings, signals and docs. They hold no combat state. That
//! lives in [`runtime`], on the main thread, so a script may free any node at any time, and no node
//! is ever borrowed while a script runs. [`scene`], [`rig`], [`animation`] and [`physics`] read the
//! engine for the core.

use godot::init::{ExtensionLibrary, InitStage, gdextension};

mod animation;
mod classes;
mod collections;
mod convert;
mod direct;
mod effects;
mod ids;
mod names;
mod net;
mod physics;
mod report;
mod rig;
mod runtime;
mod scene;
mod script;
mod watched;

struct MeleeTraceExtension;

// SAFETY: this is the library's one entry point, and it keeps godot-rust's default init levels.
#[gdextension]
unsafe impl ExtensionLibrary for MeleeTraceExtension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::MainLoop {
            net::start();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::MainLoop {
            runtime::shut_down();
        }
    }
}
