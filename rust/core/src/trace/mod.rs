//! One wielder's swings, from poses to hits.
//!
//! Poses are recorded when they happen, which may be in rendered frames, but colliders can be asked
//! for only in a physics tick. So a [`Tracer`] works in two halves. *Recording* cuts time into
//! beats, one for each step that moved a weapon, and marks where in them each [`Swing`] opens and
//! closes; it never calls the game. *Settling*, once a tick, sweeps the beats in order and hands
//! each contact to the game's [`Combat`]. Nothing is borrowed during those calls, and everything
//! is checked again after them, so the game may free things and open or close swings.

mod combat;
mod contact;
mod pass;
mod recorder;
mod resolve;
mod settle;
mod socket;
mod stretch;
mod strike;
mod swing;
mod tracer;
mod trail;
mod verdict;
mod windows;
mod witness;
mod workspace;

pub use combat::{Combat, Identity};
pub use contact::Contact;
pub use socket::{Filter, MixerId, Socket, SocketIds};
pub use stretch::{Stretch, Volume};
pub use strike::Strike;
pub use swing::{Swing, SwingRules};
pub use tracer::{Stance, Tracer, Wielder};
pub use verdict::Verdict;
pub use windows::{Window, WindowHost};
pub use witness::{Account, Finding, Witness};
pub use workspace::Workspace;
