//! Swings as versioned JSON: their paths, the colliders near them, and what came of each contact.
//!
//! A [`Tape`] takes down one swing as it happens. [`write`] and [`read`] are the file, whose fields
//! are in [`format`] and in `docs/recording-format.md`. [`restore`] gives them back to the core.
//!
//! The format has types of its own, so that the core can change while version 1 stays readable.

#![forbid(unsafe_code)]

mod capture;
mod check;
mod file;
pub mod format;
mod names;
pub mod restore;
mod tape;

pub use file::{Error, MAX_BYTES, VERSION, read, read_file, write};
pub use tape::Tape;
