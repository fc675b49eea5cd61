//! Takes note of one hit's effects as they run: to send them, or to know them when they are sent.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::rules::HitKind;

use super::catalogue::{self, EffectId};
use super::ledger::{Attack, Mark};
use super::message::{Hit, Message, Play};
use super::paths::Path;
use super::session::{self, EVERYONE, SERVER, Session};
use super::wire::digest;
use crate::classes::{Audience, EffectKind, HitEffect, MeleeEffectContext, MeleeHit};
use crate::convert::to_strings;
use crate::effects::Landing;
use crate::ids;

/// The swing that a hit came from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub(super) attack: Option<Attack>,
    pub(super) swing: InstanceId,
}

pub enum Route {
    /// The effects run here, and that is all.
    Local,
    Server {
        session: Rc<Session>,
        player: i32,
        origin: Origin,
    },
    /// The server may find the same hit.
    Client {
        session: Rc<Session>,
        predicted: bool,
        origin: Origin,
    },
}

impl Route {
    pub fn is_predicted(&self) -> bool {
        matches!(self, Self::Client { predicted: true, .. })
    }
}

pub struct Dispatch<'a> {
    route: &'a Route,
    landing: &'a Landing,
    /// Made before any effect has run, since one may free the nodes that it names.
    message: Option<Box<Hit>>,
}

impl<'a> Dispatch<'a> {
    pub fn new(route: &'a Route, landing: &'a Landing) -> Self {
        let message = match route {
            Route::Server { session, origin, .. } if !session.peers().is_empty() => {
                session.root().map(|root| Box::new(describe(&root, origin.attack, landing)))
            }
            _ => None,
        };
        Self { route, landing, message }
    }

    /// Whether `effect` is to run here. Runs game code.
    pub fn admit(&mut self, effect: &Gd<HitEffect>, context: &Gd<MeleeEffectContext>) -> bool {
        match (self.route, &mut self.message) {
            (Route::Server { player, .. }, Some(message)) => {
                let private = match HitEffect::audience(effect) {
                    Audience::Everyone => false,
                    Audience::Player if *player != SERVER => true,
                    _ => return true,
                };
                message.plays.push(play_of(effect, &context.bind(), private));
                true
            }
            (Route::Client { session, predicted, origin }, _) => {
                let Some(attack) = origin.attack else { return true };
                let side = context.bind().side;
                let mark = mark_of(&self.landing.hit.bind(), EffectId::of(effect), side);
                let mut ledger = session.ledger.borrow_mut();
                ledger.found(attack, origin.swing, mark, !predicted, session::now())
            }
            _ => true,
        }
    }

    pub fn finish(self) {
        if let (Route::Server { session, player, .. }, Some(message)) = (self.route, self.message)
            && !message.plays.is_empty()
        {
            let private = message.plays.iter().all(|play| play.private);
            session.send(if private { *player } else { EVERYONE }, &Message::Hit(message));
        }
    }
}

pub(super) fn mark_of(hit: &MeleeHit, effect: EffectId, side: i32) -> Mark {
    Mark {
        effect,
        side,
        struck: hit.target.id().or(hit.collider.id()),
        scenery: hit.hit_kind() == HitKind::Scenery,
        position: hit.position,
        time: hit.time,
    }
}

fn describe(root: &Gd<Node>, attack: Option<Attack>, landing: &Landing) -> Hit {
    let damage_tags = landing.info.get("damage_tags").try_to().unwrap_or_default();
    let (hit, info, result) = (landing.hit.bind(), landing.info.bind(), landing.result.bind());
    let (wielder, target) =
        (attack.and_then(|attack| ids::find::<Node>(attack.wielder)), hit.target.get());
    let scene = wielder.as_ref().map(|wielder| wielder.get_scene_file_path()).unwrap_or_default();
    Hit {
        stamp: session::stamp(),
        wielder: Path::to(wielder.clone(), root, None),
        attack: attack.map_or(0, |attack| attack.key),
        swung: landing.trace.is_some(),
        trace: Path::to(landing.trace.and_then(ids::find), root, wielder.as_ref()),
        attacker: Path::to(info.instigator.get(), root, wielder.as_ref()),
        scene: digest(&scene.to_string()),
        target: Path::to(target.clone(), root, None),
        collider: Path::to(hit.collider.get(), root, target.as_ref()),
        kind: MeleeHit::number_of(hit.hit_kind()) as u8,
        time: hit.time as f32,
        position: hit.position,
        normal: hit.normal,
        direction: info.direction,
        blade_velocity: hit.blade_velocity,
        socket_id: hit.socket_id.to_string(),
        bone: hit.bone.to_string(),
        damage: info.damage,
        damage_tags: to_strings(&damage_tags),
        damage_applied: result.damage_applied,
        fatal: result.fatal,
        result_tags: to_strings(&result.result_tags),
        plays: Vec::new(),
    }
}

fn play_of(effect: &Gd<HitEffect>, context: &MeleeEffectContext, private: bool) -> Play {
    let (id, kind) = (EffectId::of(effect), HitEffect::effect_kind(effect));
    let effect = effect.bind();
    let cue = (kind == EffectKind::Cue).then_some(&*effect);
    Play {
        effect: id,
        kind: kind as u8,
        side: context.side as u8,
        private,
        surface: context.surface.to_string(),
        cue_tag: cue.map(|cue| cue.cue_tag.to_string()).unwrap_or_default(),
        library: cue.and_then(|cue| cue.cue_library.as_ref()).map_or(0, catalogue::library_id),
        seconds: effect.hit_stop_duration.max(0.0) as f32,
    }
}
