//! Drives every trace from one place, with no node of its own.
//!
//! A tick is swept in a deferred call, which comes after every `_physics_process` and after the
//! skeletons have updated. A frame ends when the next tick or frame begins, so that it includes tweens.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::{Engine, SceneTree, Window};
use godot::prelude::*;
use melee_core::timing::Phase;
use melee_core::trace::Workspace;

use super::swings::SwingData;
use super::{Fighter, monitors, roster, states, time, watch, window_calls};
use crate::script::Connection;
use crate::{animation, effects, physics, scene};

/// Times that jobs may beget jobs in one tick. A handler that always strikes again cannot hang a game.
const JOB_ROUNDS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// In a frame, or in a tick that has been swept.
    Waiting,
    /// In a tick, before its sweep.
    Ticking,
    /// Calling the game about hits.
    Sweeping,
}

struct Hooks {
    tree: Gd<SceneTree>,
    root: Gd<Window>,
    end_tick: Callable,
    _connections: [Connection; 3],
}

thread_local! {
    static HOOKS: RefCell<Option<Rc<Hooks>>> = const { RefCell::new(None) };
    static STAGE: Cell<Stage> = const { Cell::new(Stage::Waiting) };
    static ACTIVE: RefCell<Vec<Rc<Fighter>>> = RefCell::default();
    static JOBS: RefCell<VecDeque<Box<dyn FnOnce()>>> = RefCell::default();
    static WORKSPACE: RefCell<Workspace<SwingData>> = RefCell::default();
}

/// Runs no game code, so a node may call it while it is borrowed.
pub fn ensure_installed() {
    if HOOKS.with_borrow(Option::is_none) && !godot::init::is_editor_hint() {
        install();
    }
}

/// Also catches up with a tick that has reached a script first.
pub fn ensure_running() {
    ensure_installed();
    if time::is_behind() {
        begin(Phase::Tick);
    }
}

fn install() -> Option<()> {
    let tree = scene::tree()?;
    let connections = [
        Connection::new(&tree, "physics_frame", |_| begin(Phase::Tick)),
        Connection::new(&tree, "process_frame", |_| begin(Phase::Frame)),
        Connection::new(&tree, "node_added", |arguments| {
            arguments.first().and_then(|node| node.try_to().ok()).inspect(roster::node_added);
        }),
    ];
    let end_tick = Callable::from_fn("melee_trace_sweep", |_| monitors::measure(end_tick));
    let hooks =
        Rc::new(Hooks { root: tree.get_root()?, tree, end_tick, _connections: connections });
    HOOKS.set(Some(hooks.clone()));
    monitors::add();
    enter(
        &hooks,
        if Engine::singleton().is_in_physics_frame() { Phase::Tick } else { Phase::Frame },
    );
    Some(())
}

pub fn clear() {
    HOOKS.take().inspect(|_| monitors::remove());
    ACTIVE.take();
    JOBS.take();
    WORKSPACE.take();
}

pub(super) fn open_swings() -> usize {
    ACTIVE.with_borrow(|active| {
        active.iter().map(|fighter| fighter.tracer.open_swings_where(|_| true).len()).sum()
    })
}

pub(super) fn activate(fighter: Rc<Fighter>) {
    ACTIVE.with_borrow_mut(|active| active.push(fighter));
}

/// Runs `job` where it may ask the physics engine and call the game: now if it can, else in the next sweep.
pub fn in_physics_step(job: impl FnOnce() + 'static) {
    ensure_running();
    if STAGE.get() != Stage::Ticking {
        return in_next_sweep(job);
    }
    STAGE.set(Stage::Sweeping);
    physics::flush(true);
    job();
    STAGE.set(Stage::Ticking);
}

pub(super) fn is_sweeping() -> bool {
    STAGE.get() == Stage::Sweeping
}

pub fn waiting_jobs() -> usize {
    JOBS.with_borrow(VecDeque::len)
}

pub fn in_next_sweep(job: impl FnOnce() + 'static) {
    JOBS.with_borrow_mut(|jobs| jobs.push_back(Box::new(job)));
}

fn begin(phase: Phase) {
    let Some(hooks) = HOOKS.with_borrow(Clone::clone) else { return };
    if phase == Phase::Tick && !time::is_behind() {
        // A script began this tick early, before its length was known.
        return time::begin(phase, &hooks.root);
    }
    let ended = time::now();
    if ended.phase == Phase::Frame {
        end_phase();
        physics::record_frame(ended);
    }
    enter(&hooks, phase);
    roster::update();
    effects::hit_stop::hold();
}

fn enter(hooks: &Hooks, phase: Phase) {
    time::begin(phase, &hooks.root);
    STAGE.set(if phase == Phase::Tick { Stage::Ticking } else { Stage::Waiting });
    if phase == Phase::Tick {
        hooks.end_tick.call_deferred(&[]);
    }
}

fn end_phase() {
    roster::update();
    animation::watch(time::now());
    window_calls::obey_the_rest();
    for_each_active(|fighter| fighter.end_phase());
}

fn end_tick() {
    let Some(hooks) = HOOKS.with_borrow(Clone::clone).filter(|_| STAGE.get() == Stage::Ticking)
    else {
        return;
    };
    end_phase();
    STAGE.set(Stage::Sweeping);
    physics::flush(true);
    let mut workspace = WORKSPACE.take();
    for_each_active(|fighter| fighter.settle(&mut workspace));
    WORKSPACE.set(workspace);
    for _ in 0..JOB_ROUNDS {
        for job in JOBS.take() {
            physics::flush(true);
            job();
        }
    }
    ACTIVE.with_borrow_mut(|active| active.retain(|fighter| fighter.stays_active()));
    let paused = hooks.tree.is_paused();
    if !paused {
        states::age(time::tick_seconds());
        effects::cue::age(time::tick_seconds());
    }
    watch::canvas::redraw(if paused { 0.0 } else { time::tick_seconds() });
    STAGE.set(Stage::Waiting);
}

/// The list is not borrowed during `visit`, which may add to it.
fn for_each_active(mut visit: impl FnMut(&Rc<Fighter>)) {
    let mut index = 0;
    while let Some(fighter) = ACTIVE.with_borrow(|active| active.get(index).cloned()) {
        visit(&fighter);
        index += 1;
    }
}
