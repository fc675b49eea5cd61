use godot::classes::Engine;
use godot::prelude::*;
use melee_core::math::Vec3;
use melee_core::rules::{HitKind, Sorting, bearing};

use super::{MeleeDamageInfo, MeleeDamageResult, MeleeHit};
use crate::convert::{to_vec, to_vector};
use crate::effects::Landing;
use crate::ids::{self, Link};
use crate::net::{self, Route};
use crate::runtime::{self, Application};
use crate::scene::{self, Receivers};
use crate::{effects, report};

/// The damage pipeline for things that are not swings, so that an arrow lands as a sword does.
///
/// Each `target` may be a target or one of its colliders.
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct MeleeDamage;

#[godot_api]
impl MeleeDamage {
    /// Asks a target that answers, and calls `take_damage` on one that does not. The result is empty
    /// for what is not damageable, and on any machine but the server.
    #[func]
    fn deal_damage(target: Link<Node>, info: Option<Gd<MeleeDamageInfo>>) -> Gd<MeleeDamageResult> {
        send("MeleeDamage.deal_damage", target, info, Application::Interface)
            .unwrap_or_else(MeleeDamageResult::new_gd)
    }

    /// As [method deal_damage], but only ever calls `take_damage`.
    #[func]
    fn deal_point_damage(
        target: Link<Node>,
        info: Option<Gd<MeleeDamageInfo>>,
    ) -> Gd<MeleeDamageResult> {
        send("MeleeDamage.deal_point_damage", target, info, Application::Point)
            .unwrap_or_else(MeleeDamageResult::new_gd)
    }

    /// One of [MeleeHit]'s `KIND_` constants, as a trace with these settings would sort it.
    #[func]
    fn classify_target(
        target: Link<Node>,
        #[opt(default = true)] respect_can_be_damaged: bool,
        #[opt(default = false)] require_damageable_target: bool,
    ) -> i32 {
        let sorting = Sorting { respect_can_be_damaged, require_damageable_target };
        MeleeHit::number_of(target.get().map_or(HitKind::Scenery, |node| classify(&node, sorting)))
    }

    /// Runs the effects of `info.damage_config`. They are placed by `info.hit`, or else at the target.
    ///
    /// The server sends them on to its clients, so a client runs none but those that it can play
    /// ahead for `info.instigator`. With `locally`, any machine runs them all, and tells no other.
    #[func]
    fn run_hit_effects(
        target: Link<Node>,
        info: Option<Gd<MeleeDamageInfo>>,
        result: Option<Gd<MeleeDamageResult>>,
        #[opt(default = false)] locally: bool,
    ) {
        let Some((node, info)) = checked("MeleeDamage.run_hit_effects", target, info) else {
            return;
        };
        let Some(config) = info.bind().damage_config.clone() else { return };
        let result = result.unwrap_or_else(MeleeDamageResult::new_gd);
        let mut hit =
            info.bind().hit.clone().map_or_else(|| hit_at(&node), |given| given.bind().clone());
        // A target that this very blow killed is inert by now.
        let landed = result.bind().fatal || result.bind().damage_applied > 0.0;
        hit.kind = MeleeHit::number_of(if landed {
            HitKind::Damageable
        } else {
            classify(&node, DEFAULT_SORTING)
        });
        hit.collider = if hit.collider.id().is_some() { hit.collider } else { target };
        hit.target = Link::to(target_of(&node).as_ref());
        aim(&info, &node);
        let (struck, instigator) = (hit.target.get().unwrap_or(node), info.bind().instigator);
        let landing = Landing { hit: Gd::from_object(hit), info, result, trace: None };
        let run = |route: &Route| effects::run(&config, &landing, route);
        match locally {
            true => run(&Route::Local),
            false => {
                net::with_route_for_script(&struck, instigator, landing.hit.instance_id(), run)
            }
        }
    }

    /// Whether a hit-stop is holding `character`. A mixer in Manual mode is advanced by your script,
    /// which should wait while this is true.
    #[func]
    fn is_in_hit_stop(character: Link<Node>) -> bool {
        character.id().is_some_and(effects::hit_stop::is_frozen)
    }
}

const DEFAULT_SORTING: Sorting =
    Sorting { respect_can_be_damaged: true, require_damageable_target: false };

fn receivers() -> Receivers {
    Receivers::new(Receivers::POINT_METHOD.into())
}

fn target_of(node: &Gd<Node>) -> Option<Gd<Node>> {
    scene::target_of(node, None, &receivers())
}

fn classify(node: &Gd<Node>, sorting: Sorting) -> HitKind {
    target_of(node)
        .map_or(HitKind::Scenery, |target| runtime::sort(sorting, &receivers(), [node, &target]))
}

fn checked(
    method: &str,
    target: Link<Node>,
    info: Option<Gd<MeleeDamageInfo>>,
) -> Option<(Gd<Node>, Gd<MeleeDamageInfo>)> {
    match (target.get(), info) {
        (Some(node), Some(info)) => {
            return runtime::on_main_thread(&node, method).then_some((node, info));
        }
        (Some(node), None) => report::fault(
            &node,
            format_args!(
                "`{method}` was given a null `info` for it, so it did nothing. Pass \
                 `MeleeDamageInfo.from_config(config)`."
            ),
        ),
        (None, _) => report::fault(
            &Engine::singleton(),
            format_args!(
                "`{method}` was given a null or freed `target`, so it did nothing. Check the \
                 target with `is_instance_valid` first."
            ),
        ),
    }
    None
}

fn send(
    method: &str,
    target: Link<Node>,
    info: Option<Gd<MeleeDamageInfo>>,
    application: Application,
) -> Option<Gd<MeleeDamageResult>> {
    let (node, mut info) =
        checked(method, target, info).filter(|(node, _)| net::has_authority(node))?;
    let damage = info.bind().damage;
    info.bind_mut().damage = report::amount(&node, "info.damage", damage, 0.0);
    aim(&info, &node);
    let target =
        target_of(&node).filter(|_| classify(&node, DEFAULT_SORTING) == HitKind::Damageable)?;
    runtime::deal(&receivers(), application, [&node, &target], &info)
        .map(|reply| reply.result().clone())
}

fn position_of(node: Option<&Gd<Node>>) -> Option<Vector3> {
    node.and_then(ids::cast::<Node3D>)
        .filter(|node| node.is_inside_tree())
        .map(|node| node.get_global_position())
}

fn hit_at(node: &Gd<Node>) -> MeleeHit {
    MeleeHit {
        position: position_of(Some(node)).unwrap_or_default(),
        normal: Vector3::UP,
        ..MeleeHit::new_gd().bind().clone()
    }
}

/// Gives an info that has no direction the bearing from its instigator.
fn aim(info: &Gd<MeleeDamageInfo>, target: &Gd<Node>) {
    let (instigator, direction) = { (info.bind().instigator.get(), info.bind().direction) };
    if let (Some(from), Some(to), true) =
        (position_of(instigator.as_ref()), position_of(Some(target)), direction == Vector3::ZERO)
    {
        info.clone().bind_mut().direction = to_vector(bearing(to_vec(from), to_vec(to), Vec3::Y));
    }
}
