use super::{Contact, Stretch, Swing, Verdict};
use crate::rules::{Attitude, ContactClass, HitKind, TargetId};
use crate::world::{BodyId, SharedBody};

/// What a collider is to one wielder.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    /// The collider itself. Several bodies may make one.
    pub collider: TargetId,
    pub target: Option<(TargetId, Attitude)>,
    /// What a contact with it will be, unless its target turns intangible. None if the game decides.
    pub class: Option<ContactClass>,
    /// Static scenery, which shields what is behind it.
    pub wall: bool,
    /// A body that a blow would shove aside rather than stop at.
    pub loose: bool,
}

impl Identity {
    pub fn record_owner(&self) -> TargetId {
        self.target.map_or(self.collider, |(target, _)| target)
    }
}

/// The game's side of a contact. Any call may free things, and open or close swings.
pub trait Combat {
    type Data;
    type Hit;
    type Result;

    /// False once the trace is gone.
    fn is_alive(&self) -> bool;
    /// False on a machine that opens and closes windows but leaves hits to another.
    fn detects_hits(&mut self) -> bool;
    /// None for the wielder's own colliders, ignored ones, and those that are gone. Runs no game code.
    fn identify(&mut self, body: BodyId) -> Option<Identity>;

    /// An engine may know that a body is no wall without working out what it is.
    fn is_wall(&mut self, body: BodyId) -> bool {
        self.identify(body).is_some_and(|identity| identity.wall)
    }

    fn opened(&mut self, swing: &Swing<Self::Data>);
    fn closed(&mut self, swing: &Swing<Self::Data>);

    /// Whether someone is watching the swing, and wants the three calls below. None of them may run
    /// game code.
    fn draws(&self, _swing: &Swing<Self::Data>) -> bool {
        false
    }
    /// For each socket, before any contact of the beat is resolved. `near` is what the sweep sees.
    fn sweeping(&mut self, _swing: &Swing<Self::Data>, _stretch: Stretch, _near: &[SharedBody]) {}
    /// Before the game hears of the contact.
    fn decided(&mut self, _swing: &Swing<Self::Data>, _contact: &Contact, _verdict: Verdict) {}
    /// Once the beat's contacts are resolved. [`Self::closed`] may come first.
    fn swept(&mut self, _swing: &Swing<Self::Data>) {}

    fn describe(&mut self, swing: &Swing<Self::Data>, contact: &Contact) -> Option<Self::Hit>;
    fn classify_contact(&mut self, hit: &Self::Hit) -> ContactClass;
    /// The tick, with its fraction, at which the hit's target next loses a state tag, if known.
    fn next_state_change(&self, _hit: &Self::Hit) -> Option<f64> {
        None
    }
    fn sensed(&mut self, hit: &Self::Hit);
    fn classify_hit(&mut self, hit: &Self::Hit) -> HitKind;
    fn announce(&mut self, hit: &Self::Hit, kind: HitKind);
    /// None if no damage was sent.
    fn deal_damage(&mut self, hit: &Self::Hit) -> Option<Self::Result>;
    fn run_effects(&mut self, hit: &Self::Hit, result: Option<&Self::Result>);
    /// Records the hit on its swing, or chooses not to.
    fn handle_result(&mut self, swing: &Swing<Self::Data>, hit: &Self::Hit, result: &Self::Result);
    fn responded(&mut self, hit: &Self::Hit, result: &Self::Result);
    fn blocked(&mut self, hit: &Self::Hit);
}
