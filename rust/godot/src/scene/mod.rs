//! Who is who in a scene tree.

mod receiver;
mod role;
mod targets;
mod wielder;

use std::cell::Cell;

use godot::classes::{CharacterBody3D, Engine, Node, SceneTree};
use godot::prelude::*;
use melee_core::rules::tags::same_name;

pub use receiver::{Parcel, Receiver, Receivers, Reply};
pub use role::{IGNORE_GROUP, Role, Viewer, bone_of, target_of};
pub use targets::{melee_target, note_melee_target, shut_down, target_settings};
pub use wielder::{WielderNode, wielder_above};

use crate::{direct, ids};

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
    static NODES_ADDED: Cell<u64> = const { Cell::new(0) };
}

/// Changes whenever a node enters the tree or is given another parent.
pub fn nodes_added() -> u64 {
    NODES_ADDED.get()
}

pub fn note_node_added() {
    NODES_ADDED.set(nodes_added() + 1);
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
