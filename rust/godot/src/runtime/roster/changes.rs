//! The list of nodes to be placed.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

use super::placing::place;
use super::{Entry, Member};
use crate::ids;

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

pub fn place_changed(wanted: impl Fn(Entry) -> bool) {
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
