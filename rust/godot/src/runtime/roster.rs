//! Which trace each socket and window belongs to.
//!
//! Nodes enter the tree in any order and are often set up after `add_child`, so entering only puts a
//! node on a list. It is placed when the phase changes, or when a script first needs it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::{AnimationMixer, CharacterBody3D};
use godot::prelude::*;

use super::{Fighter, LiveSwing, driver, tag_windows, time, windows};
use crate::animation::{Clip, Listener};
use crate::classes::{MeleeSocket, MeleeTrace};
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

/// Setters may run on any thread.
static CHANGED: Mutex<Vec<Entry>> = Mutex::new(Vec::new());
static ANY_CHANGED: AtomicBool = AtomicBool::new(false);

/// `node` has entered the tree, or something that decides its place has changed.
pub fn changed(member: Member, node: InstanceId) {
    if let Ok(mut changed) = CHANGED.lock() {
        changed.push((member, node));
        ANY_CHANGED.store(true, Ordering::Release);
    }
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

fn place_changed(wanted: impl Fn(Entry) -> bool) {
    // Placing a trace can send its sockets and windows round again.
    while ANY_CHANGED.load(Ordering::Acquire) {
        let Ok(mut changed) = CHANGED.lock() else { return };
        let Some(first) =
            changed.iter().filter(|entry| wanted(**entry)).map(|(member, _)| *member).min()
        else {
            return;
        };
        let mut batch: Vec<_> =
            changed.extract_if(.., |entry| entry.0 == first && wanted(*entry)).collect();
        ANY_CHANGED.store(!changed.is_empty(), Ordering::Release);
        drop(changed);
        batch.sort_unstable();
        batch.dedup();
        for (member, id) in batch {
            if let Some(node) = ids::find::<Node>(id).filter(|node| node.is_inside_tree()) {
                place(member, node);
            }
        }
    }
}

fn place(member: Member, node: Gd<Node>) {
    let id = node.instance_id();
    let placed = match member {
        Member::Trace => place_trace(&node.cast()),
        Member::Socket => return place_socket(&node.cast()),
        Member::Window => windows::place(&node.cast()),
        Member::TagWindow => tag_windows::place(&node.cast()),
    };
    ROSTER.with_borrow_mut(|roster| roster.waiting.extend((!placed).then_some((member, id))));
}

fn place_trace(trace: &Gd<MeleeTrace>) -> bool {
    let (id, wielder) = (trace.instance_id(), MeleeTrace::usable_wielder(trace));
    if existing(id)
        .is_some_and(|known| Some(known.wielder.id()) == wielder.as_ref().map(Gd::instance_id))
    {
        return true;
    }
    remove_fighter(id);
    let Some(wielder) = wielder else { return false };
    let fighter = Fighter::new(trace, wielder.clone());
    ROSTER.with_borrow_mut(|roster| {
        for (_, swing, tick) in roster.cut_short.extract_if(.., |(trace, ..)| *trace == id) {
            fighter.tracer.remember_faded(swing, tick);
        }
        let siblings = roster.by_wielder.entry(wielder.instance_id()).or_default();
        let theirs = siblings.iter().flat_map(|sibling| sibling.socket_nodes());
        roster.unheld.retain(|socket| socket.lookup_validity());
        let claims = |socket: &mut InstanceId| {
            ids::find::<MeleeSocket>(*socket).is_some_and(|socket| {
                wielder.is_ancestor_of(&socket) || socket.bind().trace.id() == Some(id)
            })
        };
        theirs
            .chain(roster.unheld.extract_if(.., claims))
            .for_each(|socket| changed(Member::Socket, socket));
        siblings.push(fighter.clone());
        roster.by_trace.insert(id, fighter);
        roster
            .waiting
            .drain(..)
            .filter(|(member, _)| *member > Member::Socket)
            .for_each(|(member, node)| changed(member, node));
    });
    true
}

fn remove_fighter(trace: InstanceId) {
    let Some(fighter) = ROSTER.with_borrow_mut(|roster| roster.by_trace.remove(&trace)) else {
        return;
    };
    let sockets = fighter.socket_nodes().into_iter().map(|node| (Member::Socket, node));
    let members: Vec<_> = sockets
        .chain(fighter.window_nodes().into_iter().map(|node| (Member::Window, node)))
        .collect();
    ROSTER.with_borrow_mut(|roster| {
        if let std::collections::hash_map::Entry::Occupied(mut siblings) =
            roster.by_wielder.entry(fighter.wielder.id())
        {
            siblings.get_mut().retain(|sibling| !Rc::ptr_eq(sibling, &fighter));
            if siblings.get().is_empty() {
                siblings.remove();
            }
        }
        for (member, node) in members {
            roster.traces.remove(&node);
            changed(member, node);
        }
    });
    let swings = fighter.dismiss().into_iter().map(|swing| (trace, swing, time::now().to));
    ROSTER.with_borrow_mut(|roster| roster.cut_short.extend(swings));
}

fn place_socket(socket: &Gd<MeleeSocket>) {
    let (id, chosen) = (socket.instance_id(), socket.bind().trace.id());
    let fighter = chosen.map_or_else(|| fighter_above(&socket.clone().upcast()), existing);
    assign(Member::Socket, id, fighter.as_ref());
    match fighter {
        Some(fighter) => fighter.add_socket(socket),
        None => ROSTER.with_borrow_mut(|roster| {
            roster.unheld.extend((!roster.unheld.contains(&id)).then_some(id))
        }),
    }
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
