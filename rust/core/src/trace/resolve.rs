//! The rules for one contact, in their fixed order.

use super::contact::{may_touch, obstructs};
use super::swing::Mark;
use super::{Combat, Contact, Identity, Swing, Verdict};
use crate::math::{Aabb, Vec3};
use crate::rules::{ContactClass, HitKind, Standing, TargetId};
use crate::timing::Moment;
use crate::world::SharedBody;

/// Metres short of a contact at which the line to it ends, so that it clears what lies flush with it.
const CLEARANCE: f64 = 2e-3;

/// When a body that has just been touched is next worth searching for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Again {
    /// As soon as the swing's record allows.
    WhenDue,
    /// At this tick, with its fraction.
    At(f64),
    NextBeat,
}

/// A wielder's floor and walls may be one collider, and brushing the one must not use up the other.
pub(super) fn floor_of(owner: TargetId) -> TargetId {
    !owner
}

/// Why a contact with `identity` at the swing's `time` could do nothing, and the time until which
/// that holds.
#[inline]
pub(super) fn refusal<Data>(
    swing: &Swing<Data>,
    identity: &Identity,
    time: f64,
) -> Option<(Verdict, f64)> {
    let ledger = swing.ledger.borrow();
    let refused =
        identity.target.is_some_and(|(_, attitude)| !swing.rules.team_filter.allows(attitude));
    match (identity.class, ledger.standing(identity.record_owner(), time)) {
        _ if refused => Some((Verdict::Team, f64::INFINITY)),
        (Some(ContactClass::Drop), _) => Some((Verdict::Dropped, f64::INFINITY)),
        (Some(ContactClass::Sensor), _) if ledger.has_sensed(identity.collider) => {
            Some((Verdict::AlreadyHit, f64::INFINITY))
        }
        (Some(ContactClass::Body), Standing::Spent { until }) => Some((Verdict::AlreadyHit, until)),
        _ => None,
    }
}

/// The swing's time from which a contact with `identity` could do anything; infinite for never.
pub(super) fn due_time<Data>(swing: &Swing<Data>, identity: &Identity) -> f64 {
    refusal(swing, identity, swing.time()).map_or(f64::NEG_INFINITY, |(_, until)| until)
}

pub(super) fn tell<C: Combat>(
    combat: &mut C,
    swing: &Swing<C::Data>,
    contact: &Contact,
    verdict: Verdict,
) {
    if combat.draws(swing) {
        combat.decided(swing, contact, verdict);
    }
}

/// Whether static scenery lies between `eye` and `contact`, by way of `hilt` and the blade.
pub(super) fn is_shielded<C: Combat>(
    combat: &mut C,
    swing: &Swing<C::Data>,
    bodies: &[SharedBody],
    mask: u32,
    [eye, hilt]: [Vec3; 2],
    contact: &Contact,
) -> bool {
    let short = contact.point + (contact.on_blade - contact.point).clamp_length_max(CLEARANCE);
    let line = [eye, hilt, contact.on_blade, short];
    let (bounds, instant) = (
        Aabb::from_points(line),
        Moment { from: contact.when, to: contact.when, ..Moment::default() },
    );
    let wall = bodies.iter().find(|body| {
        let body = body.borrow();
        body.id != contact.body
            && body.layers & mask != 0
            && may_touch(&bounds, &body, instant)
            && !swing.passed.borrow().contains(&body.id)
            && combat.is_wall(body.id)
            && obstructs(&body, contact.when, &line)
    });
    let wall = wall.map(|wall| wall.borrow().id);
    wall.inspect(|&wall| tell(combat, swing, contact, Verdict::Shielded(wall))).is_some()
}

/// Takes `contact`, which is at `mark`, from the team filter to the target's response.
pub(super) fn resolve<C: Combat>(
    combat: &mut C,
    swing: &Swing<C::Data>,
    contact: &Contact,
    mark: Mark,
) -> Again {
    let pass_over = |combat: &mut C, verdict, again| {
        tell(combat, swing, contact, verdict);
        again
    };
    let lost = |combat: &mut C| {
        let ended = !swing.covers(mark) || !combat.is_alive();
        pass_over(combat, if ended { Verdict::SwingEnded } else { Verdict::Gone }, Again::NextBeat)
    };
    let Some(identity) = combat.identify(contact.body) else { return lost(combat) };
    if let Some((verdict, _)) = refusal(swing, &identity, swing.time()) {
        return pass_over(combat, verdict, Again::WhenDue);
    }
    let Some(hit) = combat.describe(swing, contact) else { return lost(combat) };
    let class = combat.classify_contact(&hit);
    let gone = |combat: &mut C| {
        !swing.covers(mark) || !combat.is_alive() || combat.identify(contact.body).is_none()
    };
    if gone(combat) {
        return lost(combat);
    }
    if class != ContactClass::Body
        && identity.wall
        && !swing.passed.borrow().contains(&contact.body)
    {
        swing.passed.borrow_mut().push(contact.body);
    }
    match class {
        ContactClass::Drop => {
            let again = combat.next_state_change(&hit).map_or(Again::NextBeat, Again::At);
            return pass_over(combat, Verdict::Dropped, again);
        }
        ContactClass::Sensor => {
            if !swing.ledger.borrow_mut().sense(identity.collider) {
                return pass_over(combat, Verdict::AlreadyHit, Again::NextBeat);
            }
            tell(combat, swing, contact, Verdict::Sensed);
            combat.sensed(&hit);
            return Again::NextBeat;
        }
        ContactClass::Body => {}
    }
    let brushed = contact.on_floor && identity.target.is_none();
    let owner = if brushed { floor_of(identity.collider) } else { identity.record_owner() };
    let standing = || swing.ledger.borrow().standing(owner, swing.time());
    if matches!(standing(), Standing::Spent { .. }) {
        return pass_over(combat, Verdict::AlreadyHit, Again::WhenDue);
    }
    let kind = combat.classify_hit(&hit);
    if gone(combat) {
        return lost(combat);
    }
    let blocks =
        kind == HitKind::Scenery && swing.rules.stop_on_scenery && !brushed && !identity.loose;
    if !swing.can_hit(owner, kind) && !blocks {
        let struck = standing() != Standing::Open && kind != HitKind::Damageable;
        let verdict = if struck { Verdict::AlreadyHit } else { Verdict::TargetLimit };
        return pass_over(combat, verdict, Again::NextBeat);
    }
    tell(combat, swing, contact, if blocks { Verdict::Blocked } else { Verdict::Hit(kind) });
    if blocks {
        swing.cut_short(mark, true);
    }
    land(combat, swing, &hit, owner, kind);
    if blocks {
        combat.blocked(&hit);
    }
    match swing.can_hit(owner, kind) {
        true => pass_over(combat, Verdict::Unspent, Again::NextBeat),
        false => Again::WhenDue,
    }
}

fn land<C: Combat>(
    combat: &mut C,
    swing: &Swing<C::Data>,
    hit: &C::Hit,
    owner: TargetId,
    kind: HitKind,
) {
    combat.announce(hit, kind);
    let result = (kind == HitKind::Damageable).then(|| combat.deal_damage(hit)).flatten();
    combat.run_effects(hit, result.as_ref());
    match &result {
        Some(result) => {
            combat.handle_result(swing, hit, result);
            combat.responded(hit, result);
        }
        None => swing.record(owner, kind),
    }
}
