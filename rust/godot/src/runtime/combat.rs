//! The game's side of each contact: hooks, signals, damage and effects.

use std::cell::RefCell;

use godot::prelude::*;
use melee_core::motion::Path;
use melee_core::rules::{Attitude, ContactClass, ContactFacts, HitKind};
use melee_core::trace::{Combat, Contact, Identity, Socket};
use melee_core::world::BodyId;

use super::fighter::Note;
use super::swings::SwingData;
use super::{Application, Fighter, LiveSwing, deal, debug_lines, states, time};
use crate::classes::{MeleeDamageInfo, MeleeDamageResult, MeleeHit, MeleeTrace};
use crate::convert::to_vector;
use crate::ids::{self, Link, key_of};
use crate::names::name;
use crate::physics::{self, Collider};
use crate::scene::{self, Receivers, Role};
use crate::{effects, report, script};

/// Ticks for which a collider's role is trusted: groups and scripts change without saying so.
const NOTE_TICKS: f64 = 15.0;

pub struct GodotCombat<'a> {
    fighter: &'a Fighter,
}

pub struct Blow {
    hit: Gd<MeleeHit>,
    role: Role,
    /// Taken now, since a handler may free the trace before the damage is sent.
    receivers: Receivers,
    application: Application,
    info: RefCell<Option<Gd<MeleeDamageInfo>>>,
}

impl<'a> GodotCombat<'a> {
    pub fn new(fighter: &'a Fighter) -> Self {
        Self { fighter }
    }

    fn emit(&self, signal: &'static str, args: &[Variant]) {
        script::emit(self.fighter.trace_id, &name(signal), args);
        physics::flush(false);
    }

    fn known(&self, body: BodyId) -> Option<(Identity, Role)> {
        self.fighter.refresh();
        let mut surroundings = self.fighter.surroundings.borrow_mut();
        let neighbour = surroundings.as_mut()?.neighbour(body)?;
        let object = neighbour.collider.object;
        let node = object.and_then(ids::find::<Node>);
        let leaving = |node: &Gd<Node>| node.is_queued_for_deletion() || !node.is_inside_tree();
        if object.is_some_and(|id| node.as_ref().map_or(!id.lookup_validity(), leaving)) {
            return None;
        }
        let (now, parent) = (
            time::now().to,
            node.and_then(|node| node.get_parent()).map(|parent| parent.instance_id()),
        );
        let note = neighbour.note.filter(|note| note.until > now && note.parent == parent);
        let new_note =
            || Note { known: self.study(&neighbour.collider), parent, until: now + NOTE_TICKS };
        neighbour.note.insert(note.unwrap_or_else(new_note)).known
    }

    fn study(&self, collider: &Collider) -> Option<(Identity, Role)> {
        let trace = self.fighter.trace()?;
        let node = collider.object.and_then(ids::find::<Node>);
        let role = node
            .as_ref()
            .map_or(Some(Role::default()), |node| self.fighter.role_of(&trace, node))?;
        let class = ContactFacts { intangible: false, sensor: role.sensor, trigger: role.trigger }
            .classify();
        // A prop that is out of combat is a wall like any other, and has no team.
        let target = role.target.filter(|&target| {
            trace.has_method(&name("_classify_hit"))
                || MeleeTrace::sort(&trace, node.clone(), ids::find(target)) != HitKind::Scenery
        });
        let identity = Identity {
            collider: collider.object.map_or(collider.rid.to_u64(), key_of),
            target: target.map(|target| (key_of(target), self.attitude_to(target))),
            class: (!trace.has_method(&name("_classify_contact"))).then_some(class),
            wall: collider.is_static && target.is_none() && class == ContactClass::Body,
            loose: collider.is_loose(),
        };
        Some((identity, role))
    }

    fn attitude_to(&self, target: InstanceId) -> Attitude {
        let settings = |node: InstanceId| scene::melee_target(&ids::find(node)?);
        let team = settings(target).map_or(-1, |settings| settings.bind().team);
        match settings(self.fighter.wielder.id()) {
            Some(own) => {
                Attitude::between(own.bind().team, own.bind().excluded_teams.as_slice(), team)
            }
            None => Attitude::between(-1, &[], team),
        }
    }

    fn info(&self, blow: &Blow, by_hook: bool) -> Gd<MeleeDamageInfo> {
        let trace = self.fighter.trace();
        let built = blow.info.borrow().clone().or_else(|| {
            MeleeTrace::ask_for_damage_info(trace.as_ref().filter(|_| by_hook)?, &blow.hit)
        });
        let info = built.unwrap_or_else(|| MeleeDamageInfo::for_hit(&blow.hit));
        blow.info.replace(Some(info.clone()));
        info
    }
}

impl Fighter {
    /// None if the trace takes no notice of `collider`.
    pub fn role_of(&self, trace: &Gd<MeleeTrace>, collider: &Gd<Node>) -> Option<Role> {
        let mut ignored = trace.bind().ignored.clone();
        ignored.extend(self.sockets.borrow().iter().filter_map(|socket| socket.held_body));
        let (receivers, sense_groups) =
            (trace.bind().receivers(), crate::convert::to_strings(&trace.bind().sense_groups));
        let wielder = ids::find(self.wielder.id());
        scene::Viewer {
            wielder: wielder.as_ref(),
            receivers: &receivers,
            sense_groups: &sense_groups,
            ignored: &ignored,
        }
        .role_of(collider)
    }
}

impl Combat for GodotCombat<'_> {
    type Data = SwingData;
    type Hit = Blow;
    type Result = Gd<MeleeDamageResult>;

    fn is_alive(&self) -> bool {
        self.fighter.is_alive()
    }

    fn detects_hits(&mut self) -> bool {
        self.fighter
            .detects_hits
            .get()
            .unwrap_or_else(|| self.fighter.trace().is_some_and(MeleeTrace::ask_whether_to_detect))
    }

    fn identify(&mut self, body: BodyId) -> Option<Identity> {
        self.known(body).map(|(identity, _)| identity)
    }

    fn is_wall(&mut self, body: BodyId) -> bool {
        let is_static = self
            .fighter
            .surroundings
            .borrow_mut()
            .as_mut()
            .and_then(|near| Some(near.neighbour(body)?.collider.is_static));
        is_static == Some(true) && self.identify(body).is_some_and(|identity| identity.wall)
    }

    fn opened(&mut self, swing: &LiveSwing) {
        self.emit("window_opened", &[swing.data.object.to_variant()]);
    }

    fn closed(&mut self, swing: &LiveSwing) {
        self.fighter.current.take();
        self.emit("window_closed", &[swing.data.sync(swing).to_variant()]);
    }

    fn draws(&self, swing: &LiveSwing) -> bool {
        swing.data.draw
    }

    fn swept(&mut self, swing: &LiveSwing, socket: u64, path: &Path, span: (f64, f64)) {
        if let (Some(trace), Some(socket)) = (self.fighter.trace(), ids::find_key(socket)) {
            debug_lines::add_path(&trace, &socket, path, span, swing.data.object.bind().has_hits());
        }
    }

    fn describe(&mut self, swing: &LiveSwing, contact: &Contact) -> Option<Blow> {
        let (trace, (_, role)) = (self.fighter.trace()?, self.known(contact.body)?);
        let (rid, object) = {
            let mut surroundings = self.fighter.surroundings.borrow_mut();
            let collider = &surroundings.as_mut()?.neighbour(contact.body)?.collider;
            (collider.rid, collider.object)
        };
        if let Some(live) = self.fighter.tracer.find_swing(|live| std::ptr::eq(live, swing)) {
            self.fighter.current.replace(Some(live));
        }
        let (collider, target) =
            (object.and_then(ids::find::<Node>), role.target.and_then(ids::find::<Node>));
        let socket = self
            .fighter
            .sockets
            .borrow()
            .iter()
            .find(|socket| Some(socket.key()) == contact.socket)
            .cloned();
        let damage_config = swing.data.object.bind().damage_config.clone();
        let direction = crate::classes::DamageConfig::direction(
            damage_config.as_ref(),
            &self.fighter.wielder,
            target.as_ref(),
            contact.point,
        );
        let hit = MeleeHit {
            swing: Some(swing.data.sync(swing)),
            target: Link::to(target.as_ref()),
            collider: Link::to(collider.as_ref()),
            collider_rid: rid,
            shape_index: contact.shape_index as i32,
            bone: collider
                .as_ref()
                .map(|collider| scene::bone_of(collider, target.as_ref()))
                .unwrap_or_default(),
            position: to_vector(contact.point),
            normal: to_vector(contact.normal),
            direction: to_vector(direction),
            blade_velocity: to_vector(contact.blade_velocity),
            socket_id: socket
                .as_ref()
                .map(|socket| StringName::from(socket.id()))
                .unwrap_or_default(),
            damage_config,
            kind: MeleeHit::number_of(if target.is_some() {
                HitKind::Damageable
            } else {
                HitKind::Scenery
            }),
            time: swing.time(),
            tick: Some(contact.when),
            instigator: Link::to_id(Some(self.fighter.wielder.id())),
            causer: Link::to_id(Some(
                socket.map_or(self.fighter.trace_id, |socket| socket.node_id()),
            )),
        };
        let receivers = trace.bind().receivers();
        Some(Blow {
            hit: Gd::from_object(hit),
            role,
            receivers,
            application: MeleeTrace::application(&trace),
            info: RefCell::default(),
        })
    }

    fn classify_contact(&mut self, blow: &Blow) -> ContactClass {
        self.fighter.trace().map_or(ContactClass::Drop, |trace| {
            MeleeTrace::ask_for_contact_class(&trace, &blow.hit, blow.role)
        })
    }

    fn next_state_change(&self, blow: &Blow) -> Option<f64> {
        states::next_loss(blow.role.target?, blow.hit.bind().tick?)
    }

    fn sensed(&mut self, blow: &Blow) {
        self.emit("melee_sensed", &[blow.hit.to_variant()]);
    }

    fn classify_hit(&mut self, blow: &Blow) -> HitKind {
        self.fighter
            .trace()
            .map_or(HitKind::Scenery, |trace| MeleeTrace::ask_for_hit_kind(&trace, &blow.hit))
    }

    fn announce(&mut self, blow: &Blow, kind: HitKind) {
        blow.hit.clone().bind_mut().kind = MeleeHit::number_of(kind);
        let swing = blow.hit.bind().swing.clone();
        swing.into_iter().for_each(|mut swing| swing.bind_mut().add_hit(&blow.hit));
        if let Some(trace) = self
            .fighter
            .trace()
            .filter(|_| self.fighter.current.borrow().as_ref().is_some_and(|swing| swing.data.draw))
        {
            debug_lines::add_contact(&trace, &blow.hit.bind());
        }
        self.emit("melee_hit", &[blow.hit.to_variant()]);
    }

    fn deal_damage(&mut self, blow: &Blow) -> Option<Self::Result> {
        let (collider, target) = { (blow.hit.bind().collider, blow.hit.bind().target) };
        // A hook may have called scenery damageable, and then its collider is all there is.
        let target = if target.id().is_some() { target } else { collider };
        target.get().filter(|_| blow.application != Application::None)?;
        let info = self.info(blow, true);
        let target = target.get()?;
        let result = deal(
            &blow.receivers,
            blow.application,
            [&collider.get().unwrap_or(target.clone()), &target],
            &info,
        );
        if result.is_none()
            && self.fighter.trace().is_some_and(|trace| !trace.has_connections(&name("melee_hit")))
        {
            report::fault(
                &target,
                format_args!(
                    "was hit, but nothing on it takes damage. Give it `{}(amount)` or `handle_incoming_damage(info)`, or connect the trace's `melee_hit`.",
                    blow.receivers.point_method()
                ),
            );
        }
        result
    }

    fn run_effects(&mut self, blow: &Blow, result: Option<&Self::Result>) {
        let config = blow.info.borrow().as_ref().map_or_else(
            || blow.hit.bind().damage_config.clone(),
            |info| info.bind().damage_config.clone(),
        );
        if let Some(config) = config.filter(|config| !config.bind().hit_effects.is_empty()) {
            let result = result.cloned().unwrap_or_else(MeleeDamageResult::new_gd);
            effects::run(
                &config,
                &blow.hit,
                &self.info(blow, false),
                &result,
                Some(self.fighter.trace_id),
            );
        }
        physics::flush(false);
    }

    fn handle_result(&mut self, _swing: &LiveSwing, blow: &Blow, result: &Self::Result) {
        if let Some(trace) = self.fighter.trace() {
            MeleeTrace::ask_to_handle_result(&trace, &blow.hit, result);
        }
    }

    fn responded(&mut self, blow: &Blow, result: &Self::Result) {
        self.emit("melee_hit_response", &[blow.hit.to_variant(), result.to_variant()]);
    }

    fn blocked(&mut self, blow: &Blow) {
        let swing = self.fighter.current.borrow().clone();
        swing.inspect(|swing| drop(swing.data.sync(swing)));
        self.emit("swing_blocked", &[blow.hit.to_variant()]);
    }
}
