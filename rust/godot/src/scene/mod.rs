//! Who is who in a scene tree.

mod receiver;
mod role;
mod wielder;

use godot::classes::{CharacterBody3D, Node};
use godot::prelude::*;
use melee_core::rules::tags::same_name;

pub use receiver::{Receiver, Receivers};
pub use role::{Role, Viewer, bone_of, target_of};
pub use wielder::{WielderNode, wielder_above};

use crate::classes::MeleeTarget;
use crate::ids;

/// `node`, then each node above it.
pub fn lineage(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_parent())
}

pub fn children(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let node = node.clone();
    (0..node.get_child_count()).filter_map(move |index| node.get_child(index))
}

pub fn melee_target(node: &Gd<Node>) -> Option<Gd<MeleeTarget>> {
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
        if node == *character
            || !(ids::is::<CharacterBody3D>(&node) || below.iter().any(ids::is::<MeleeTarget>))
        {
            parts.extend(below.iter().filter_map(ids::cast));
            pending.extend(below);
        }
    }
    parts
}

/// Whether this machine is the multiplayer server, as it is in a game with no multiplayer.
pub fn has_authority(node: &Gd<Node>) -> bool {
    let multiplayer =
        node.get_multiplayer().filter(|multiplayer| multiplayer.has_multiplayer_peer());
    multiplayer.is_none_or(|multiplayer| multiplayer.is_server())
}

pub fn groups(node: &Gd<Node>) -> Vec<String> {
    node.get_groups().iter_shared().map(|group| group.to_string()).collect()
}

pub fn in_any_group(groups: &[String], wanted: &[impl AsRef<str>]) -> bool {
    groups.iter().any(|group| wanted.iter().any(|name| same_name(group, name.as_ref())))
}
