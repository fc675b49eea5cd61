//! Which trace each socket and window belongs to.
//!
//! Nodes enter the tree in any order and are often set up after `add_child`, so entering only puts a
//! node on a list. It is placed when the phase changes, or when a script first needs it.

mod changes;
mod placing;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{AnimationMixer, CharacterBody3D};
use godot::prelude::*;

pub use self::changes::changed;
use self::changes::place_changed;
use self::placing::remove_fighter;
use super::{Fighter, LiveSwing, driver, tag_windows, time};
use crate::animation::{Clip, Listener};
use crate::ids::{self, IdMap};
use crate::{rig, scene};

/// Ticks between attempts to place a window whose clip has not been found.
const RETRY_TICKS: f64 = 15.0;

/// In the order in which they must be placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    Trace,
    Socket,
    Window,
    TagWindow,
}

type Entry = (Member, InstanceId);

#[derive(Default)]
struct Roster {
    by_trace: IdMap<InstanceId, Rc<Fighter>>,
    by_wielder: IdMap<InstanceId, Vec<Rc<Fighter>>>,
    /// The trace of each socket and window that has one.
    traces: IdMap<InstanceId, InstanceId>,
    /// Sockets on weapons that no one holds.
    unheld: Vec<InstanceId>,
    /// Windows whose trace or clip may yet arrive.
    waiting: Vec<Entry>,
    /// The tick at which those were last tried.
    tried_at: f64,
    /// Swings that ended because their trace left the tree, each with that trace and the tick. If
    /// it was only being re-parented, its windows open again and must not strike the same targets.
    cut_short: Vec<(InstanceId, Rc<LiveSwing>, f64)>,
}

thread_local! {
    static ROSTER: RefCell<Roster> = RefCell::default();
}

pub fn entered(member: Member, node: InstanceId) {
    changed(member, node);
    driver::ensure_installed();
}

/// Takes effect at once, and runs no game code.
pub fn left(member: Member, node: InstanceId) {
    match member {
        Member::Trace => remove_fighter(node),
        Member::TagWindow => tag_windows::remove(node),
        Member::Socket | Member::Window => assign(member, node, None),
    }
}

pub fn clear() {
    ROSTER.take();
}

/// The live state of `trace`, with its sockets placed. None if it has no wielder or is not in the tree.
pub fn fighter(trace: InstanceId) -> Option<Rc<Fighter>> {
    driver::ensure_running();
    place_sockets();
    existing(trace)
}

pub(super) fn place_sockets() {
    place_changed(|(member, _)| member <= Member::Socket);
}

pub fn existing(trace: InstanceId) -> Option<Rc<Fighter>> {
    ROSTER.with_borrow(|roster| roster.by_trace.get(&trace).cloned())
}

/// The trace that a socket or window has been given to.
pub fn holder(node: InstanceId) -> Option<Rc<Fighter>> {
    existing(ROSTER.with_borrow(|roster| roster.traces.get(&node).copied())?)
}

/// Places `window` now, for a script that is about to use it.
pub fn place_now(window: InstanceId) {
    driver::ensure_running();
    place_changed(|(member, node)| member <= Member::Socket || node == window);
}

/// A MeleeTarget has made `character` one, so it may now be the wielder of the traces under it.
pub fn character_changed(character: &Gd<Node>) {
    if !ids::is::<CharacterBody3D>(character) {
        let traces = character.find_children_ex("*").type_("MeleeTrace").owned(false).done();
        traces.iter_shared().for_each(|trace| changed(Member::Trace, trace.instance_id()));
    }
}

/// A mixer that has entered under a character may have the clips of that character's windows.
pub(super) fn node_added(node: &Gd<Node>) {
    scene::note_node_added();
    rig::note_modifier(node);
    if ids::is::<AnimationMixer>(node) {
        let above: Vec<_> = scene::lineage(node)
            .filter(|above| above.is_node_ready())
            .map(|above| above.instance_id())
            .collect();
        let fighters: Vec<_> = ROSTER.with_borrow(|roster| {
            above.iter().filter_map(|id| roster.by_wielder.get(id)).flatten().cloned().collect()
        });
        fighters.iter().for_each(|fighter| fighter.rebind());
        tag_windows::rebind(&above);
    }
}

pub(super) fn update() {
    let now = time::now().to;
    ROSTER.with_borrow_mut(|roster| {
        roster.cut_short.retain(|(.., tick)| now < tick + RETRY_TICKS);
        if now >= roster.tried_at + RETRY_TICKS {
            roster.tried_at = now;
            roster.waiting.drain(..).for_each(|(member, node)| changed(member, node));
        }
        if Clip::take_edits() {
            roster
                .by_trace
                .values()
                .flat_map(|fighter| fighter.outdated_windows())
                .for_each(|window| changed(Member::Window, window));
            tag_windows::rebind(&[]);
        }
    });
    place_changed(|_| true);
}

/// Of a wielder's traces, a socket takes the one nearest to it: its weapon's own, if that has one.
pub fn fighter_above(node: &Gd<Node>) -> Option<Rc<Fighter>> {
    let lineage: Vec<_> = scene::lineage(node).collect();
    for ancestor in &lineage {
        if let Some(fighters) =
            ROSTER.with_borrow(|roster| roster.by_wielder.get(&ancestor.instance_id()).cloned())
        {
            let remoteness = |fighter: &Rc<Fighter>| {
                let parent = fighter.trace().and_then(|trace| trace.get_parent());
                lineage
                    .iter()
                    .position(|above| Some(above) == parent.as_ref())
                    .unwrap_or(usize::MAX)
            };
            return fighters.into_iter().min_by_key(remoteness);
        }
        if scene::is_character(ancestor) {
            break;
        }
    }
    None
}

/// Takes a socket or window from the trace that has it, unless that is `to`.
pub(super) fn assign(member: Member, node: InstanceId, to: Option<&Rc<Fighter>>) {
    let trace = to.map(|fighter| fighter.trace_id);
    let old = ROSTER.with_borrow_mut(|roster| match trace {
        Some(trace) => roster.traces.insert(node, trace),
        None => roster.traces.remove(&node),
    });
    match old.filter(|old| Some(*old) != trace).and_then(existing) {
        Some(fighter) if member == Member::Socket => fighter.remove_socket(node),
        Some(fighter) => fighter.remove_window(node),
        None => {}
    }
}
