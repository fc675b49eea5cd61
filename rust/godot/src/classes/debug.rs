use godot::prelude::*;

use crate::runtime::watch::switches;

/// The debug switches for every trace at once, for a console command or a key.
///
/// Each starts as its project setting under `melee_trace/debug`, or off in a release export. A change
/// also reaches the swings that are already open.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct MeleeDebug;

#[godot_api]
impl MeleeDebug {
    /// Draws every swing, as [member MeleeTrace.draw_debug] does for one trace.
    #[func]
    fn set_drawing(enabled: bool) {
        switches::DRAW.set(enabled);
    }

    /// Whether every swing is drawn.
    #[func]
    fn is_drawing() -> bool {
        switches::DRAW.is_on()
    }

    /// Explains every swing, as [member MeleeTrace.explain_swings] does for one trace.
    #[func]
    fn set_explaining(enabled: bool) {
        switches::EXPLAIN.set(enabled);
    }

    /// Whether every swing is explained.
    #[func]
    fn is_explaining() -> bool {
        switches::EXPLAIN.is_on()
    }
}
