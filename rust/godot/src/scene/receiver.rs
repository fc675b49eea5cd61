//! The nodes that can take a blow, and handing one to them.

use godot::classes::CollisionObject3D;
use godot::prelude::*;

use super::{children, melee_target};
use crate::classes::{MeleeDamageInfo, MeleeDamageResult};
use crate::convert::to_number;
use crate::names::name;
use crate::{direct, ids, report, script};

const HANDLER: &str = "handle_incoming_damage";
const SIGNAL: &str = "damage_received";

/// Finds receivers by the name that a trace gives to point damage.
#[derive(Clone)]
pub struct Receivers {
    point_method: StringName,
    handler: StringName,
    signal: StringName,
}

#[derive(Clone)]
pub enum Receiver {
    Handler(Gd<Node>),
    Listener(Gd<Node>),
    Point(Gd<Node>, StringName),
}

impl Receivers {
    pub const POINT_METHOD: &str = "take_damage";

    pub fn new(point_method: StringName) -> Self {
        Self { point_method, handler: name(HANDLER), signal: name(SIGNAL) }
    }

    pub fn point_method(&self) -> &StringName {
        &self.point_method
    }

    /// The ways in which `node` itself takes a blow, the richest first. Its MeleeTarget speaks for it.
    fn on(&self, node: &Gd<Node>) -> impl Iterator<Item = Receiver> + use<> {
        let listener =
            melee_target(node).filter(|target| direct::has_connections(target, &self.signal));
        [
            direct::has_method(node, &self.handler).then(|| Receiver::Handler(node.clone())),
            listener.map(|target| Receiver::Listener(target.upcast())),
            direct::has_method(node, &self.point_method)
                .then(|| Receiver::Point(node.clone(), self.point_method.clone())),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether `node` is a receiver, or has one as a component.
    pub fn receives(&self, node: &Gd<Node>) -> bool {
        let components = children(node).filter(|child| !ids::is::<Node3D>(child));
        std::iter::once(node.clone()).chain(components).any(|node| self.on(&node).next().is_some())
    }

    /// Who could take a blow to `collider`, which is at or under `target`, in order of preference.
    pub fn of<'a>(
        &'a self,
        collider: &Gd<Node>,
        target: &'a Gd<Node>,
    ) -> impl Iterator<Item = Receiver> + use<'a> {
        let is_target = |node: &Gd<Node>| ids::same(node, target);
        let path = move |from: Gd<Node>| {
            let next =
                move |node: &Gd<Node>| (!is_target(node)).then(|| direct::get_parent(node))?;
            std::iter::successors(Some(from), next)
        };
        let components = path(collider.clone()).flat_map(move |node| {
            let excluded =
                if is_target(&node) { ids::is::<CollisionObject3D> } else { ids::is::<Node3D> };
            children(&node).filter(move |child| !excluded(child))
        });
        path(collider.clone()).chain(components).flat_map(|node| self.on(&node))
    }
}

impl Receiver {
    /// Whether it decides for itself what a blow costs.
    pub fn answers(&self) -> bool {
        !matches!(self, Self::Point(..))
    }

    /// Runs the game's code.
    pub fn receive(&self, info: &Gd<MeleeDamageInfo>) -> Gd<MeleeDamageResult> {
        let (node, source, result) = match self {
            Self::Handler(node) => {
                let signature = "(info: MeleeDamageInfo) -> MeleeDamageResult";
                let answer = script::call(node, &name(HANDLER), &[info.to_variant()], signature);
                (
                    node,
                    name(HANDLER),
                    answer.and_then(|answer| {
                        script::expect(node, HANDLER, &answer, "a MeleeDamageResult")
                    }),
                )
            }
            Self::Listener(node) => {
                let result = MeleeDamageResult::new_gd();
                script::emit(
                    node.instance_id(),
                    &name(SIGNAL),
                    &[info.to_variant(), result.to_variant()],
                );
                (node, name(SIGNAL), Some(result))
            }
            Self::Point(node, method) => {
                let damage = info.bind().damage;
                let answer = script::call(node, method, &[damage.to_variant()], "(amount: float)");
                (
                    node,
                    method.clone(),
                    answer.map(|answer| {
                        MeleeDamageResult::applying(to_number(&answer).unwrap_or(damage))
                    }),
                )
            }
        };
        let mut result = result.unwrap_or_else(MeleeDamageResult::new_gd);
        let applied = result.bind().damage_applied;
        if !applied.is_finite() {
            report::fault(
                node,
                format_args!(
                    "`{source}` reported {applied} as the damage applied, so 0 is used. Report a \
                     finite number."
                ),
            );
            result.bind_mut().damage_applied = 0.0;
        }
        result
    }
}
