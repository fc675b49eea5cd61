//! What a client that sweeps for itself has played, so that nothing plays twice or is lost.
//!
//! Machines share no name for a swing: the game starts each one its own way, and may refuse some.
//! So a client's swings and the server's are paired in order, for each attack. Whichever machine
//! finds a hit first leaves a mark, which the other's hit then takes in place of playing. Marks
//! that were mispredicted go when the server says that its swing has ended or, if it never swung,
//! when its clock has moved on. No timer of the client's decides, so a slow link doubles nothing.

use godot::prelude::*;

use super::catalogue::EffectId;
use super::message::Stamp;

/// Milliseconds for which the server may say nothing of an attack whose swing it knows has closed here.
const GRACE: u32 = 2000;
/// Seconds for which a swing that only the server has made waits for the client's.
const HEAD_START: f64 = 0.5;
/// Seconds of a swing by which the two machines may differ over one hit.
const SAME_TIME: f64 = 1.0;
/// Metres between two hits that are taken for one, where their nodes cannot be compared.
const SAME_PLACE: f32 = 1.0;
/// Caps for a server that has stopped answering, and for a swing that never ends.
const MOST_BOUTS: usize = 512;
const MOST_MARKS: usize = 1024;

/// Swings that have the same one never overlap.
#[derive(Clone, Copy, PartialEq)]
pub struct Attack {
    pub wielder: InstanceId,
    pub key: u16,
}

/// One effect, on one side of one hit.
#[derive(Clone, Copy)]
pub struct Mark {
    pub effect: EffectId,
    pub side: i32,
    pub struck: Option<InstanceId>,
    pub scenery: bool,
    pub position: Vector3,
    pub time: f64,
}

impl Mark {
    fn is_on_same_node(&self, other: &Self) -> bool {
        self.struck.is_some() && self.struck == other.struck
    }

    fn matches(&self, other: &Self) -> bool {
        let nameless = |mark: &Self| !mark.struck.is_some_and(InstanceId::lookup_validity);
        let unsure = nameless(self) || nameless(other) || (self.scenery && other.scenery);
        self.effect.is(other.effect)
            && self.side == other.side
            && (self.time - other.time).abs() <= SAME_TIME
            && (self.is_on_same_node(other)
                || (unsure && self.position.distance_to(other.position) <= SAME_PLACE))
    }

    /// Removes its like from `marks`, if there is one.
    fn take_from(&self, marks: &mut Vec<Self>) -> bool {
        let exact = marks.iter().position(|mark| mark.matches(self) && mark.is_on_same_node(self));
        let found = exact.or_else(|| marks.iter().position(|mark| mark.matches(self)));
        found.map(|index| marks.remove(index)).is_some()
    }

    fn add_to(self, marks: &mut Vec<Self>) {
        marks.drain(..marks.len().saturating_sub(MOST_MARKS));
        marks.push(self);
    }
}

/// How far the client has got with a swing.
#[derive(Clone, Copy, PartialEq)]
enum Local {
    /// The server is ahead, and was last heard of at this time.
    Awaited(f64),
    Open(InstanceId),
    /// With the ticket of the ping that said so.
    Closed(u32),
    /// The server knew of that at this time.
    Known(Stamp),
}

/// One swing, as both machines make it.
struct Bout {
    attack: Attack,
    local: Local,
    /// The server's swing is over.
    ended: bool,
    /// Played at contact, and not yet confirmed.
    ahead: Vec<Mark>,
    /// Played on the server's word, and not yet found here.
    heard: Vec<Mark>,
}

#[derive(Default)]
pub struct Ledger {
    bouts: Vec<Bout>,
    tickets: u32,
}

impl Ledger {
    pub fn open(&mut self, attack: Attack, swing: InstanceId, now: f64) {
        self.local_bout(attack, swing, now);
    }

    /// The ticket to ping the server with, if its word is still awaited.
    pub fn close(&mut self, swing: InstanceId) -> Option<u32> {
        let bout = self.bouts.iter_mut().find(|bout| bout.local == Local::Open(swing))?;
        self.tickets = self.tickets.wrapping_add(1);
        bout.local = Local::Closed(self.tickets);
        (!bout.ended).then_some(self.tickets)
    }

    /// Whether to play what this machine has found. Unless it is `sure`, it gives way to a server
    /// whose swing has ended without it.
    pub fn found(
        &mut self,
        attack: Attack,
        swing: InstanceId,
        mark: Mark,
        sure: bool,
        now: f64,
    ) -> bool {
        let bout = self.local_bout(attack, swing, now);
        let plays = !mark.take_from(&mut bout.heard) && (sure || !bout.ended);
        if plays {
            mark.add_to(&mut bout.ahead);
        }
        plays
    }

    /// Whether to play what the server has found. `predicts` is whether this machine may yet swing.
    pub fn heard(&mut self, attack: Attack, mark: Mark, predicts: bool, now: f64) -> bool {
        let mut bouts = self.bouts.iter_mut().filter(|bout| bout.attack == attack && !bout.ended);
        if bouts.any(|bout| mark.take_from(&mut bout.ahead)) {
            return false;
        }
        if let Some(bout) = self.servers_bout(attack, predicts, now) {
            mark.add_to(&mut bout.heard);
        }
        true
    }

    pub fn ended(&mut self, attack: Attack, predicts: bool, now: f64) {
        if let Some(bout) = self.servers_bout(attack, predicts, now) {
            bout.ended = true;
        }
    }

    pub fn ponged(&mut self, ticket: u32, stamp: Stamp) {
        for bout in self.bouts.iter_mut().filter(|bout| bout.local == Local::Closed(ticket)) {
            bout.local = Local::Known(stamp);
        }
    }

    /// Call before each of the server's messages, with the attack that it is about.
    pub fn catch_up(&mut self, attack: Option<Attack>, stamp: Stamp) {
        self.bouts.retain_mut(|bout| {
            let Local::Known(since) = bout.local else { return true };
            // A server that is still making this attack may have the swing in a queue.
            if Some(bout.attack) == attack {
                bout.local = Local::Known(stamp);
            }
            (stamp.wrapping_sub(since) as i32).unsigned_abs() <= GRACE
        });
    }

    fn prune(&mut self, now: f64) {
        self.bouts.retain(|bout| match bout.local {
            Local::Awaited(since) => (now - since).abs() <= HEAD_START,
            Local::Open(swing) => swing.lookup_validity(),
            Local::Closed(_) | Local::Known(_) => !bout.ended,
        });
    }

    fn add(&mut self, attack: Attack, local: Local) -> usize {
        self.bouts.drain(..self.bouts.len().saturating_sub(MOST_BOUTS));
        self.bouts.push(Bout { attack, local, ended: false, ahead: Vec::new(), heard: Vec::new() });
        self.bouts.len() - 1
    }

    fn local_bout(&mut self, attack: Attack, swing: InstanceId, now: f64) -> &mut Bout {
        self.prune(now);
        let is_awaited =
            |bout: &Bout| bout.attack == attack && matches!(bout.local, Local::Awaited(_));
        let index = (self.bouts.iter().position(|bout| bout.local == Local::Open(swing)))
            .or_else(|| self.bouts.iter().position(is_awaited))
            .unwrap_or_else(|| self.add(attack, Local::Open(swing)));
        self.bouts[index].local = Local::Open(swing);
        &mut self.bouts[index]
    }

    /// The one that the server is making.
    fn servers_bout(&mut self, attack: Attack, predicts: bool, now: f64) -> Option<&mut Bout> {
        self.prune(now);
        let index = (self.bouts.iter().position(|bout| bout.attack == attack && !bout.ended))
            .or_else(|| predicts.then(|| self.add(attack, Local::Awaited(now))))?;
        let bout = &mut self.bouts[index];
        if let Local::Awaited(since) = &mut bout.local {
            *since = now;
        }
        Some(bout)
    }
}
