//! Acts on a message that has arrived.

use std::rc::Rc;

use godot::prelude::*;

use super::catalogue;
use super::dispatch::mark_of;
use super::ledger::Attack;
use super::message::{Hit, Message, Play, Pong};
use super::seat::{predicts, trace_of};
use super::session::{self, SERVER, Session};
use crate::classes::{
    DamageConfig, EffectKind, HitEffect, MeleeDamageInfo, MeleeDamageResult, MeleeEffectContext,
    MeleeHit, MeleeNetwork, MeleeTrace,
};
use crate::collections::Slots;
use crate::convert::to_packed;
use crate::effects::{self, Landing, Sent};
use crate::ids::{self, Link};
use crate::names::name;
use crate::runtime::{driver, roster};
use crate::{report, script};

/// `payload` may be anything, from any peer: the server relays what one client sends another.
pub fn receive(link: &Gd<MeleeNetwork>, payload: &Variant) -> Option<()> {
    let (session, sender) =
        (Session::of(&link.clone().upcast())?, link.get_multiplayer()?.get_remote_sender_id());
    let bytes = payload.try_to::<PackedByteArray>().ok();
    match (bytes.and_then(|bytes| Message::from_bytes(bytes.as_slice())), session.is_server()) {
        (Some(Message::Ping(ticket)), true) if sender > SERVER => {
            session.send(sender, &Message::Pong(Pong { ticket, stamp: session::stamp() }));
        }
        (Some(message), false) if sender == SERVER => accept(session, link, message)?,
        (Some(_), _) => report::fault(
            link,
            format_args!(
                "dropped a message from peer {sender}, since only the server may send effects. \
                 That peer's game has been tampered with: disconnect it."
            ),
        ),
        (None, _) => report::fault(
            link,
            format_args!(
                "dropped a malformed message from peer {sender}. Give every machine the same \
                 version of the addon."
            ),
        ),
    }
    Some(())
}

/// Nodes are found at once, while the tree is as the server left it. The rest waits for the physics
/// step, in the order in which it came.
fn accept(session: Rc<Session>, link: &Gd<MeleeNetwork>, message: Message) -> Option<()> {
    let root = session.root()?;
    driver::ensure_installed();
    match message {
        Message::Hit(hit) => {
            let arrival = Arrival::new(session, link, &root, *hit);
            driver::in_next_sweep(move || arrival.play());
        }
        Message::Ended(ended) => {
            let wielder = ended.wielder.follow(&root, None).get()?;
            let attack = Attack { wielder: wielder.instance_id(), key: ended.attack };
            let predicts = trace_of(&wielder).is_some_and(|trace| predicts(&session, &trace));
            driver::in_next_sweep(move || {
                let mut ledger = session.ledger.borrow_mut();
                ledger.catch_up(Some(attack), ended.stamp);
                ledger.ended(attack, predicts, session::now());
            });
        }
        Message::Pong(Pong { ticket, stamp }) => {
            driver::in_next_sweep(move || session.ledger.borrow_mut().ponged(ticket, stamp));
        }
        Message::Ping(_) => {}
    }
    Some(())
}

/// The server's hit, with this machine's nodes.
struct Arrival {
    session: Rc<Session>,
    link: Link<MeleeNetwork>,
    wielder: Link<Node>,
    trace: Link<Node>,
    hit: MeleeHit,
    message: Hit,
}

impl Arrival {
    fn new(session: Rc<Session>, link: &Gd<MeleeNetwork>, root: &Gd<Node>, message: Hit) -> Self {
        let (wielder, target) =
            (message.wielder.follow(root, None), message.target.follow(root, None));
        let hit = MeleeHit {
            target,
            collider: message.collider.follow(root, target.get().as_ref()),
            instigator: message.attacker.follow(root, wielder.get().as_ref()),
            bone: message.bone.as_str().into(),
            position: message.position,
            normal: message.normal,
            direction: message.direction,
            blade_velocity: message.blade_velocity,
            socket_id: message.socket_id.as_str().into(),
            kind: message.kind.into(),
            time: message.time.into(),
            ..MeleeHit::new_gd().bind().clone()
        };
        let trace = message.trace.follow(root, wielder.get().as_ref());
        Self { session, link: Link::to(Some(link)), wielder, trace, hit, message }
    }

    /// Runs game code.
    fn play(self) {
        let Self { session, message, .. } = &self;
        let trace = (self.trace.get().as_ref().and_then(ids::cast::<MeleeTrace>))
            .or_else(|| trace_of(&self.wielder.get()?));
        let predicts = trace.as_ref().is_some_and(|trace| predicts(session, trace));
        let (effects, configs): (Vec<_>, Vec<_>) =
            trace.iter().flat_map(configs_of).flat_map(effects_of).unzip();
        let trace = trace.filter(|_| message.swung).map(|trace| trace.instance_id());
        let attack = self.wielder.id().map(|wielder| Attack { wielder, key: message.attack });
        session.ledger.borrow_mut().catch_up(attack, message.stamp);
        let mut landing = None;
        for play in message.plays.iter().filter(|play| predicts || !play.private) {
            let mark = mark_of(&self.hit, play.effect, play.side.into());
            let is_news =
                |attack| session.ledger.borrow_mut().heard(attack, mark, predicts, session::now());
            if !attack.is_none_or(is_news) {
                continue;
            }
            let own = catalogue::choose(&effects, play);
            let (effect, config) = own.map(|at| (effects[at].clone(), configs[at].clone())).unzip();
            if let Some(effect) = effect.or_else(|| self.find_elsewhere(play)) {
                self.run(&effect, play, landing.get_or_insert_with(|| self.land(config, trace)));
            }
        }
    }

    fn land(&self, damage_config: Option<Gd<DamageConfig>>, trace: Option<InstanceId>) -> Landing {
        let hit = Gd::from_object(MeleeHit { damage_config, ..self.hit.clone() });
        let (mut info, mut result) = (
            MeleeDamageInfo::for_hit(&hit),
            MeleeDamageResult::applying(self.message.damage_applied),
        );
        info.bind_mut().damage = self.message.damage;
        info.set("damage_tags", &to_packed(&self.message.damage_tags).to_variant());
        result.bind_mut().fatal = self.message.fatal;
        result.bind_mut().result_tags = to_packed(&self.message.result_tags);
        Landing { hit, info, result, trace }
    }

    fn run(&self, effect: &Gd<HitEffect>, play: &Play, landing: &Landing) {
        let mut context = MeleeEffectContext::new(effect, play.side.into(), landing);
        context.surface = play.surface.as_str().into();
        context.sent = Some(Sent {
            cue_tag: play.cue_tag.clone(),
            seconds: play.seconds.into(),
            stage: Link::to_id(self.link.id()),
        });
        if HitEffect::effect_kind(effect) == EffectKind::Cue {
            effects::cue::resolve(effect, &mut context);
        }
        let context = Gd::from_object(context);
        effects::apply(effect, &context, landing.trace);
        if let Some(link) = self.link.id() {
            script::emit(link, &name("effect_received"), &[context.to_variant()]);
        }
    }

    /// Any loaded effect that fits, or else a stand-in made from the message.
    fn find_elsewhere(&self, play: &Play) -> Option<Gd<HitEffect>> {
        let (root, link) = (self.session.root()?, self.link.get()?);
        if let Some(effect) = catalogue::effect_for(play, &root, self.message.scene) {
            return Some(effect);
        }
        let kind = EffectKind::ALL[usize::from(play.kind)];
        if !matches!(kind, EffectKind::Cue | EffectKind::HitStop) {
            report::fault(
                &link,
                "was sent an effect that this machine has not loaded, so it did not run. Preload \
                 its DamageConfig, or the attacker's scene, on every machine.",
            );
            return None;
        }
        let library = (play.library != 0).then(|| catalogue::library_for(play));
        if let Some(None) = library {
            report::fault(
                &link,
                format_args!(
                    "was sent the cue \"{}\", which no loaded MeleeCueLibrary has, so nothing is \
                     seen or heard. Preload its library, or the attacker's scene, on every machine.",
                    play.cue_tag
                ),
            );
        }
        Some(HitEffect::stand_in(kind, &play.cue_tag, library.flatten(), play.seconds.into()))
    }
}

/// That of its latest swing, its default, and its windows'.
fn configs_of(trace: &Gd<MeleeTrace>) -> Vec<Gd<DamageConfig>> {
    let latest = roster::existing(trace.instance_id()).and_then(|it| it.seat.config.get().get());
    let windows = trace.find_children_ex("*").type_("MeleeTraceWindow").owned(false).done();
    let set = windows.iter_shared().map(|window| window.get("damage_config"));
    let set = set.chain([trace.get("default_damage_config")]);
    latest.into_iter().chain(set.filter_map(|config| Slots::object_in(&config))).collect()
}

fn effects_of(config: Gd<DamageConfig>) -> Vec<(Gd<HitEffect>, Gd<DamageConfig>)> {
    let slots = DamageConfig::effect_slots(&config);
    slots
        .iter_shared()
        .filter_map(|slot| Some((Slots::object_in(&slot)?, config.clone())))
        .collect()
}
