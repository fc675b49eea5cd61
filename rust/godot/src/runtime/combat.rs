//! The game's side of each contact: hooks, signals, damage and effects.

use godot::prelude::*;
use melee_core::rules::{ContactClass, HitKind};
use melee_core::trace::{Combat, Contact, Identity, Socket, Stretch, Verdict};
use melee_core::world::{BodyId, SharedBody};

use super::blow::Blow;
use super::swings::SwingData;
use super::{Application, Fighter, LiveSwing, Settings, deal, states, watch};
use crate::classes::{DamageConfig, MeleeDamageResult, MeleeHit, MeleeTrace};
use crate::effects::Landing;
use crate::names::{name, with_name};
use crate::scene::{Parcel, Reply};
use crate::{direct, effects, ids, physics, report, script};

pub struct GodotCombat<'a> {
    fighter: &'a Fighter,
}

impl<'a> GodotCombat<'a> {
    pub fn new(fighter: &'a Fighter) -> Self {
        Self { fighter }
    }

    fn is_heard(&self, signal: &'static str) -> bool {
        let trace = &self.fighter.trace_node;
        ids::exists(self.fighter.trace_id)
            && with_name(signal, |signal| direct::has_connections(trace, signal))
    }

    fn emit<const N: usize>(&self, signal: &'static str, args: impl FnOnce() -> [Variant; N]) {
        if self.is_heard(signal) {
            script::emit(self.fighter.trace_id, &name(signal), &args());
        }
    }

    /// The game is not told of a contact that is only predicted.
    fn emit_contact(&self, signal: &'static str, blow: &Blow) {
        if !self.fighter.seat.is_predicting() {
            self.emit(signal, || [blow.hit().to_variant()]);
        }
    }

    /// The trace, if it has a script and so may have hooks.
    fn scripted(&self) -> Option<Gd<MeleeTrace>> {
        self.fighter.settings.borrow().scripted.then(|| self.fighter.trace())?
    }
}

impl Combat for GodotCombat<'_> {
    type Data = SwingData;
    type Hit = Blow;
    type Result = Reply;

    fn is_alive(&self) -> bool {
        self.fighter.is_alive()
    }

    fn detects_hits(&mut self) -> bool {
        self.fighter
            .seat
            .sweeps(self.scripted().as_ref().and_then(MeleeTrace::ask_whether_to_detect))
    }

    fn identify(&mut self, body: BodyId) -> Option<Identity> {
        Some(self.fighter.know(body)?.identity)
    }

    fn is_wall(&mut self, body: BodyId) -> bool {
        self.fighter.with_collider(body, |collider| collider.is_static)
            && self.identify(body).is_some_and(|identity| identity.wall)
    }

    fn opened(&mut self, swing: &LiveSwing) {
        self.fighter.seat.opened(swing);
        self.fighter.check_socket_ids(swing);
        self.emit("window_opened", || [swing.data.object().to_variant()]);
    }

    fn closed(&mut self, swing: &LiveSwing) {
        self.fighter.seat.closed(swing);
        self.fighter.current.take();
        watch::closed(self.fighter, swing);
        swing.data.sync_if_seen(swing);
        self.emit("window_closed", || [swing.data.sync(swing).to_variant()]);
    }

    fn draws(&self, swing: &LiveSwing) -> bool {
        swing.data.watch.is_on()
    }

    fn sweeping(&mut self, swing: &LiveSwing, stretch: Stretch, near: &[SharedBody]) {
        watch::sweeping(self.fighter, swing, stretch, near);
    }

    fn decided(&mut self, swing: &LiveSwing, contact: &Contact, verdict: Verdict) {
        watch::decided(self.fighter, swing, contact, verdict);
    }

    fn swept(&mut self, swing: &LiveSwing) {
        watch::swept(self.fighter, swing);
    }

    fn describe(&mut self, swing: &LiveSwing, contact: &Contact) -> Option<Blow> {
        let (settings, known) =
            (self.fighter.read_settings(&self.fighter.trace()?), self.fighter.know(contact.body)?);
        let socket = self
            .fighter
            .sockets
            .borrow()
            .iter()
            .find(|socket| Some(socket.key()) == contact.socket)
            .cloned();
        let mask = socket.as_ref().map_or(settings.filter, |socket| socket.filter()).mask;
        self.fighter.with_collider(contact.body, |collider| collider.is_on(mask)).then_some(())?;
        let is_it = |other: &LiveSwing| std::ptr::eq(other, swing);
        let current = self.fighter.current.borrow().clone().filter(|current| is_it(current));
        let swing = current.or_else(|| self.fighter.tracer.find_swing(is_it))?;
        self.fighter.current.replace(Some(swing.clone()));
        Some(Blow::new(self.fighter, swing, settings, socket.as_deref(), contact, known))
    }

    fn classify_contact(&mut self, blow: &Blow) -> ContactClass {
        let asked =
            self.scripted().and_then(|trace| MeleeTrace::ask_for_contact_class(&trace, blow.hit()));
        asked.unwrap_or_else(|| {
            blow.settings.contact_class(blow.known.role, blow.target().as_ref(), Some(blow.tick))
        })
    }

    fn next_state_change(&self, blow: &Blow) -> Option<f64> {
        states::next_loss(blow.known.role.target?, blow.tick)
    }

    fn sensed(&mut self, blow: &Blow) {
        self.emit_contact("melee_sensed", blow);
    }

    fn classify_hit(&mut self, blow: &Blow) -> HitKind {
        let asked =
            self.scripted().and_then(|trace| MeleeTrace::ask_for_hit_kind(&trace, blow.hit()));
        asked.unwrap_or_else(|| {
            blow.settings.hit_kind(blow.collider().as_ref(), blow.target().as_ref())
        })
    }

    fn announce(&mut self, blow: &Blow, kind: HitKind) {
        if self.is_heard("melee_hit") {
            blow.hit();
        }
        match self.fighter.seat.is_predicting() {
            true => blow.hit().clone().bind_mut().kind = MeleeHit::number_of(kind),
            false => blow.land(kind),
        }
        self.emit_contact("melee_hit", blow);
    }

    fn deal_damage(&mut self, blow: &Blow) -> Option<Self::Result> {
        // A hook may have called scenery damageable, and then its collider is all there is.
        let struck = blow.known.role.target.or(blow.known.object)?;
        let Settings { receivers, application, .. } = &*blow.settings;
        if *application == Application::None || !struck.lookup_validity() {
            return None;
        }
        if let Some(info) =
            self.scripted().and_then(|trace| MeleeTrace::ask_for_damage_info(&trace, blow.hit()))
        {
            blow.info.get_or_init(|| info);
        }
        if blow.may_have_effects() {
            // Its effects are told what was sent, whatever the receiver then does to the config.
            blow.info();
        }
        let target = ids::find(struck).filter(|_| !self.fighter.seat.is_predicting())?;
        let result = deal(
            receivers,
            *application,
            [blow.collider().as_ref().unwrap_or(&target), &target],
            blow,
        );
        if result.is_none() && ids::exists(self.fighter.trace_id) && !self.is_heard("melee_hit") {
            report::fault(
                &target,
                format_args!(
                    "was hit, but nothing on it takes damage. Give it `{}(amount)` or \
                     `handle_incoming_damage(info)`, or connect the trace's `melee_hit`.",
                    receivers.point_method()
                ),
            );
        }
        result
    }

    fn run_effects(&mut self, blow: &Blow, result: Option<&Self::Result>) {
        let has_effects =
            |config: &Gd<DamageConfig>| !DamageConfig::effect_slots(config).is_empty();
        let config = match blow.info.get().filter(|_| blow.settings.scripted) {
            Some(info) => info.bind().damage_config.clone().filter(has_effects),
            None => (blow.swing.data.config.as_ref())
                .filter(|config| blow.may_have_effects() && config.terms().has_effects())
                .map(|config| config.resource.clone()),
        };
        if let Some(config) = config {
            let result =
                result.map_or_else(MeleeDamageResult::new_gd, |reply| reply.result().clone());
            let (hit, info) = (blow.hit().clone(), blow.info().clone());
            let landing = Landing { hit, info, result, trace: Some(self.fighter.trace_id) };
            effects::run(&config, &landing, &self.fighter.seat.route(&blow.swing));
        }
        physics::flush(false);
    }

    fn handle_result(&mut self, swing: &LiveSwing, blow: &Blow, result: &Self::Result) {
        let handled = self.scripted().is_some_and(|trace| {
            MeleeTrace::ask_to_handle_result(&trace, blow.hit(), result.result())
        });
        if !handled && result.detailed().is_none_or(|result| blow.settings.records(result)) {
            swing.record(blow.known.identity.record_owner(), HitKind::Damageable);
        }
    }

    fn responded(&mut self, blow: &Blow, result: &Self::Result) {
        self.emit("melee_hit_response", || [blow.hit().to_variant(), result.result().to_variant()]);
    }

    fn blocked(&mut self, blow: &Blow) {
        self.emit_contact("swing_blocked", blow);
    }
}
