//! The core's enums as the format's, and back.

use melee_core::rules::{Attitude, ContactClass, HitKind, TeamFilter};
use melee_core::trace::Verdict;

use crate::format;

macro_rules! twins {
    ($core:ty, $file:ty, $($variant:ident),+) => {
        impl From<$core> for $file {
            fn from(value: $core) -> Self {
                match value { $(<$core>::$variant => Self::$variant),+ }
            }
        }
        impl From<$file> for $core {
            fn from(value: $file) -> Self {
                match value { $(<$file>::$variant => Self::$variant),+ }
            }
        }
    };
}

twins!(Attitude, format::Attitude, Friendly, Neutral, Hostile);
twins!(ContactClass, format::Class, Body, Sensor, Drop);
twins!(TeamFilter, format::TeamFilter, None, EnemiesOnly, FriendliesOnly, NeutralOnly);

impl From<Verdict> for format::Verdict {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Hit(HitKind::Damageable) => Self::Hit,
            Verdict::Hit(HitKind::Inert) => Self::HitInert,
            Verdict::Hit(HitKind::Scenery) => Self::HitScenery,
            Verdict::Blocked => Self::Blocked,
            Verdict::Unspent => Self::Unspent,
            Verdict::Sensed => Self::Sensed,
            Verdict::OutsideMask => Self::OutsideMask,
            Verdict::Ignored => Self::Ignored,
            Verdict::Team => Self::Team,
            Verdict::Dropped => Self::Dropped,
            Verdict::AlreadyHit => Self::AlreadyHit,
            Verdict::TargetLimit => Self::TargetLimit,
            Verdict::Shielded(_) => Self::Shielded,
            Verdict::Gone => Self::Gone,
            Verdict::SocketGone => Self::SocketGone,
            Verdict::SwingEnded => Self::SwingEnded,
            Verdict::ArcScenery => Self::ArcScenery,
            Verdict::Unseen => Self::Unseen,
        }
    }
}

impl format::Verdict {
    /// None if nothing landed.
    pub fn hit_kind(self) -> Option<HitKind> {
        match self {
            Self::Hit => Some(HitKind::Damageable),
            Self::HitInert => Some(HitKind::Inert),
            Self::HitScenery | Self::Blocked => Some(HitKind::Scenery),
            _ => None,
        }
    }
}
