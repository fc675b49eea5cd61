//! What stands in an arena.

use std::collections::BTreeMap;

use melee_core::math::{Affine, Vec3};
use melee_core::rules::{TargetFacts, TargetId, Team};
use melee_core::world::BodyId;
use rapier3d::prelude::SharedShape;

/// The roles of an arena's colliders. One that is not listed is ignored.
pub type Cast = BTreeMap<BodyId, Role>;

/// What a collider is to a swing. In Godot this is read from the scene tree.
#[derive(Clone, Debug, Default)]
pub struct Role {
    pub name: String,
    /// None for scenery.
    pub target: Option<Target>,
    /// The collider whose hit record this one shares, as a head shares its body's.
    pub part_of: Option<TargetId>,
    pub sensor: bool,
    pub trigger: bool,
    /// A blow would shove it aside, so it neither shields nor stops a swing.
    pub loose: bool,
}

#[derive(Clone, Debug)]
pub struct Target {
    pub facts: TargetFacts,
    pub team: Team,
    pub state_tags: Vec<String>,
    /// What it answers each blow with.
    pub result_tags: Vec<String>,
}

/// A collider to add to an arena. A new one is a ball, 10 cm in radius, at the origin.
#[derive(Clone)]
pub struct Actor {
    pub role: Role,
    pub shape: SharedShape,
    /// Without scale.
    pub pose: Affine,
    pub layers: u32,
}

impl Default for Target {
    fn default() -> Self {
        Self {
            facts: TargetFacts { combatant: true, answers: true, can_be_damaged: true },
            team: -1,
            state_tags: Vec::new(),
            result_tags: Vec::new(),
        }
    }
}

impl Actor {
    /// Static scenery.
    pub fn wall(name: &str) -> Self {
        let role = Role { name: name.to_owned(), ..Role::default() };
        Self { role, shape: SharedShape::ball(0.1), pose: Affine::IDENTITY, layers: 1 }
    }

    /// A character on no team, which answers blows.
    pub fn target(name: &str) -> Self {
        Self::wall(name).with_target(|_| {})
    }

    pub fn sensor(name: &str) -> Self {
        Self::wall(name).with(|role| role.sensor = true)
    }

    pub fn trigger(name: &str) -> Self {
        Self::wall(name).with(|role| role.trigger = true)
    }

    pub fn loose(name: &str) -> Self {
        Self::wall(name).with(|role| role.loose = true)
    }

    pub fn at(mut self, position: Vec3) -> Self {
        self.pose.translation = position;
        self
    }

    pub fn shaped(self, shape: SharedShape) -> Self {
        Self { shape, ..self }
    }

    pub fn team(self, team: Team) -> Self {
        self.with_target(|target| target.team = team)
    }

    pub fn tagged(self, state_tag: &str) -> Self {
        self.with_target(|target| target.state_tags.push(state_tag.to_owned()))
    }

    pub fn answering(self, result_tag: &str) -> Self {
        self.with_target(|target| target.result_tags.push(result_tag.to_owned()))
    }

    pub fn inert(self) -> Self {
        self.with_target(|target| target.facts.can_be_damaged = false)
    }

    pub fn part_of(self, owner: BodyId) -> Self {
        self.with(|role| role.part_of = Some(owner))
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Role)) -> Self {
        edit(&mut self.role);
        self
    }

    /// Makes it a target, if it is not one.
    pub fn with_target(self, edit: impl FnOnce(&mut Target)) -> Self {
        self.with(|role| edit(role.target.get_or_insert_default()))
    }
}
