//! Who is who in a scene tree.

mod receiver;
mod role;
mod wielder;

use std::cell::{Cell, RefCell};

use godot::classes::{CharacterBody3D, Engine, Node, SceneTree};
use godot::prelude::*;
use melee_core::rules::tags::same_name;

pub use receiver::{Parcel, Receiver, Receivers, Reply};
pub use role::{IGNORE_GROUP, Role, Viewer, bone_of, target_of};
pub use wielder::{WielderNode, wielder_above};

use crate::classes::MeleeTarget;
use crate::direct;
use crate::ids::{self, IdMap};
use crate::names::is_main_thread;

/// None before there is a main loop, or if that is of another kind.
pub fn tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

/// `node`, then each node above it.
pub fn lineage(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + Clone + use<> {
    std::iter::successors(Some(node.clone()), direct::get_parent)
}

pub fn children(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let node = node.clone();
    (0..direct::get_child_count(&node, false))
        .filter_map(move |index| direct::get_child(&node, index.into(), false))
}

thread_local! {
    /// By parent, for those in the tree. Looking through a node's children costs several microseconds.
    static TARGETS: RefCell<IdMap<InstanceId, Vec<Gd<MeleeTarget>>>> = RefCell::default();
    static NODES_ADDED: Cell<u64> = const { Cell::new(0) };
}

/// Changes whenever a node enters the tree or is given another parent.
pub fn nodes_added() -> u64 {
    NODES_ADDED.get()
}

pub fn note_node_added() {
    NODES_ADDED.set(nodes_added() + 1);
}

pub fn shut_down() {
    TARGETS.take();
}

/// Call as `target` enters and leaves the tree.
pub fn note_melee_target(parent: InstanceId, target: Gd<MeleeTarget>, entered: bool) {
    TARGETS.with_borrow_mut(|targets| {
        let own = targets.entry(parent).or_default();
        own.retain(|known| *known != target);
        own.extend(entered.then_some(target));
        if own.is_empty() {
            targets.remove(&parent);
        }
    });
}

pub fn melee_target(node: &Gd<Node>) -> Option<Gd<MeleeTarget>> {
    // While a scene is entering the tree, some of its nodes have yet to say so.
    if is_main_thread() && direct::is_inside_tree(node) && direct::is_node_ready(node) {
        return TARGETS
            .with_borrow(|targets| targets.get(&node.instance_id_unchecked())?.first().cloned());
    }
    children(node).find_map(|child| child.try_cast().ok())
}

pub fn is_character(node: &Gd<Node>) -> bool {
    ids::is::<CharacterBody3D>(node) || melee_target(node).is_some()
}

/// Every `T` under `character` that does not belong to another character, such as a rider.
pub fn parts_of<T: Inherits<Node>>(character: &Gd<Node>) -> Vec<Gd<T>> {
    let (mut parts, mut pending) = (Vec::new(), vec![character.clone()]);
    while let Some(node) = pending.pop() {
        let below: Vec<_> = children(&node).collect();
        if node == *character || below.is_empty() || !is_character(&node) {
            parts.extend(below.iter().filter_map(ids::cast));
            pending.extend(below);
        }
    }
    parts
}

pub fn groups(node: &Gd<Node>) -> Vec<String> {
    direct::get_groups(node).iter_shared().map(|group| group.to_string()).collect()
}

pub fn in_any_group(groups: &[String], wanted: &[impl AsRef<str>]) -> bool {
    groups.iter().any(|group| wanted.iter().any(|name| same_name(group, name.as_ref())))
}
