//! A swing's findings, for the log and for scripts.

use std::cell::Cell;

use godot::classes::CollisionObject3D;
use godot::prelude::*;
use melee_core::trace::{Account, Contact, Filter, Verdict};
use melee_core::world::BodyId;

use super::reasons::{self, Reason};
use super::sight;
use crate::classes::{MeleeExplanation, MeleeTrace};
use crate::convert::to_vector;
use crate::ids::{self, IdMap, Link};
use crate::runtime::{Fighter, LiveSwing};
use crate::{report, scene};

/// Explanations that one swing keeps. One that is never closed goes on in the log alone.
const KEPT: usize = 4096;

thread_local! {
    static SWINGS: Cell<u64> = const { Cell::new(0) };
}

/// A collider as it was when the blade touched it. A hit may free it before it is told of.
#[derive(Clone, Default)]
struct Touched {
    path: String,
    socket: String,
    collider: Link<Node>,
    target: Link<Node>,
}

#[derive(Default)]
pub struct Explainer {
    /// What each of its lines starts with.
    heading: Option<String>,
    /// In the step in hand.
    touched: IdMap<(BodyId, Option<u64>), Touched>,
    swept: bool,
    contacts: usize,
    hits: usize,
}

impl Explainer {
    /// Notes what was touched, and gives the reason that holds if the sweep passes it over.
    pub fn meet(
        &mut self,
        fighter: &Fighter,
        swing: &LiveSwing,
        filter: Filter,
        contact: &Contact,
        verdict: Verdict,
    ) -> Reason {
        self.heading(fighter, swing);
        let (node, wielder) = (sight::node(contact.body), ids::find(fighter.wielder.id()));
        let settings = fighter.settings.borrow().clone();
        let target_of = |node| scene::target_of(node, wielder.as_ref(), &settings.receivers);
        let touched = Touched {
            path: sight::name_of(contact.body),
            socket: super::socket_id(fighter, contact.socket),
            collider: Link::to(node.as_ref()),
            target: Link::to(node.as_ref().and_then(target_of).as_ref()),
        };
        self.touched.insert((contact.body, contact.socket), touched);
        match verdict {
            Verdict::OutsideMask => reasons::outside_mask(contact.body, filter.mask),
            _ => reasons::of(fighter, swing, contact, verdict),
        }
    }

    /// Adds the findings to the swing's object, and returns their lines for the log.
    pub fn tell(
        &mut self,
        fighter: &Fighter,
        swing: &LiveSwing,
        account: &Account<Option<Reason>>,
    ) -> Vec<String> {
        let heading = self.heading(fighter, swing);
        let mut lines = Vec::new();
        for finding in &account.findings {
            let (contact, verdict) = (&finding.contact, finding.verdict);
            let Touched { path, socket, collider, target } =
                self.touched.get(&(contact.body, contact.socket)).cloned().unwrap_or_default();
            let Reason { number, hook, text } = finding
                .note
                .clone()
                .unwrap_or_else(|| reasons::of(fighter, swing, contact, verdict));
            let (by, time) =
                (if socket.is_empty() { "it" } else { &socket }, finding.time.max(0.0));
            lines.push(format!("{heading}: at {time:.3} s {by} touched {path}: {text}"));
            let wall = if let Verdict::Shielded(wall) = verdict { sight::node(wall) } else { None };
            let explanation = MeleeExplanation {
                reason: number,
                text: GString::from(&text),
                hook: hook.into(),
                collider,
                collider_path: GString::from(&path),
                target,
                wall: Link::to(wall.as_ref()),
                shape_index: contact.shape_index as i32,
                socket_id: StringName::from(&socket),
                position: to_vector(contact.point),
                normal: to_vector(contact.normal),
                time,
            };
            if self.contacts < KEPT {
                swing.data.object().clone().bind_mut().explained.push(Gd::from_object(explanation));
            }
            self.contacts += 1;
            self.hits += usize::from(verdict.lands());
        }
        self.touched.clear();
        self.swept = true;
        lines
    }

    /// The swing's last line, with whatever else may have kept it from hitting.
    pub fn sum_up(&mut self, fighter: &Fighter, swing: &LiveSwing) -> String {
        let ending = if swing.interrupted() { "was interrupted" } else { "ended" };
        let outcome = match (self.contacts, self.hits) {
            _ if !self.swept => format!("was not swept: {}", why_unswept(fighter, swing)),
            (0, _) => format!("touched nothing.{}", carried_characters(fighter)),
            (_, 0) => format!("hit nothing.{}", carried_characters(fighter)),
            (_, 1) => "landed 1 hit.".to_owned(),
            (_, hits) => format!("landed {hits} hits."),
        };
        let heading = self.heading(fighter, swing);
        format!("{heading}: {ending} after {:.3} s, and {outcome}", swing.time().max(0.0))
    }

    fn heading(&mut self, fighter: &Fighter, swing: &LiveSwing) -> String {
        let new = || {
            SWINGS.set(SWINGS.get() + 1);
            let trace = fighter.trace().as_ref().map_or("a freed trace".into(), report::name_of);
            let name = super::name_of(swing);
            format!("MeleeTrace: {trace}: swing {} ({name})", SWINGS.get())
        };
        self.heading.get_or_insert_with(new).clone()
    }
}

fn why_unswept(fighter: &Fighter, swing: &LiveSwing) -> &'static str {
    let has_socket = fighter.sockets.borrow().iter().any(|it| swing.sockets.includes(&**it));
    if !has_socket && !swing.data.is_strike {
        "none of its sockets is registered."
    } else if reasons::has_hook(fighter, "_should_detect_hits") {
        "`_should_detect_hits` returned false, or it closed at once."
    } else if fighter.trace().is_some_and(|trace| !MeleeTrace::default_should_detect_hits(trace)) {
        "this machine is a multiplayer client, and leaves hits to the server."
    } else {
        "it closed at once, or its sockets had no pose."
    }
}

/// The wielder's own colliders are never looked for, so a character under it would go unmentioned.
fn carried_characters(fighter: &Fighter) -> String {
    let Some(wielder) = ids::find::<Node>(fighter.wielder.id()) else { return String::new() };
    let settings = fighter.settings.borrow().clone();
    let colliders = scene::parts_of::<CollisionObject3D>(&wielder).into_iter().map(Gd::upcast);
    let mut names: Vec<_> = colliders
        .filter_map(|collider| scene::target_of(&collider, Some(&wielder), &settings.receivers))
        .filter(|target| *target != wielder)
        .map(|target| target.get_name().to_string())
        .collect();
    names.sort();
    names.dedup();
    if names.is_empty() {
        return String::new();
    }
    format!(
        " Nothing under its wielder, {}, can be touched, and that includes {}.",
        report::name_of(&wielder),
        report::listed(names)
    )
}
