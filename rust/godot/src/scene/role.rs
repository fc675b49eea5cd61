//! What a collider is to the wielder that swings at it.

use godot::classes::{
    Area3D, BoneAttachment3D, CharacterBody3D, CollisionObject3D, PhysicalBone3D, PhysicsBody3D,
    RigidBody3D, Script,
};
use godot::prelude::*;

use super::{
    Receivers, children, groups, in_any_group, is_character, lineage, parts_of, target_settings,
};
use crate::{direct, ids, report};

pub const IGNORE_GROUP: &str = "melee_ignore";

/// The side from which colliders are judged.
pub struct Viewer<'a> {
    /// None for damage that comes from no trace.
    pub wielder: Option<&'a Gd<Node>>,
    pub receivers: &'a Receivers,
    pub sense_groups: &'a [String],
    /// Out of the sweep, with everything under them.
    pub ignored: &'a [InstanceId],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Role {
    pub target: Option<InstanceId>,
    pub sensor: bool,
    /// A volume, a piece of equipment, or the body of a target that is struck on its hurtboxes.
    pub trigger: bool,
}

impl Viewer<'_> {
    /// None if the swing takes no notice of `collider` at all.
    pub fn role_of(&self, collider: &Gd<Node>) -> Option<Role> {
        if self.ignores(collider) {
            return None;
        }
        let target = target_of(collider, self.wielder, self.receivers);
        if target.is_none() && self.is_ridden(collider) {
            return None;
        }
        let sensor =
            !self.sense_groups.is_empty() && in_any_group(&groups(collider), self.sense_groups);
        let trigger = match &target {
            Some(target) => !self.takes_blows(collider, target),
            None => ids::is::<Area3D>(collider),
        };
        if let Some(target) =
            target.as_ref().filter(|_| trigger && !sensor && ids::is::<Area3D>(collider))
        {
            self.check_can_be_struck(target);
        }
        Some(Role { target: target.map(|target| target.instance_id()), sensor, trigger })
    }

    fn ignores(&self, collider: &Gd<Node>) -> bool {
        lineage(collider).any(|node| {
            // The group may be on the root of an imported model, but a body's does not cover its hurtboxes.
            let speaks_for_it = || {
                ids::same(&node, collider)
                    || !(is_above(&node, self.wielder) || ids::is::<CollisionObject3D>(&node))
            };
            self.wielder.is_some_and(|wielder| ids::same(wielder, &node))
                || self.ignored.contains(&node.instance_id_unchecked())
                || direct::is_queued_for_deletion(&node)
                || (speaks_for_it() && in_any_group(&groups(&node), &[IGNORE_GROUP]))
        })
    }

    fn is_ridden(&self, collider: &Gd<Node>) -> bool {
        let mover =
            lineage(collider).find(|node| ids::is::<RigidBody3D>(node) || is_character(node));
        mover.is_some_and(|mover| {
            is_above(&mover, self.wielder)
                && (mover == *collider || ids::is::<PhysicsBody3D>(&mover))
        })
    }

    fn takes_blows(&self, collider: &Gd<Node>, target: &Gd<Node>) -> bool {
        if let Some(listed) = target_settings(target).and_then(|it| it.lists(Some(collider))) {
            return listed;
        }
        if !ids::same(collider, target) {
            if self.is_hurtbox(collider) {
                return true;
            }
            let equipment =
                ids::is::<CharacterBody3D>(target) && !ids::is::<PhysicalBone3D>(collider);
            if equipment || ids::is::<Area3D>(collider) {
                return false;
            }
        }
        self.receivers.of(collider, target).next().is_some()
            || !parts_of::<Area3D>(target)
                .into_iter()
                .any(|area| self.receivers.receives(&area.upcast()))
    }

    fn is_hurtbox(&self, collider: &Gd<Node>) -> bool {
        self.receivers.receives(collider) || is_named_hurtbox(collider)
    }

    fn check_can_be_struck(&self, target: &Gd<Node>) {
        let solid =
            |collider: Gd<Node>| !ids::is::<Area3D>(&collider) || self.is_hurtbox(&collider);
        if ids::cast::<CollisionObject3D>(target)
            .is_none_or(|body| body.get_shape_owners().is_empty())
            && target_settings(target).is_none_or(|it| it.lists(None).is_none())
            && !parts_of::<CollisionObject3D>(target)
                .into_iter()
                .any(|collider| solid(collider.upcast()))
        {
            report::fault(
                target,
                "has no body, and none of its areas is a hurtbox, so swings pass through it. Put \
                 \"hurtbox\" in the name of the Area3D that should be struck, or list it in a \
                 MeleeTarget's `hurtboxes`.",
            );
        }
    }
}

/// The node that owns the hit record for `collider`. None makes it scenery.
pub fn target_of(
    collider: &Gd<Node>,
    wielder: Option<&Gd<Node>>,
    receivers: &Receivers,
) -> Option<Gd<Node>> {
    let below_wielder = |node: &Gd<Node>| !is_above(node, wielder);
    if let Some(character) = lineage(collider).take_while(below_wielder).find(is_character) {
        return Some(character);
    }
    // A hurtbox is often a scene of its own, placed in the scene that takes the damage.
    let is_scene = !collider.get_scene_file_path().is_empty() && !is_named_hurtbox(collider);
    let scene = if is_scene { Some(collider.clone()) } else { collider.get_owner() };
    let beyond = scene.and_then(|scene| scene.get_parent());
    let mut own_scene =
        lineage(collider).take_while(|node| below_wielder(node) && Some(node) != beyond.as_ref());
    let has_hurtbox = |body: &Gd<Node>| {
        ids::is::<PhysicsBody3D>(body)
            && children(body).any(|child| ids::is::<Area3D>(&child) && receivers.receives(&child))
    };
    let target = own_scene.find(|node| receivers.receives(node) || has_hurtbox(node))?;
    // A body and its hurtboxes are one target, so that it neither shields them nor is hit once for each.
    let body = target
        .get_parent()
        .filter(|body| ids::is::<Area3D>(&target) && ids::is::<PhysicsBody3D>(body));
    body.filter(below_wielder).or(Some(target))
}

/// The bone that `collider` stands for or hangs from, looking no higher than `target`.
pub fn bone_of(collider: &Gd<Node>, target: Option<&Gd<Node>>) -> StringName {
    let name = |node: Gd<Node>| {
        let on_bone = ids::is::<PhysicalBone3D>(&node) || ids::is::<BoneAttachment3D>(&node);
        on_bone.then(|| StringName::from(&node.get("bone_name").stringify()))
    };
    let below_target = |node: &Gd<Node>| target.is_none_or(|target| !ids::same(node, target));
    let own = lineage(collider).take_while(|node| ids::same(node, collider) || below_target(node));
    let most = if below_target(collider) { usize::MAX } else { 1 };
    own.take(most).find_map(name).unwrap_or_default()
}

fn is_above(node: &Gd<Node>, wielder: Option<&Gd<Node>>) -> bool {
    wielder.is_some_and(|wielder| direct::is_ancestor_of(node, direct::given(wielder)))
}

fn is_named_hurtbox(node: &Gd<Node>) -> bool {
    let scripts =
        std::iter::successors(node.get_script(), |script: &Gd<Script>| script.get_base_script());
    let classes = scripts.map(|script| script.get_global_name().to_string());
    let says_hurtbox =
        |name: String| name.to_lowercase().replace([' ', '_', '-'], "").contains("hurtbox");
    std::iter::once(node.get_name().to_string())
        .chain(groups(node))
        .chain(classes)
        .any(says_hurtbox)
}
