//! The core's world on rapier3d, for swings with no Godot.
//!
//! [`RapierWorld`] shows any rapier scene to the core. [`Arena`] is a small game on top of it: one
//! [`Fighter`], some [`Actor`]s, and the addon's default rules, with every [`Event`] written down.
//! [`replay`] sweeps a recording from a game again.
//!
//! ```
//! use melee_rapier::{Actor, Arena, bearing};
//!
//! let mut arena = Arena::with_sword();
//! arena.add(Actor::target("Goblin").at(bearing(0.0, 1.0)));
//! arena.swing(-60.0, 60.0, 4);
//! assert_eq!(arena.story(), ["opened", "hit Goblin", "response Goblin", "closed"]);
//! ```

#![forbid(unsafe_code)]

mod actor;
mod arena;
mod convert;
mod event;
mod fighter;
mod referee;
pub mod replay;
mod rig;
mod world;

pub use actor::{Actor, Cast, Role, Target};
pub use arena::{Arena, bearing};
pub use convert::{to_pose, to_vector};
pub use event::{Event, Hit};
pub use fighter::{Attack, Fighter, SwingId};
pub use referee::Rules;
pub use rig::{Figure, Weapon};
pub use world::{RapierWorld, body_id};
