//! The core's verdicts in terms of the scene: which setting, tag or hook it was.

use godot::classes::{Area3D, CharacterBody3D, PhysicalBone3D};
use godot::prelude::*;
use melee_core::rules::{Attitude, ContactClass, HitKind, TeamFilter};
use melee_core::trace::{Contact, Verdict};
use melee_core::world::BodyId;

use super::sight;
use crate::classes::MeleeExplanation as Why;
use crate::names::name;
use crate::runtime::identity::Known;
use crate::runtime::{Fighter, LiveSwing, Settings, states};
use crate::{ids, report, scene};

#[derive(Clone)]
pub struct Reason {
    /// One of MeleeExplanation's constants.
    pub number: i32,
    /// The hook that overruled the default. Empty if none did.
    pub hook: &'static str,
    pub text: String,
}

fn plain(number: i32, text: impl Into<String>) -> Reason {
    Reason { number, hook: "", text: text.into() }
}

pub fn has_hook(fighter: &Fighter, hook: &'static str) -> bool {
    fighter.trace().is_some_and(|trace| trace.has_method(&name(hook)))
}

pub fn outside_mask(body: BodyId, mask: u32) -> Reason {
    let listed = |bits: u32| {
        let on = (1..=32).filter(|layer| bits >> (layer - 1) & 1 == 1);
        format!("{:?}", on.collect::<Vec<_>>())
    };
    let layers = sight::collider(body).map_or(0, |collider| collider.body.borrow().layers);
    let text = format!(
        "no hit, as it is on the layers {} and the filter's `collision_mask` has {}.",
        listed(layers),
        listed(mask)
    );
    plain(Why::REASON_OUTSIDE_MASK, text)
}

/// Call as the verdict is reached, while the scene is as the rules saw it.
pub fn of(fighter: &Fighter, swing: &LiveSwing, contact: &Contact, verdict: Verdict) -> Reason {
    let known = fighter.peek(contact.body);
    let role = known.map(|known| known.role).unwrap_or_default();
    let (collider, target) = (sight::node(contact.body), role.target.and_then(ids::find::<Node>));
    let settings = fighter.settings.borrow().clone();
    let case = Case { fighter, settings: &settings, contact, known, collider, target };
    let limits = swing.rules.limits;
    match verdict {
        Verdict::Hit(kind) => case.hit(kind),
        Verdict::Blocked => Reason {
            number: Why::REASON_BLOCKED,
            text: "hit as scenery, and `stop_on_scenery` ended the swing.".to_owned(),
            ..case.hit(HitKind::Scenery)
        },
        Verdict::Unspent => case.unspent(),
        Verdict::Sensed => case
            .overruled(ContactClass::Sensor, Why::REASON_SENSED, "sensed")
            .unwrap_or_else(|| plain(Why::REASON_SENSED, "sensed, as it is in `sense_groups`.")),
        Verdict::OutsideMask => outside_mask(contact.body, settings.filter.mask),
        Verdict::Ignored => plain(Why::REASON_IGNORED, format!("no hit, as {}.", case.ignored())),
        Verdict::Team => case.team(swing.rules.team_filter),
        Verdict::Dropped => case.dropped(),
        Verdict::AlreadyHit => plain(
            Why::REASON_ALREADY_HIT,
            match case.target.as_ref().filter(|_| !role.sensor).map(report::name_of) {
                None => "no hit, as the swing has met it already.".to_owned(),
                Some(target) if limits.interval > 0.0 => format!(
                    "no hit, as the swing hit {target} less than {} s ago.",
                    limits.interval as f32
                ),
                Some(target) => format!("no hit, as the swing has hit {target} already."),
            },
        ),
        Verdict::TargetLimit => plain(
            Why::REASON_TARGET_LIMIT,
            format!("no hit, as the swing has reached its target limit of {}.", limits.max_targets),
        ),
        Verdict::Shielded(wall) => plain(
            Why::REASON_BEHIND_WALL,
            format!("no hit, as {} stands between it and the wielder.", sight::name_of(wall)),
        ),
        Verdict::Gone => plain(
            Why::REASON_GONE,
            "no hit, as a script freed it, ignored it or changed its layers in this same step.",
        ),
        Verdict::SocketGone => plain(
            Why::REASON_SOCKET_GONE,
            "no hit, as a script removed the socket in this same step.",
        ),
        Verdict::SwingEnded => {
            plain(Why::REASON_SWING_ENDED, "no hit, as the swing was ended just before.")
        }
        Verdict::ArcScenery => {
            plain(Why::REASON_ARC_SCENERY, "no hit, as an arc does not strike scenery.")
        }
        Verdict::Unseen => plain(
            Why::REASON_UNSEEN,
            "no hit, as the sweep never came to it. Unless a script changed it in this same \
             step, that is a bug in MeleeTrace: please report it, with a recording.",
        ),
    }
}

struct Case<'a> {
    fighter: &'a Fighter,
    settings: &'a Settings,
    contact: &'a Contact,
    known: Option<Known>,
    collider: Option<Gd<Node>>,
    target: Option<Gd<Node>>,
}

impl Case<'_> {
    /// Some if `_classify_contact` said `class` where the default would not have.
    fn overruled(&self, class: ContactClass, number: i32, outcome: &str) -> Option<Reason> {
        let hook = Some("_classify_contact").filter(|hook| has_hook(self.fighter, hook))?;
        let (role, when) = (self.known?.role, Some(self.contact.when));
        let answer = format!("{class:?}").to_uppercase();
        let text = format!("{outcome}, as `{hook}` returned CONTACT_{answer}.");
        (self.settings.contact_class(role, self.target.as_ref(), when) != class).then_some(Reason {
            number,
            hook,
            text,
        })
    }

    fn hit(&self, kind: HitKind) -> Reason {
        let (number, outcome) = match kind {
            HitKind::Damageable => (Why::REASON_HIT, "hit"),
            HitKind::Inert => (Why::REASON_HIT_INERT, "hit with no damage"),
            HitKind::Scenery => (Why::REASON_HIT_SCENERY, "hit as scenery"),
        };
        let (hook, target) = ("_classify_hit", self.target.as_ref());
        if has_hook(self.fighter, hook)
            && self.settings.hit_kind(self.collider.as_ref(), target) != kind
        {
            let answer = format!("{kind:?}").to_uppercase();
            let text = format!("{outcome}, as `{hook}` returned KIND_{answer}.");
            return Reason { number, hook, text };
        }
        let switched_off = self.settings.sorting.respect_can_be_damaged
            && target.and_then(scene::target_settings).is_some_and(|it| !it.can_be_damaged);
        let why = match target {
            _ if kind == HitKind::Damageable => "",
            None => ", as it is part of no character and has no receiver",
            Some(_) if switched_off => ", as its `can_be_damaged` is off",
            Some(_) => ", as `require_damageable_target` is on and it does not answer hits",
        };
        self.overruled(ContactClass::Body, number, outcome)
            .unwrap_or_else(|| plain(number, format!("{outcome}{why}.")))
    }

    fn unspent(&self) -> Reason {
        let (hook, number) = ("_handle_damage_result", Why::REASON_NOT_SPENT);
        let text = |why| format!("the swing may hit it again, as {why}.");
        match has_hook(self.fighter, hook) {
            true => Reason { number, hook, text: text(format!("`{hook}` did not record the hit")) },
            false => plain(number, text("the result has one of `skip_record_tags`".to_owned())),
        }
    }

    fn team(&self, filter: TeamFilter) -> Reason {
        let settings = self.target.as_ref().and_then(scene::target_settings);
        let team = settings.map_or(-1, |settings| settings.team);
        let standing = match self.known.and_then(|known| known.identity.target) {
            Some((_, Attitude::Friendly)) => format!("on the wielder's own team, {team},"),
            Some((_, Attitude::Hostile)) => format!("on the enemy team {team},"),
            _ if team >= 0 => format!("on team {team}, which the wielder excludes,"),
            _ => "on no team,".to_owned(),
        };
        let filter = match filter {
            TeamFilter::None => "TEAM_NO_FILTER",
            TeamFilter::EnemiesOnly => "TEAM_ENEMIES_ONLY",
            TeamFilter::FriendliesOnly => "TEAM_FRIENDLIES_ONLY",
            TeamFilter::NeutralOnly => "TEAM_NEUTRAL_ONLY",
        };
        let text = format!("no hit, as it is {standing} and `team_filter` is {filter}.");
        plain(Why::REASON_TEAM, text)
    }

    fn dropped(&self) -> Reason {
        if let Some(reason) = self.overruled(ContactClass::Drop, Why::REASON_DROPPED, "no hit") {
            return reason;
        }
        let is_trigger = self.known.is_some_and(|known| known.role.trigger && !known.role.sensor);
        match &self.target {
            Some(target) if !is_trigger => {
                let held = report::listed(states::tags_of(target, Some(self.contact.when)));
                let text = format!("no hit, as its state tags ({held}) match `pass_through_tags`.");
                plain(Why::REASON_INTANGIBLE, text)
            }
            _ => plain(Why::REASON_TRIGGER, format!("no hit, as {}.", self.trigger())),
        }
    }

    fn trigger(&self) -> &'static str {
        let (Some(collider), Some(target)) = (&self.collider, &self.target) else {
            return "it is an area that belongs to no character or receiver";
        };
        let listed = scene::target_settings(target).and_then(|it| it.lists(None));
        if listed.is_some() {
            "it is not in its MeleeTarget's `hurtboxes`"
        } else if ids::is::<Area3D>(collider) {
            "it is an area that is no hurtbox. To make it one, put \"hurtbox\" in its name"
        } else if collider != target
            && ids::is::<CharacterBody3D>(target)
            && !ids::is::<PhysicalBone3D>(collider)
        {
            "it is a body under a CharacterBody3D, and so is taken for equipment"
        } else {
            "only its hurtboxes can receive damage"
        }
    }

    fn ignored(&self) -> String {
        let Some(collider) = &self.collider else { return "it has been freed".to_owned() };
        let sockets = self.fighter.sockets.borrow();
        let why = |node: Gd<Node>| {
            let id = node.instance_id();
            let what = if self.settings.ignored.contains(&id) {
                "was given to `add_trace_ignored_actor`"
            } else if sockets.iter().any(|socket| socket.held_body == Some(id)) {
                "is the wielder's own weapon"
            } else if node.is_queued_for_deletion() {
                "is queued for deletion"
            } else if scene::in_any_group(&scene::groups(&node), &[scene::IGNORE_GROUP]) {
                "is in the group `melee_ignore`"
            } else {
                return None;
            };
            let who = if node == *collider { "it".to_owned() } else { report::name_of(&node) };
            Some(format!("{who} {what}"))
        };
        scene::lineage(collider).find_map(why).unwrap_or("the wielder rides on it".to_owned())
    }
}
