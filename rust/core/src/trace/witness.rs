//! What a swing touched, and what came of each touch.
//!
//! The sweep does not look for contacts that could do nothing, so it cannot say that there were any.
//! A witness sweeps the same path against everything near, and joins what it finds to the sweep's
//! own verdicts. It only reads the swing, so being watched changes no hit.

use std::collections::HashMap;

use super::resolve::{floor_of, refusal};
use super::swing::Stage;
use super::{Contact, Identity, Stretch, Swing, Verdict, Volume};
use crate::rules::Standing;
use crate::world::{BodyId, SharedBody};

/// Fractions of a beat this close are one instant.
const INSTANT: f64 = 1e-6;

/// `Note` is whatever the game adds to a verdict.
#[derive(Clone, Debug)]
pub struct Finding<Note> {
    pub contact: Contact,
    /// Of the beat.
    pub fraction: f64,
    /// The swing's own.
    pub time: f64,
    pub verdict: Verdict,
    pub note: Note,
}

/// One beat of a swing, once it has been swept.
pub struct Account<Note> {
    /// At least one.
    pub stretches: Vec<Stretch>,
    /// In order. A contact that only goes on as it was is not found again.
    pub findings: Vec<Finding<Note>>,
    /// The fraction at which the swing was ended before its time.
    pub stopped_at: Option<f64>,
}

type Pair = (BodyId, Option<u64>);

/// Follows one swing.
#[derive(Default)]
pub struct Witness<Note> {
    stretches: Vec<Stretch>,
    /// Each with the verdict that holds if the sweep gives none.
    touches: Vec<Finding<Note>>,
    decisions: Vec<Finding<Note>>,
    /// The last verdict that was told of each body and socket, and the last beat with a contact.
    told: HashMap<Pair, (Verdict, u64)>,
    beats: u64,
}

impl<Note: Default> Witness<Note> {
    /// Call before the stretch is swept. `identify` and `note` are asked only about what it touches.
    pub fn look<'a, Data>(
        &mut self,
        swing: &Swing<Data>,
        stretch: Stretch,
        bodies: impl IntoIterator<Item = &'a SharedBody>,
        mut identify: impl FnMut(BodyId) -> Option<Identity>,
        mut note: impl FnMut(&Contact, Verdict) -> Note,
    ) {
        for body in bodies {
            let Some(contact) = stretch.first_touch(body) else { continue };
            let time = stretch.time + stretch.seconds * contact.fraction;
            let masked_out = body.borrow().layers & stretch.filter.mask == 0;
            let verdict = match (!masked_out).then(|| identify(contact.body)) {
                None => Verdict::OutsideMask,
                Some(None) => Verdict::Ignored,
                Some(Some(identity)) => why_passed_over(swing, &stretch, &identity, time),
            };
            let (fraction, note) = (contact.fraction, note(&contact, verdict));
            self.touches.push(Finding { contact, fraction, time, verdict, note });
        }
        self.stretches.push(stretch);
    }

    /// Takes down a verdict of the sweep's.
    pub fn hear(&mut self, contact: &Contact, verdict: Verdict, note: Note) {
        let Some(Stretch { time, seconds, .. }) = self.stretches.first() else { return };
        let (fraction, time) = (contact.fraction, time + seconds * contact.fraction);
        self.decisions.push(Finding { contact: *contact, fraction, time, verdict, note });
    }

    /// The fraction of the beat that the sweep is known to have reached.
    pub fn heard_until(&self) -> f64 {
        let start = self.stretches.first().map_or(0.0, |stretch| stretch.span.0);
        self.decisions.iter().map(|finding| finding.fraction).fold(start, f64::max)
    }

    /// Ends the beat. None if nothing has been looked at since the last call. `stopped_at` is for a
    /// stop that `swing` does not know of.
    pub fn conclude<Data>(
        &mut self,
        swing: &Swing<Data>,
        stopped_at: Option<f64>,
    ) -> Option<Account<Note>> {
        let &Stretch { beat, span, ref volume, .. } = self.stretches.first()?;
        let is_arc = matches!(volume, Volume::Sector(_));
        let open_until = swing.span_in(beat).map_or(span.0, |(_, to)| to);
        let last = open_until.max(self.heard_until());
        let mut findings = std::mem::take(&mut self.decisions);
        // One that hands over to another is finished before the contacts at its very last instant.
        let stopped = open_until < span.1 || swing.stage.get() == Stage::Finished;
        let stopped_at = stopped_at.or(stopped.then_some(last));
        let end = stopped_at.unwrap_or(f64::INFINITY);
        findings.retain(|finding| finding.fraction <= end + INSTANT);
        if is_arc {
            // An arc tries several points of a body at once, and one in view is enough.
            let is_shielded = |it: &Finding<Note>| matches!(it.verdict, Verdict::Shielded(_));
            let in_view: Vec<_> = findings.iter().filter(|it| !is_shielded(it)).map(pair).collect();
            findings.retain(|finding| !(is_shielded(finding) && in_view.contains(&pair(finding))));
        }
        let decided: Vec<_> = findings.iter().map(pair).collect();
        for mut touch in self.touches.drain(..).filter(|touch| !decided.contains(&pair(touch))) {
            let margin = if touch.verdict == Verdict::Unseen { -INSTANT } else { INSTANT };
            if touch.fraction > end + margin {
                (touch.verdict, touch.note) = (Verdict::SwingEnded, Note::default());
            }
            findings.push(touch);
        }
        findings.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        self.beats += 1;
        findings.retain(|finding| self.is_news(finding));
        Some(Account { stretches: std::mem::take(&mut self.stretches), findings, stopped_at })
    }

    fn is_news(&mut self, finding: &Finding<Note>) -> bool {
        let (verdict, beat) = (finding.verdict, self.beats);
        let Some((told, seen)) = self.told.get_mut(&pair(finding)) else {
            self.told.insert(pair(finding), (verdict, beat));
            return true;
        };
        let goes_on = std::mem::replace(seen, beat) + 1 >= beat;
        let passing_through =
            goes_on && verdict == Verdict::AlreadyHit && (told.lands() || *told == Verdict::Sensed);
        !passing_through && (std::mem::replace(told, verdict) != verdict || verdict.lands())
    }
}

fn pair<Note>(finding: &Finding<Note>) -> Pair {
    (finding.contact.body, finding.contact.socket)
}

/// Why the sweep may not search for a body that the blade touches at `time`.
fn why_passed_over<Data>(
    swing: &Swing<Data>,
    stretch: &Stretch,
    identity: &Identity,
    time: f64,
) -> Verdict {
    let brushed = swing.ledger.borrow().standing(floor_of(identity.collider), time);
    match refusal(swing, identity, time) {
        _ if identity.wall && matches!(stretch.volume, Volume::Sector(_)) => Verdict::ArcScenery,
        Some((verdict, _)) => verdict,
        None if brushed != Standing::Open => Verdict::AlreadyHit,
        None => Verdict::Unseen,
    }
}
