//! What a contact means: who may be hit, how often, and what follows.

mod classify;

mod direction;
mod effects;
mod ledger;
mod limits;
pub mod tags;
mod teams;

pub use classify::{ContactClass, ContactFacts, HitKind, Sorting, TargetFacts};
pub use direction::{Quadrant, bearing, is_within_arc};
pub use effects::{Conditions, Outcome, cue_variant};
pub use ledger::{Ledger, Standing, TargetId};
pub use limits::Limits;
pub use teams::{Attitude, Team, TeamFilter};
