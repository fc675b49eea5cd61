//! Shoves what was struck.

use godot::classes::{
    CharacterBody3D, PhysicalBone3D, PhysicsBody3D, PhysicsServer3D, RigidBody3D,
};
use godot::prelude::*;

use crate::classes::{HitEffect, MeleeEffectContext};
use crate::names::name;
use crate::{ids, report, scene, script};

/// A rigid body or ragdoll bone that the physics engine is moving.
pub(super) fn is_loose(node: &Gd<Node>) -> bool {
    ids::cast::<RigidBody3D>(node).is_some_and(|body| !body.is_freeze_enabled())
        || ids::cast::<PhysicalBone3D>(node).is_some_and(|bone| bone.is_simulating_physics())
}

/// At the point of contact, overall, and of spin.
pub(super) fn forces(effect: &Gd<HitEffect>) -> [f32; 3] {
    let forces = {
        let effect = effect.bind();
        [
            ("hit_bone_force", effect.hit_bone_force),
            ("hit_overall_force", effect.hit_overall_force),
            ("hit_rotational_force", effect.hit_rotational_force),
        ]
    };
    forces.map(|(property, force)| report::amount(effect, property, force, 0.0) as f32)
}

/// Runs game code.
pub(super) fn shove(effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>, affected: &Gd<Node>) {
    let [at_point, overall, spin] = forces(effect);
    let (point, direction, collider) = {
        let context = context.bind();
        (context.position, context.direction(), context.collider())
    };
    let bodies = loose_bodies(collider.as_ref(), affected);
    let distance = |body: &&Gd<PhysicsBody3D>| body.get_global_position().distance_to(point);
    let is_struck = |body: &&Gd<PhysicsBody3D>| {
        collider.as_ref().is_some_and(|collider| collider.instance_id() == body.instance_id())
    };
    let Some(struck) = bodies
        .iter()
        .find(is_struck)
        .or_else(|| bodies.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))))
    else {
        return knock_back(affected, direction * overall);
    };
    let mut server = PhysicsServer3D::singleton();
    // A script may have set the point, and one NaN would spoil the body and all that it touches.
    let lever = Some(point - struck.get_global_position()).filter(|lever| lever.is_finite());
    server
        .body_apply_impulse_ex(struck.get_rid(), direction * at_point)
        .position(lever.unwrap_or_default())
        .done();
    // Tips it away from the blow, or about its side if the blow is straight up or down.
    let axis = Vector3::UP.cross(direction).try_normalized().unwrap_or(Vector3::RIGHT);
    server.body_apply_torque_impulse(struck.get_rid(), axis * spin);
    let mass = |body: &Gd<PhysicsBody3D>| body.get("mass").try_to::<f32>().unwrap_or(1.0);
    let total: f32 = bodies.iter().map(mass).sum();
    bodies.iter().for_each(|body| {
        server.body_apply_central_impulse(body.get_rid(), direction * overall * mass(body) / total)
    });
}

/// A whole ragdoll, even one that this very hit let fall, or else the one rigid body that was struck.
fn loose_bodies(collider: Option<&Gd<Node>>, affected: &Gd<Node>) -> Vec<Gd<PhysicsBody3D>> {
    let rigid = collider
        .into_iter()
        .chain([affected])
        .find(|node| ids::is::<RigidBody3D>(node) && is_loose(node));
    let bones = || {
        let holder = if ids::is::<PhysicalBone3D>(affected) {
            affected.get_parent()
        } else {
            Some(affected.clone())
        };
        holder
            .iter()
            .flat_map(scene::parts_of::<PhysicalBone3D>)
            .map(Gd::upcast)
            .filter(is_loose)
            .collect()
    };
    let bodies: Vec<Gd<Node>> = rigid.map_or_else(bones, |body| vec![body.clone()]);
    // One that is disabled, or out of the tree, is in no space.
    let in_space = |body: &Gd<PhysicsBody3D>| {
        PhysicsServer3D::singleton().body_get_space(body.get_rid()).is_valid()
    };
    bodies.iter().filter_map(ids::cast).filter(in_space).collect()
}

fn knock_back(affected: &Gd<Node>, impulse: Vector3) {
    let listener = scene::melee_target(affected)
        .filter(|target| target.has_connections(&name("knockback_received")));
    if affected.has_method(&name("apply_knockback")) {
        script::call(
            affected,
            &name("apply_knockback"),
            &[impulse.to_variant()],
            "(impulse: Vector3)",
        );
    } else if let Some(target) = listener {
        script::emit(target.instance_id(), &name("knockback_received"), &[impulse.to_variant()]);
    } else if let Some(mut character) = ids::cast::<CharacterBody3D>(affected) {
        let velocity = character.get_velocity();
        character.set_velocity(velocity + impulse);
    }
}
