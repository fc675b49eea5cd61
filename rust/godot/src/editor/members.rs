//! The addon's nodes in the scene that is being edited, and who belongs to whom.

use std::cell::RefCell;
use std::collections::BTreeSet;

use godot::classes::notify::NodeNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;

use crate::classes::{MeleeSocket, MeleeTrace, MeleeTraceWindow};
use crate::runtime::understudy::Understudy;
use crate::runtime::{tag_windows, windows};
use crate::{ids, report};

thread_local! {
    /// Each with the name of its class, since a failed cast costs far more than a comparison.
    static NODES: RefCell<BTreeSet<(&'static str, InstanceId)>> = RefCell::default();
}

/// Takes the place of the game's roster.
pub fn track<T: WithBaseField>(node: &T, what: NodeNotification) {
    let entry = || (std::any::type_name::<T>(), node.base().instance_id());
    match what {
        NodeNotification::ENTER_TREE => _ = NODES.with_borrow_mut(|nodes| nodes.insert(entry())),
        NodeNotification::EXIT_TREE => _ = NODES.with_borrow_mut(|nodes| nodes.remove(&entry())),
        _ => {}
    }
}

pub fn ids() -> Vec<InstanceId> {
    NODES.with_borrow(|nodes| nodes.iter().map(|(_, id)| *id).collect())
}

pub fn all<T: GodotClass>() -> Vec<Gd<T>> {
    NODES.with_borrow(|nodes| {
        let own = nodes.iter().filter(|(class, _)| *class == std::any::type_name::<T>());
        own.filter_map(|(_, id)| ids::find(*id)).collect()
    })
}

/// None, with a fault, if it has no trace.
pub fn trace_of(window: &Gd<MeleeTraceWindow>) -> Option<Gd<MeleeTrace>> {
    ids::find::<MeleeTrace>(windows::trace_of(window)?).filter(|trace| trace.is_inside_tree())
}

/// The character whose clips time a window of either kind. None, with a fault, if it has none.
pub fn character_of(window: &Gd<Node>) -> Option<Gd<Node>> {
    let character = match ids::cast::<MeleeTraceWindow>(window) {
        Some(window) => wielder_of(&trace_of(&window)?),
        None => tag_windows::character_of(window),
    };
    character.map(Gd::upcast)
}

pub fn wielder_of(trace: &Gd<MeleeTrace>) -> Option<Gd<Node3D>> {
    report::quietly(|| MeleeTrace::usable_wielder(trace))
}

/// `trace` as the game would have it, with its sockets.
pub fn understudy(trace: &Gd<MeleeTrace>) -> Option<Understudy> {
    let wielder = wielder_of(trace)?;
    let is_rival = |other: &Gd<MeleeTrace>| {
        wielder_of(other).is_some_and(|other| other == wielder || wielder.is_ancestor_of(&other))
    };
    let may_join =
        |socket: &Gd<MeleeSocket>| MeleeSocket::may_join(socket, trace.instance_id(), &wielder);
    let traces: Vec<_> = all().into_iter().filter(is_rival).map(|it| it.instance_id()).collect();
    let sockets: Vec<_> = all().into_iter().filter(may_join).map(|it| it.instance_id()).collect();
    report::quietly(|| Understudy::of(trace, &traces, &sockets))
}

/// The other windows of the trace that `window` belongs to.
pub fn fellows_of(window: &Gd<MeleeTraceWindow>) -> Vec<Gd<MeleeTraceWindow>> {
    let trace = |window: &_| report::quietly(|| windows::trace_of(window));
    let own = trace(window);
    all().into_iter().filter(|other| other != window && trace(other) == own).collect()
}
