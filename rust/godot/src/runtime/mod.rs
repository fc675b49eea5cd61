//! The combat state of a running game. All of it is on the main thread, and none of it in a node.

#[cfg(debug_assertions)]
mod allocations;
mod blow;
mod combat;
mod damage;
pub mod driver;
mod fighter;
mod following;
mod identity;
mod monitors;
pub mod roster;
mod settings;
pub mod states;
mod strikes;
mod swings;
pub mod tag_windows;
pub mod time;
pub mod understudy;
pub mod watch;
pub mod window_calls;
pub mod windows;

use std::sync::atomic::{AtomicU64, Ordering};

use godot::prelude::*;

pub use damage::{Application, deal, sort};
pub use fighter::Fighter;
pub use settings::Settings;
pub use strikes::strike;
pub use swings::{Attack, LiveSwing};

use crate::{animation, effects, names, net, physics, report, scene};

static REVISION: AtomicU64 = AtomicU64::new(1);

/// Call when a setting that open swings keep a copy of has changed.
pub fn settings_changed() {
    REVISION.fetch_add(1, Ordering::Relaxed);
}

fn revision() -> u64 {
    REVISION.load(Ordering::Relaxed)
}

/// False, with a message, if `method` was called on `node` from another thread or in the editor.
pub fn on_main_thread<T: Inherits<Object>>(node: &Gd<T>, method: &str) -> bool {
    if crate::editor::refuses(node, method) {
        return false;
    }
    let main = names::is_main_thread();
    if !main {
        report::fault(
            node,
            format_args!(
                "`{method}` was called from another thread, so it did nothing. Use \
                 `{method}.call_deferred()`."
            ),
        );
    }
    main
}

/// Lets go of every engine object while the engine is still there to free it.
pub fn shut_down() {
    driver::clear();
    roster::clear();
    window_calls::clear();
    tag_windows::clear();
    states::clear();
    watch::clear();
    effects::shut_down();
    net::shut_down();
    animation::shut_down();
    physics::shut_down();
    scene::shut_down();
    names::clear();
}
