//! Each character's MeleeTarget. Looking through a node's children costs several microseconds.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use super::children;
use crate::classes::{MeleeTarget, TargetSettings};
use crate::direct;
use crate::ids::IdMap;
use crate::names::is_main_thread;
use crate::watched::{Copied, TARGETS};

struct Entry {
    node: Gd<MeleeTarget>,
    settings: Copied<TargetSettings, TARGETS>,
}

thread_local! {
    /// For those in the tree.
    static BY_PARENT: RefCell<IdMap<InstanceId, Vec<Entry>>> = RefCell::default();
}

pub fn shut_down() {
    BY_PARENT.take();
}

/// Call as `target` enters and leaves the tree.
pub fn note_melee_target(parent: InstanceId, target: Gd<MeleeTarget>, entered: bool) {
    BY_PARENT.with_borrow_mut(|targets| {
        let own = targets.entry(parent).or_default();
        own.retain(|known| known.node != target);
        own.extend(entered.then(|| Entry { node: target, settings: Copied::default() }));
        if own.is_empty() {
            targets.remove(&parent);
        }
    });
}

pub fn melee_target(character: &Gd<Node>) -> Option<Gd<MeleeTarget>> {
    with_entry(character, |entry| entry.node.clone())
}

pub fn target_settings(character: &Gd<Node>) -> Option<Rc<TargetSettings>> {
    with_entry(character, |entry| entry.settings.get(|| TargetSettings::of(&entry.node)))
}

fn with_entry<T>(character: &Gd<Node>, read: impl FnOnce(&Entry) -> T) -> Option<T> {
    // While a scene is entering the tree, some of its nodes have yet to say so.
    if is_main_thread() && direct::is_inside_tree(character) && direct::is_node_ready(character) {
        let id = character.instance_id_unchecked();
        return BY_PARENT.with_borrow(|targets| targets.get(&id)?.first().map(read));
    }
    let node = children(character).find_map(|child| child.try_cast().ok())?;
    Some(read(&Entry { node, settings: Copied::default() }))
}
