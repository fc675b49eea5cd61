//! A contact on its way through the rules.
//!
//! Making an engine object costs as much as sweeping for a tick, so a hit, its info and its swing
//! become objects only when a script is about to see them.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use godot::prelude::*;
use melee_core::rules::HitKind;
use melee_core::trace::Contact;

use super::identity::Known;
use super::{Fighter, LiveSwing, Settings};
use crate::classes::{DamageConfig, MeleeDamageInfo, MeleeHit, Terms};
use crate::convert::to_vector;
use crate::ids::{self, Link};
use crate::rig::SocketRig;
use crate::scene::{self, Parcel};

/// It holds all that the rules need, since a handler may free the trace before the damage is sent.
pub struct Blow {
    pub(super) known: Known,
    pub(super) tick: f64,
    pub(super) swing: Rc<LiveSwing>,
    pub(super) settings: Rc<Settings>,
    pub(super) info: OnceCell<Gd<MeleeDamageInfo>>,
    /// Its config's, as they were at the contact.
    terms: Option<Rc<Terms>>,
    had_effects: bool,
    facts: MeleeHit,
    object: OnceCell<Gd<MeleeHit>>,
    /// Its kind and its place among the swing's hits, once it has landed.
    landed: Cell<Option<(i32, usize)>>,
}

impl Blow {
    pub(super) fn new(
        fighter: &Fighter,
        swing: Rc<LiveSwing>,
        settings: Rc<Settings>,
        socket: Option<&SocketRig>,
        contact: &Contact,
        known: Known,
    ) -> Self {
        let [collider, target] =
            [known.object, known.role.target].map(|id| id.and_then(ids::find::<Node>));
        let terms = swing.data.config.as_ref().map(|config| config.terms());
        let had_effects = terms.as_ref().is_some_and(|terms| terms.has_effects());
        let authored = terms.as_ref().and_then(|terms| terms.direction);
        let direction =
            DamageConfig::direction(authored, &fighter.wielder, target.as_ref(), contact.point);
        let bone = collider.as_ref().map(|collider| scene::bone_of(collider, target.as_ref()));
        let kind = if target.is_some() { HitKind::Damageable } else { HitKind::Scenery };
        let facts = MeleeHit {
            swing: None,
            target: Link::to(target.as_ref()),
            collider: Link::to(collider.as_ref()),
            collider_rid: known.rid,
            shape_index: contact.shape_index as i32,
            bone: bone.unwrap_or_default(),
            position: to_vector(contact.point),
            normal: to_vector(contact.normal),
            direction: to_vector(direction),
            blade_velocity: to_vector(contact.blade_velocity),
            socket_id: socket.map(|socket| socket.name.clone()).unwrap_or_default(),
            damage_config: None,
            kind: MeleeHit::number_of(kind),
            time: swing.time(),
            tick: Some(contact.when),
            instigator: Link::to_id(Some(fighter.wielder.id())),
            causer: Link::to_id(Some(socket.map_or(fighter.trace_id, SocketRig::node_id))),
        };
        let (info, object, landed) = Default::default();
        Self {
            known,
            tick: contact.when,
            swing,
            settings,
            info,
            terms,
            had_effects,
            facts,
            object,
            landed,
        }
    }

    pub(super) fn collider(&self) -> Option<Gd<Node>> {
        ids::find(self.known.object?)
    }

    pub(super) fn target(&self) -> Option<Gd<Node>> {
        ids::find(self.known.role.target?)
    }

    pub fn hit(&self) -> &Gd<MeleeHit> {
        self.object.get_or_init(|| {
            let (data, landed) = (&self.swing.data, self.landed.get());
            let object = Gd::from_object(MeleeHit {
                swing: Some(data.object().clone()),
                damage_config: data.config_resource(),
                kind: landed.map_or(self.facts.kind, |(kind, _)| kind),
                ..self.facts.clone()
            });
            if let Some((_, place)) = landed {
                data.sync(&self.swing).bind_mut().show_hit(place, object.instance_id_unchecked());
            }
            object
        })
    }

    /// Adds it to its swing's hits.
    pub(super) fn land(&self, kind: HitKind) {
        let kind = MeleeHit::number_of(kind);
        let facts = match self.object.get() {
            Some(object) => {
                let mut object = object.clone();
                let mut hit = object.bind_mut();
                hit.kind = kind;
                MeleeHit { swing: None, ..hit.clone() }
            }
            None => MeleeHit { kind, ..self.facts.clone() },
        };
        let object = self.object.get().map(Gd::instance_id_unchecked);
        self.landed.set(Some((kind, self.swing.data.add_hit(&self.swing, object, facts))));
    }

    /// Once a script has seen the hit, it may have changed the config, so only that can say.
    pub(super) fn may_have_effects(&self) -> bool {
        self.object.get().is_some() || self.had_effects
    }
}

impl Parcel for Blow {
    fn amount(&self) -> f64 {
        match self.object.get() {
            Some(_) => self.info().bind().damage,
            None => self.terms.as_ref().map_or(self.swing.data.plain_damage, |terms| terms.damage),
        }
    }

    fn info(&self) -> &Gd<MeleeDamageInfo> {
        self.info.get_or_init(|| MeleeDamageInfo::for_hit(self.hit()))
    }
}
