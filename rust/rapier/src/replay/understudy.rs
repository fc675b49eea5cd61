//! Stands in for the game, with the answers that it gave in the recording.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use melee_core::rules::{ContactClass, HitKind, TargetId};
use melee_core::trace::{self, Combat, Contact, Identity, Stretch, Swing, Witness};
use melee_core::world::{BodyId, SharedBody};
use melee_recording::format::{self, Verdict};
use melee_recording::restore;

/// Fractions of a step within which a contact is the recorded one.
const SAME_TIME: f64 = 1e-3;

/// A step's number, and a fraction of it.
type When = (usize, f64);

pub struct Understudy<'a> {
    recorded: &'a format::Swing,
    /// Each collider's recorded verdicts, in order.
    answers: HashMap<BodyId, Vec<(When, Verdict)>>,
    /// Those with a recorded hit so far.
    struck: HashSet<TargetId>,
    step: usize,
    bodies: Vec<SharedBody>,
    identities: HashMap<BodyId, Identity>,
    witness: Witness<()>,
    deadline: Instant,
}

pub struct Hit {
    contact: Contact,
    identity: Identity,
    /// The last recorded verdict on its collider up to this contact, or else the first.
    answer: Option<Verdict>,
}

impl<'a> Understudy<'a> {
    pub fn new(recorded: &'a format::Swing, deadline: Instant) -> Self {
        let mut answers = HashMap::<_, Vec<_>>::new();
        for (index, step) in recorded.steps.iter().enumerate() {
            // The other verdicts are reached before the game is asked anything.
            let asked = step.contacts.iter().filter(|contact| {
                use Verdict::{
                    Ignored, OutsideMask, Shielded, SocketGone, SwingEnded, Team, Unseen,
                };
                !matches!(
                    contact.verdict,
                    Ignored | OutsideMask | Shielded | SocketGone | SwingEnded | Team | Unseen
                )
            });
            for contact in asked {
                let answer = ((index, contact.at), contact.verdict);
                answers.entry(contact.collider as BodyId).or_default().push(answer);
            }
        }
        let (struck, identities, witness) = Default::default();
        Self { recorded, answers, struck, step: 0, bodies: vec![], identities, witness, deadline }
    }

    pub fn begin_step(&mut self, index: usize, swing: &Swing<()>, bodies: &[SharedBody]) {
        let step = &self.recorded.steps[index];
        let states = step.near.iter().map(|presence| &self.recorded.states[presence.state]);
        self.identities = states
            .filter_map(|state| Some((state.collider as BodyId, restore::identity(state.role?))))
            .collect();
        (self.step, self.bodies) = (index, bodies.to_vec());
        for contact in &step.contacts {
            let Some(identity) = self.identities.get(&(contact.collider as BodyId)) else {
                continue;
            };
            let (owner, spent) = (identity.record_owner(), contact.verdict == Verdict::AlreadyHit);
            let counts = contact.verdict.hit_kind().is_some() || contact.verdict == Verdict::Sensed;
            let is_first = (spent || counts) && self.struck.insert(owner);
            // Spent with no hit: by a script's `record_hit`, or by the swing that this one carries on.
            if is_first && spent {
                swing.record(owner, default_kind(identity));
            }
        }
    }

    /// None if time has run out.
    pub fn end_step(&mut self, swing: &Swing<()>) -> Option<Vec<format::Contact>> {
        let account = self.witness.conclude(swing, self.recorded.steps[self.step].stopped_at);
        let contacts = account.iter().flat_map(|account| &account.findings).map(|finding| {
            let Contact { body, socket, .. } = finding.contact;
            format::Contact::of(finding, body as usize, socket.map(|socket| socket as usize))
        });
        self.is_alive().then(|| contacts.collect())
    }

    /// The recorded verdicts on the contact's collider, and how many of them are not after it.
    fn answers_at(&self, contact: &Contact) -> (&[(When, Verdict)], usize) {
        let answers = self.answers.get(&contact.body).map_or(&[][..], Vec::as_slice);
        let now = (self.step, contact.when + SAME_TIME);
        (answers, answers.partition_point(|(time, _)| *time <= now))
    }

    /// Some if the game had stopped the swing, or removed the socket, by the time of `contact`.
    fn called_off(&self, contact: &Contact) -> Option<trace::Verdict> {
        let is_it = |recorded: &&format::Contact| {
            recorded.collider as BodyId == contact.body
                && recorded.socket.map(|socket| socket as u64) == contact.socket
                && recorded.at <= contact.when + SAME_TIME
        };
        match self.recorded.steps[self.step].contacts.iter().rfind(is_it)?.verdict {
            Verdict::SwingEnded => Some(trace::Verdict::SwingEnded),
            Verdict::SocketGone => Some(trace::Verdict::SocketGone),
            _ => None,
        }
    }
}

fn default_kind(identity: &Identity) -> HitKind {
    identity.target.map_or(HitKind::Scenery, |_| HitKind::Damageable)
}

impl Combat for Understudy<'_> {
    type Data = ();
    type Hit = Hit;
    type Result = ();

    fn is_alive(&self) -> bool {
        Instant::now() < self.deadline
    }

    fn detects_hits(&mut self) -> bool {
        true
    }

    fn identify(&mut self, body: BodyId) -> Option<Identity> {
        self.identities.get(&body).copied().filter(|_| self.is_alive())
    }

    fn draws(&self, _swing: &Swing<()>) -> bool {
        self.is_alive()
    }

    fn sweeping(&mut self, swing: &Swing<()>, stretch: Stretch, _near: &[SharedBody]) {
        let deadline = self.deadline;
        let bodies = self.bodies.iter().take_while(|_| Instant::now() < deadline);
        let identify = |body| self.identities.get(&body).copied();
        self.witness.look(swing, stretch, bodies, identify, |_, _| ());
    }

    fn decided(&mut self, _swing: &Swing<()>, contact: &Contact, verdict: trace::Verdict) {
        self.witness.hear(contact, self.called_off(contact).unwrap_or(verdict), ());
    }

    fn describe(&mut self, _swing: &Swing<()>, contact: &Contact) -> Option<Hit> {
        let (answers, past) = self.answers_at(contact);
        let answer = answers.get(past.saturating_sub(1)).map(|(_, verdict)| *verdict);
        let hit = Hit { contact: *contact, identity: self.identify(contact.body)?, answer };
        (answer != Some(Verdict::Gone) && self.called_off(contact).is_none()).then_some(hit)
    }

    fn classify_contact(&mut self, hit: &Hit) -> ContactClass {
        let (answers, past) = self.answers_at(&hit.contact);
        let earlier = answers[..past].iter().rfind(|(_, it)| *it != Verdict::AlreadyHit);
        match (hit.answer, earlier) {
            (None, _) => hit.identity.class.unwrap_or(ContactClass::Body),
            (Some(Verdict::Dropped), _) => ContactClass::Drop,
            (Some(Verdict::Sensed), _) | (_, Some((_, Verdict::Sensed))) => ContactClass::Sensor,
            _ => ContactClass::Body,
        }
    }

    fn next_state_change(&self, hit: &Hit) -> Option<f64> {
        let (answers, past) = self.answers_at(&hit.contact);
        answers.get(past).and_then(|&((step, at), _)| (step == self.step).then_some(at))
    }

    fn classify_hit(&mut self, hit: &Hit) -> HitKind {
        let (answers, past) = self.answers_at(&hit.contact);
        let latest = answers[..past].iter().rev().find_map(|(_, verdict)| verdict.hit_kind());
        let recorded = latest.or(hit.answer.and_then(Verdict::hit_kind));
        recorded.unwrap_or(default_kind(&hit.identity))
    }

    fn deal_damage(&mut self, hit: &Hit) -> Option<()> {
        // With no result, the core records the hit itself.
        (hit.answer == Some(Verdict::Unspent)).then_some(())
    }

    fn opened(&mut self, _swing: &Swing<()>) {}
    fn closed(&mut self, _swing: &Swing<()>) {}
    fn sensed(&mut self, _hit: &Hit) {}
    fn announce(&mut self, _hit: &Hit, _kind: HitKind) {}
    fn run_effects(&mut self, _hit: &Hit, _result: Option<&()>) {}
    fn handle_result(&mut self, _swing: &Swing<()>, _hit: &Hit, _result: &()) {}
    fn responded(&mut self, _hit: &Hit, _result: &()) {}
    fn blocked(&mut self, _hit: &Hit) {}
}
