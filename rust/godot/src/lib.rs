//! The MeleeTrace extension.
//!
//! [`classes`] are what a game sees: settings, signals and docs. They hold no combat state. That
//! lives in [`runtime`], on the main thread, so a script may free any node at any time, and no node
//! is ever borrowed while a script runs. [`scene`], [`rig`], [`animation`] and [`physics`] read the
//! engine for the core. [`effects`] and [`net`] play what follows a hit, and [`editor`] is the tools.

use godot::init::{ExtensionLibrary, InitStage, gdextension};

mod animation;
mod classes;
mod collections;
mod convert;
mod direct;
mod editor;
mod effects;
mod first_import;
mod flat;
#[cfg(feature = "floor")]
mod floor;
mod ids;
mod limits;
mod names;
mod net;
mod outline;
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
        if stage == InitStage::Scene {
            runtime::watch::switches::start();
        }
        if stage == InitStage::MainLoop {
            net::start();
        }
        if stage == InitStage::Core && !godot::sys::is_editor_binary() {
            allow_help_in_games();
        }
        if stage == InitStage::Editor {
            first_import::guard();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::MainLoop {
            runtime::shut_down();
        }
    }
}

/// One library serves the editor and the game, so the game has the F1 help too. godot-rust would
/// warn of that in every player's log, and only this variable stops it.
fn allow_help_in_games() {
    const NAME: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let others = std::env::var(NAME).unwrap_or_default();
    // SAFETY: a game loads its extensions before it starts any thread that reads the environment.
    unsafe { std::env::set_var(NAME, format!("RegisterDocsInExport,{others}")) };
}
