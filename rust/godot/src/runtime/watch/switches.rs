//! The switches for every trace at once: a project setting, until a script says otherwise.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::{Os, ProjectSettings};
use godot::prelude::*;

pub struct Switch {
    setting: &'static str,
    on: AtomicBool,
}

pub static DRAW: Switch = Switch::new("melee_trace/debug/draw_swings");
pub static EXPLAIN: Switch = Switch::new("melee_trace/debug/explain_swings");

impl Switch {
    const fn new(setting: &'static str) -> Self {
        Self { setting, on: AtomicBool::new(false) }
    }

    pub fn is_on(&self) -> bool {
        self.on.load(Ordering::Relaxed)
    }

    pub fn set(&self, on: bool) {
        self.on.store(on, Ordering::Relaxed);
    }
}

/// Lists the settings in the editor, and reads them. One that is off is not saved in the project.
pub fn start() {
    let mut settings = ProjectSettings::singleton();
    for switch @ &Switch { setting, .. } in [&DRAW, &EXPLAIN] {
        if !settings.has_setting(setting) {
            settings.set_setting(setting, &false.to_variant());
        }
        settings.set_initial_value(setting, &false.to_variant());
        settings.set_as_basic(setting, true);
        // One that was left on by mistake does not reach players.
        let wanted = settings.get_setting_with_override(setting).booleanize();
        switch.set(wanted && Os::singleton().is_debug_build());
    }
}
