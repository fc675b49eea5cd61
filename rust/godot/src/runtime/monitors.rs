//! The last tick's figures, for the Monitors tab of Godot's debugger.

use std::cell::Cell;
use std::time::Instant;

use godot::classes::Performance;
use godot::prelude::*;

use super::driver;
use crate::physics;

/// Ticks for which the sweep is timed after the time was last asked for. The debugger asks each second.
const TIMED_TICKS: u32 = 600;

type Monitor = (&'static str, fn() -> f64);

const MONITORS: &[Monitor] = &[
    #[cfg(debug_assertions)]
    ("MeleeTrace/Allocations", super::allocations::count),
    ("MeleeTrace/Open windows", || driver::open_swings() as f64),
    ("MeleeTrace/Queries", || QUERIES.get().into()),
    ("MeleeTrace/Sweep time (ms)", || {
        TIMED_FOR.set(TIMED_TICKS);
        MILLISECONDS.get()
    }),
];

thread_local! {
    static QUERIES: Cell<u32> = const { Cell::new(0) };
    static MILLISECONDS: Cell<f64> = const { Cell::new(0.0) };
    static TIMED_FOR: Cell<u32> = const { Cell::new(0) };
}

pub fn add() {
    for &(name, read) in MONITORS {
        Performance::singleton()
            .add_custom_monitor(name, &Callable::from_sync_fn(name, move |_| read()));
    }
}

pub fn remove() {
    MONITORS.iter().for_each(|(name, _)| Performance::singleton().remove_custom_monitor(*name));
}

/// Runs a tick's sweep. The clock is read only while someone is looking.
pub fn measure(sweep: impl FnOnce()) {
    let started = (TIMED_FOR.replace(TIMED_FOR.get().saturating_sub(1)) > 0).then(Instant::now);
    sweep();
    MILLISECONDS.set(started.map_or(0.0, |started| started.elapsed().as_secs_f64() * 1e3));
    QUERIES.set(physics::take_query_count());
}
