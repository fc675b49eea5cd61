use std::fmt;

use melee_core::rules::{HitKind, TargetId};
use melee_core::trace::Contact;

use crate::SwingId;

#[derive(Clone, Debug)]
pub struct Hit {
    pub swing: SwingId,
    /// Of the actor that was touched.
    pub name: String,
    /// Whose record it goes on.
    pub owner: TargetId,
    pub kind: HitKind,
    /// The swing's own seconds.
    pub time: f64,
    pub contact: Contact,
}

/// What the addon would signal. It prints as a word and a name, such as `hit Goblin`.
#[derive(Clone, Debug)]
pub enum Event {
    Opened(SwingId),
    Hit(Hit),
    Response(Hit),
    Sensed(Hit),
    Blocked(Hit),
    Closed { swing: SwingId, interrupted: bool },
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Opened(_) => write!(out, "opened"),
            Self::Hit(hit) => write!(out, "hit {}", hit.name),
            Self::Response(hit) => write!(out, "response {}", hit.name),
            Self::Sensed(hit) => write!(out, "sensed {}", hit.name),
            Self::Blocked(hit) => write!(out, "blocked {}", hit.name),
            Self::Closed { interrupted: true, .. } => write!(out, "interrupted"),
            Self::Closed { interrupted: false, .. } => write!(out, "closed"),
        }
    }
}
