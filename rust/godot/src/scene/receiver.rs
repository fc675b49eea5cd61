//! The nodes that can take a blow, and handing one to them.

use std::cell::OnceCell;
use std::fmt::Display;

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

/// Damage on its way to a receiver, most of which want only the amount.
pub trait Parcel {
    fn amount(&self) -> f64;
    fn info(&self) -> &Gd<MeleeDamageInfo>;
}

impl Parcel for Gd<MeleeDamageInfo> {
    fn amount(&self) -> f64 {
        self.bind().damage
    }

    fn info(&self) -> &Self {
        self
    }
}

/// What a receiver made of a blow. It becomes an object only if something needs one.
pub struct Reply {
    applied: f64,
    result: OnceCell<Gd<MeleeDamageResult>>,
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
            // A handler may just have taken the collider off its target.
            let above =
                move |node: &Gd<Node>| direct::get_parent(node).unwrap_or_else(|| target.clone());
            let next = move |node: &Gd<Node>| (!is_target(node)).then(|| above(node));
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
    pub fn receive(&self, parcel: &impl Parcel) -> Reply {
        match self {
            Self::Handler(node) => {
                let signature = "(info: MeleeDamageInfo) -> MeleeDamageResult";
                let arguments = [parcel.info().to_variant()];
                let result =
                    script::call(node, &name(HANDLER), &arguments, signature).and_then(|answer| {
                        script::expect(node, HANDLER, &answer, "a MeleeDamageResult")
                    });
                Reply::given(node, HANDLER, result.unwrap_or_else(MeleeDamageResult::new_gd))
            }
            Self::Listener(node) => {
                let result = MeleeDamageResult::new_gd();
                let arguments = [parcel.info().to_variant(), result.to_variant()];
                script::emit(node.instance_id_unchecked(), &name(SIGNAL), &arguments);
                Reply::given(node, SIGNAL, result)
            }
            Self::Point(node, method) => {
                let damage = parcel.amount();
                let answer = script::call(node, method, &[damage.to_variant()], "(amount: float)");
                let applied = answer.map_or(0.0, |answer| to_number(&answer).unwrap_or(damage));
                Reply { applied: finite(node, method, applied), result: OnceCell::new() }
            }
        }
    }
}

impl Reply {
    fn given(node: &Gd<Node>, source: &str, mut result: Gd<MeleeDamageResult>) -> Self {
        let reported = result.bind().damage_applied;
        let applied = finite(node, source, reported);
        if applied != reported {
            result.bind_mut().damage_applied = applied;
        }
        Self { applied, result: result.into() }
    }

    pub fn result(&self) -> &Gd<MeleeDamageResult> {
        self.result.get_or_init(|| MeleeDamageResult::applying(self.applied))
    }

    /// None while it is only an amount, and so has no tags.
    pub fn detailed(&self) -> Option<&Gd<MeleeDamageResult>> {
        self.result.get()
    }
}

fn finite(node: &Gd<Node>, source: impl Display, applied: f64) -> f64 {
    if applied.is_finite() {
        return applied;
    }
    report::fault(
        node,
        format_args!(
            "`{source}` reported {applied} as the damage applied, so 0 is used. Report a finite \
             number."
        ),
    );
    0.0
}
