//! Sending damage to a target, for swings and for `MeleeDamage` alike.

use godot::classes::{CharacterBody3D, CsgShape3D, RigidBody3D, StaticBody3D};
use godot::prelude::*;
use melee_core::rules::{HitKind, Sorting, TargetFacts};

use crate::ids;
use crate::scene::{self, Parcel, Receiver, Receivers, Reply};

#[derive(Clone, Copy, PartialEq)]
pub enum Application {
    /// To the first receiver, whichever kind it is.
    Interface,
    Point,
    None,
    /// Only to a receiver that answers.
    AnswerOnly,
}

pub fn sort(
    sorting: Sorting,
    receivers: &Receivers,
    [collider, target]: [&Gd<Node>; 2],
) -> HitKind {
    let settings = scene::target_settings(target).map(|it| (it.can_be_damaged, it.team));
    let can_be_damaged = settings.is_none_or(|(can, _)| can);
    // The other facts take a search, and matter only to a target that may be refused.
    let doubtful = !can_be_damaged || sorting.require_damageable_target;
    let is_prop = || {
        ids::is::<StaticBody3D>(target)
            || ids::is::<RigidBody3D>(target)
            || ids::is::<CsgShape3D>(target)
    };
    sorting.classify(Some(TargetFacts {
        combatant: doubtful
            && (ids::is::<CharacterBody3D>(target)
                || settings.is_some_and(|(_, team)| team >= 0 || !is_prop())),
        answers: doubtful && receivers.of(collider, target).any(|receiver| receiver.answers()),
        can_be_damaged,
    }))
}

/// None if nothing can receive it. Runs game code.
pub fn deal(
    receivers: &Receivers,
    application: Application,
    [collider, target]: [&Gd<Node>; 2],
    parcel: &impl Parcel,
) -> Option<Reply> {
    let fits = |receiver: &Receiver| match application {
        Application::Interface => true,
        Application::Point => !receiver.answers(),
        Application::AnswerOnly => receiver.answers(),
        Application::None => false,
    };
    // Found first, so that nothing of the search is alive while the game runs.
    let receiver = receivers.of(collider, target).find(fits)?;
    Some(receiver.receive(parcel))
}
