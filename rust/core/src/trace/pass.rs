//! One beat's contacts, across all of a trace's swings and sockets, in the order that they happened.

use std::rc::Rc;

use super::contact::{Ground, Search, first_graze, may_touch};
use super::recorder::Beat;
use super::resolve::{Again, due_time, floor_of, is_shielded, resolve};
use super::swing::Mark;
use super::{Combat, Contact, Filter, Stance, Swing};
use crate::geometry::Blade;
use crate::math::Vec3;
use crate::motion::{Path, Placement};
use crate::rules::Standing;
use crate::world::SharedBody;

/// The most of a beat that passes before a shielded contact is tried again.
const RETRY_STEP: f64 = 1.0 / 16.0;

/// One socket's path through one beat.
#[derive(Default)]
pub(super) struct Sweep {
    pub beat: u64,
    /// None for a strike.
    pub socket: Option<u64>,
    pub filter: Filter,
    pub path: Path,
    pub detail: Detail,
}

/// How closely a path follows its blade. It is followed closely only once something is near.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Detail {
    Sketch,
    Outline,
    #[default]
    Fine,
}

/// A swing that is open during the beat.
pub(super) struct Entrant<Data> {
    pub swing: Rc<Swing<Data>>,
    /// Its own time at fraction 0 of the beat, and how much of that time the whole beat is worth.
    pub time: f64,
    pub seconds: f64,
}

/// The next contact of one swing's socket with one body.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub entrant: usize,
    sweep: usize,
    body: usize,
    pub contact: Contact,
    /// Breaks ties, so that of two targets already touching the blade the nearer is struck first.
    from_eye: f64,
}

/// A body that one swing's socket may touch, no sooner than `fraction`.
#[derive(Clone, Copy)]
struct Prospect {
    entrant: usize,
    sweep: usize,
    body: usize,
    fraction: f64,
}

/// A prospect is searched only when nothing is known to come before it: by then its target may have
/// been struck on another hurtbox.
#[derive(Default)]
pub(super) struct Leads {
    found: Vec<Lead>,
    prospects: Vec<Prospect>,
}

pub(super) struct Pass<'a, Data> {
    pub beat: &'a Beat,
    pub stance: Stance,
    pub entrants: &'a [Entrant<Data>],
    pub bodies: &'a [SharedBody],
    pub leads: &'a mut Leads,
}

impl Stance {
    /// The middle of the wielder. One with no body is taken to be an upright line through its origin.
    pub(super) fn eye(&self, wielder: &Placement, blade: &Blade) -> Vec3 {
        match self.center {
            Some(center) => wielder.transform_point(center),
            None => {
                wielder.position
                    + (blade.hilt() - wielder.position).project_onto_normalized(self.up)
            }
        }
    }
}

impl<Data> Pass<'_, Data> {
    /// Notes the bodies that are near one of `sweeps`, if any of them matters to `entrant`. Returns
    /// whether one does, in which case that path must be refined before [`Self::next_lead`].
    pub fn prospect(
        &mut self,
        combat: &mut impl Combat<Data = Data>,
        sweeps: &[Sweep],
        [entrant, sweep]: [usize; 2],
    ) -> bool {
        let (Entrant { swing, time, seconds }, Sweep { path, filter, detail, .. }) =
            (&self.entrants[entrant], &sweeps[sweep]);
        let (bounds, moment, prospects) =
            (path.bounds(), self.beat.moment, &mut self.leads.prospects);
        let (before, mut matters) = (prospects.len(), false);
        for (index, body) in self.bodies.iter().map(|body| body.borrow()).enumerate() {
            if body.layers & filter.mask == 0 || !may_touch(&bounds, &body, moment) {
                continue;
            }
            let rough = *detail != Detail::Fine;
            let Some(graze) = (if rough { first_graze(path, &body, moment) } else { Some(0.0) })
            else {
                continue;
            };
            // One that is watched has every contact found, so that each can be explained.
            let fraction = if combat.draws(swing) { 0.0 } else { graze };
            prospects.push(Prospect { entrant, sweep, body: index, fraction });
            let is_due = |identity| due_time(swing, &identity) <= time + seconds;
            matters = matters || combat.identify(body.id).is_some_and(is_due);
        }
        if !matters {
            prospects.truncate(before);
        }
        matters
    }

    /// Looks for the first contact at or after fraction `from`, and keeps it as a lead.
    fn seek(
        &mut self,
        combat: &mut impl Combat<Data = Data>,
        sweeps: &[Sweep],
        [entrant, sweep, body]: [usize; 3],
        from: f64,
    ) -> Option<()> {
        let Entrant { swing, time, seconds } = &self.entrants[entrant];
        let (path, target) = (&sweeps[sweep].path, self.bodies[body].borrow());
        let identity = combat.identify(target.id)?;
        let (opens, to) = swing.span_in(self.beat.index)?;
        let due = match due_time(swing, &identity) {
            f64::NEG_INFINITY => 0.0,
            due => (due - time) / seconds,
        };
        let from = Some(from.max(opens).max(due)).filter(|&from| from <= to && !due.is_nan())?;
        let spares_floor = swing.rules.stop_on_scenery
            && !swing.rules.floor_stops_swing
            && identity.target.is_none();
        let feet = || self.beat.wielder.to.affine().transform_point3(self.stance.feet);
        let search = Search {
            from,
            to,
            moment: self.beat.moment,
            ground: spares_floor.then(|| Ground { feet: feet(), up: self.stance.up }),
            skip_floor: swing.ledger.borrow().standing(floor_of(identity.collider), *time)
                != Standing::Open,
        };
        let found = search.first_contact(path, &target).filter(Contact::fits_floats)?;
        let contact = Contact {
            socket: sweeps[sweep].socket,
            blade_velocity: self.velocity(path, &found),
            when: self.beat.moment.at(found.fraction),
            ..found
        };
        let from_eye = self.eye_and_hilt(path, contact.fraction)[0]
            .distance(target.history().latest().translation);
        self.leads.found.push(Lead { entrant, sweep, body, contact, from_eye });
        Some(())
    }

    /// Takes out the earliest lead, and gives its place in the trace's beats.
    pub fn next_lead(
        &mut self,
        combat: &mut impl Combat<Data = Data>,
        sweeps: &[Sweep],
    ) -> Option<(Lead, Mark)> {
        let order = |lead: &Lead| (lead.contact.fraction, lead.from_eye);
        while let Some(index) = earliest(&self.leads.prospects, |prospect| prospect.fraction) {
            let Prospect { entrant, sweep, body, fraction } = self.leads.prospects[index];
            if self.leads.found.iter().any(|lead| lead.contact.fraction < fraction) {
                break;
            }
            self.leads.prospects.remove(index);
            // From the start of a piece, so that the contact is the same wherever the search began.
            let from = sweeps[sweep].path.piece_at(fraction).0.fraction;
            if combat.is_alive() {
                self.seek(combat, sweeps, [entrant, sweep, body], from);
            }
        }
        let lead = self.leads.found.swap_remove(earliest(&self.leads.found, order)?);
        Some((lead, self.beat.index as Mark + lead.contact.fraction))
    }

    /// Resolves a lead's contact, and seeks the one after it.
    pub fn follow(
        &mut self,
        combat: &mut impl Combat<Data = Data>,
        sweeps: &[Sweep],
        lead: Lead,
        mark: Mark,
    ) {
        let (Entrant { swing, time, seconds }, Sweep { path, filter, .. }) =
            (&self.entrants[lead.entrant], &sweeps[lead.sweep]);
        let fraction = lead.contact.fraction;
        if !swing.covers(mark) {
            return;
        }
        swing.time.set(time + seconds * fraction);
        let line = self.eye_and_hilt(path, fraction);
        let from = if filter.scenery_shields
            && is_shielded(combat, swing, self.bodies, filter.mask, line, &lead.contact)
        {
            let next_knot =
                path.knots().iter().map(|knot| knot.fraction).find(|&knot| knot > fraction);
            next_knot.unwrap_or(f64::INFINITY).min(fraction + RETRY_STEP)
        } else {
            let moment = self.beat.moment;
            match resolve(combat, swing, &lead.contact, mark) {
                Again::WhenDue => self.when_due(swing, combat, &lead),
                Again::At(tick) => moment.fraction_of(tick).max(fraction + 1e-6),
                Again::NextBeat => return,
            }
        };
        self.seek(combat, sweeps, [lead.entrant, lead.sweep, lead.body], from);
    }

    /// The fraction at which the record next lets the lead's body be struck. That is now if only
    /// its floor is spent.
    fn when_due(
        &self,
        swing: &Swing<Data>,
        combat: &mut impl Combat<Data = Data>,
        lead: &Lead,
    ) -> f64 {
        let Entrant { time, seconds, .. } = self.entrants[lead.entrant];
        let standing = |owner| swing.ledger.borrow().standing(owner, swing.time());
        match combat.identify(lead.contact.body).map(|identity| standing(identity.record_owner())) {
            Some(Standing::Spent { until }) => (until - time) / seconds,
            Some(Standing::Open) if lead.contact.on_floor => lead.contact.fraction,
            _ => f64::INFINITY,
        }
    }

    fn eye_and_hilt(&self, path: &Path, fraction: f64) -> [Vec3; 2] {
        let blade = path.blade_at(fraction);
        let grip = if blade.is_round() { blade.hilt() } else { blade.center };
        [self.stance.eye(&self.beat.wielder.at(fraction), &blade), grip]
    }

    fn velocity(&self, path: &Path, contact: &Contact) -> Vec3 {
        let (from, to) = path.piece_at(contact.fraction);
        let blade = path.blade_at(contact.fraction);
        let shift =
            blade.carry(contact.on_blade, &to.blade) - blade.carry(contact.on_blade, &from.blade);
        let velocity = shift / ((to.fraction - from.fraction) * self.beat.seconds);
        if velocity.as_vec3().is_finite() { velocity } else { Vec3::ZERO }
    }
}

fn earliest<T, Order: PartialOrd>(items: &[T], order: impl Fn(&T) -> Order) -> Option<usize> {
    (0..items.len()).reduce(|a, b| if order(&items[b]) < order(&items[a]) { b } else { a })
}
