//! What each nearby collider is to one trace. Working that out takes a search of the tree, so it is noted.

use godot::prelude::*;
use melee_core::rules::{Attitude, ContactClass, HitKind};
use melee_core::trace::Identity;
use melee_core::world::BodyId;

use super::{Fighter, Settings, time};
use crate::convert::to_strings;
use crate::direct;
use crate::ids::{self, key_of};
use crate::names::name;
use crate::physics::Collider;
use crate::scene::{self, Role, Viewer};

/// Ticks for which a note is trusted: groups and scripts change without saying so.
const NOTE_TICKS: f64 = 30.0;

#[derive(Clone, Copy)]
pub struct Known {
    pub identity: Identity,
    pub role: Role,
    pub rid: Rid,
    pub object: Option<InstanceId>,
}

#[derive(Clone, Copy)]
pub struct Note {
    /// None for a collider that the trace takes no notice of.
    known: Option<Known>,
    parent: Option<InstanceId>,
    until: f64,
}

impl Fighter {
    /// None if it is ignored, gone or leaving. Runs no game code.
    pub(super) fn know(&self, body: BodyId) -> Option<Known> {
        self.refresh();
        let mut surroundings = self.surroundings.borrow_mut();
        let neighbour = surroundings.as_mut()?.neighbour(body)?;
        let note = self.note_on(&neighbour.collider, neighbour.note)?;
        neighbour.note.insert(note).known
    }

    /// As [`Self::know`], but for any collider, and leaving no note for the sweep to rely on.
    pub(super) fn peek(&self, body: BodyId) -> Option<Known> {
        let note = self.surroundings.borrow_mut().as_mut().and_then(|it| it.neighbour(body)?.note);
        self.note_on(&*Collider::known(Rid::new(body))?, note)?.known
    }

    /// `old` if it still holds, or else a new one.
    #[inline]
    fn note_on(&self, collider: &Collider, old: Option<Note>) -> Option<Note> {
        let node = collider.node()?;
        if node.is_some_and(|node| {
            direct::is_queued_for_deletion(node) || !direct::is_inside_tree(node)
        }) {
            return None;
        }
        let (now, parent) = (
            time::now().to,
            node.and_then(direct::get_parent).map(|parent| parent.instance_id_unchecked()),
        );
        let note = old.filter(|note| note.until > now && note.parent == parent);
        let new_note = || Note { known: self.study(collider), parent, until: now + NOTE_TICKS };
        Some(note.unwrap_or_else(new_note))
    }

    /// False if `body` is not near.
    pub(super) fn with_collider(&self, body: BodyId, test: impl FnOnce(&Collider) -> bool) -> bool {
        let mut surroundings = self.surroundings.borrow_mut();
        surroundings
            .as_mut()
            .and_then(|near| near.neighbour(body))
            .is_some_and(|neighbour| test(&neighbour.collider))
    }

    pub(super) fn is_done_with(&self, note: &Note) -> bool {
        note.until > time::now().to
            && note.known.is_some_and(|known| self.tracer.is_done_with(&known.identity))
    }

    /// None if the trace takes no notice of `collider`.
    pub fn role_of(&self, settings: &Settings, collider: &Gd<Node>) -> Option<Role> {
        let mut ignored = settings.ignored.clone();
        ignored.extend(self.sockets.borrow().iter().filter_map(|socket| socket.held_body));
        let (wielder, sense_groups) =
            (ids::find(self.wielder.id()), to_strings(&settings.sense_groups));
        Viewer {
            wielder: wielder.as_ref(),
            receivers: &settings.receivers,
            sense_groups: &sense_groups,
            ignored: &ignored,
        }
        .role_of(collider)
    }

    fn study(&self, collider: &Collider) -> Option<Known> {
        let (settings, node) = (self.settings.borrow().clone(), collider.node()?);
        let role = node.map_or(Some(Role::default()), |node| self.role_of(&settings, node))?;
        let class = settings.contact_class(role, None, None);
        let has_hook = |hook| {
            settings.scripted && self.trace().is_some_and(|trace| trace.has_method(&name(hook)))
        };
        // A prop that is out of combat is a wall like any other, and has no team.
        let in_combat = |target: &Gd<Node>| {
            has_hook("_classify_hit") || settings.hit_kind(node, Some(target)) != HitKind::Scenery
        };
        let target = role.target.and_then(ids::find).filter(in_combat);
        let identity = Identity {
            collider: collider.object.map_or(collider.rid.to_u64(), key_of),
            target: target
                .as_ref()
                .map(|target| (key_of(target.instance_id_unchecked()), self.attitude_to(target))),
            class: (!has_hook("_classify_contact")).then_some(class),
            wall: collider.is_static && target.is_none() && class == ContactClass::Body,
            loose: collider.is_loose(),
        };
        Some(Known { identity, role, rid: collider.rid, object: collider.object })
    }

    fn attitude_to(&self, target: &Gd<Node>) -> Attitude {
        let Some(target) = scene::target_settings(target) else { return Attitude::Neutral };
        let own = ids::find(self.wielder.id()).as_ref().and_then(scene::target_settings);
        own.map_or(Attitude::between(-1, &[], target.team), |own| {
            Attitude::between(own.team, &own.excluded_teams, target.team)
        })
    }
}
