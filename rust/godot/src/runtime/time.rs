//! Which tick or frame the game is in.

use std::cell::Cell;

use godot::classes::{Engine, Window};
use godot::prelude::*;
use melee_core::timing::{Moment, Phase};

/// Ticks by which a frame is kept clear of the ticks and frames beside it, so that they have an order.
const APART: f64 = 1e-4;

/// Frames keep step with the ticks while their offset from them drifts by less than this much of a tick.
const IN_STEP: f64 = 0.03;

const NEVER: Moment = Moment { phase: Phase::Tick, from: 0.0, to: 0.0, seconds: 0.0 };

thread_local! {
    static NOW: Cell<Moment> = const { Cell::new(NEVER) };
    static LAST_FRAME: Cell<Moment> = const { Cell::new(NEVER) };
    /// The tick and the fraction of one at which the last frame came.
    static LAST_PLACE: Cell<(f64, f64)> = const { Cell::new((0.0, 0.0)) };
    static TICK_RATE: Cell<f64> = const { Cell::new(60.0) };
    static TICK_SECONDS: Cell<f64> = const { Cell::new(0.0) };
}

pub fn now() -> Moment {
    NOW.get()
}

pub fn last_frame() -> Moment {
    LAST_FRAME.get()
}

/// Game time in the latest tick.
pub fn tick_seconds() -> f64 {
    TICK_SECONDS.get()
}

/// Ticks in a second of real time.
pub fn tick_rate() -> f64 {
    TICK_RATE.get()
}

/// Whether the engine has begun a tick that [`begin`] has not been told of.
pub fn is_behind() -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame() && now().to < engine.get_physics_frames() as f64
}

pub fn begin(phase: Phase, root: &Gd<Window>) {
    let engine = Engine::singleton();
    let tick = engine.get_physics_frames() as f64;
    TICK_RATE.set(engine.get_physics_ticks_per_second().into());
    TICK_SECONDS.set(root.get_physics_process_delta_time());
    NOW.set(match phase {
        Phase::Tick => Moment { phase, from: tick - 1.0, to: tick, seconds: tick_seconds() },
        Phase::Frame => {
            let seconds = root.get_process_delta_time();
            let fraction = engine.get_physics_interpolation_fraction();
            // Frames that keep step with the ticks draw the latest tick's poses, whatever their offset from it.
            let (last_tick, last_fraction) = LAST_PLACE.replace((tick, fraction));
            let in_step = tick > last_tick && (fraction - last_fraction).abs() < IN_STEP;
            let to = tick + if in_step { APART } else { fraction.clamp(APART, 1.0 - APART) };
            let from = match last_frame().to {
                0.0 => to - seconds * tick_rate(),
                last => last,
            };
            LAST_FRAME.set(Moment { phase, from, to: to.max(from + APART / 100.0), seconds });
            last_frame()
        }
    });
}
