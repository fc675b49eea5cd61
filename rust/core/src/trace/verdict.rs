use crate::rules::HitKind;
use crate::world::BodyId;

/// What came of a contact, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Hit(HitKind),
    /// A hit on scenery that ended the swing.
    Blocked,
    /// Follows a hit that the game chose not to record, so that the swing may hit that target again.
    Unspent,
    Sensed,
    OutsideMask,
    /// The game takes no notice of the collider.
    Ignored,
    /// The team filter refuses its target.
    Team,
    /// Passed through: a trigger, an intangible target, or whatever else the game dropped.
    Dropped,
    /// Or already sensed.
    AlreadyHit,
    TargetLimit,
    /// This wall lies between the wielder and the contact.
    Shielded(BodyId),
    /// It was removed, or changed layers, before its turn came.
    Gone,
    /// The socket was removed earlier in the same step.
    SocketGone,
    /// The swing was ended earlier in the same step.
    SwingEnded,
    /// Scenery within an arc, which strikes none.
    ArcScenery,
    /// The sweep never came to it, and no rule says why.
    Unseen,
}

impl Verdict {
    pub fn lands(self) -> bool {
        matches!(self, Self::Hit(_) | Self::Blocked)
    }
}
