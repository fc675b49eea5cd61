//! Seeded property tests. A failure names its seed, and every run makes the same cases.

mod curves;
mod degenerate;
mod guided;
mod ledger;
mod rules;
mod screws;
mod sector;
mod sketches;
mod support;
mod sweeps;
mod tunnelling;
mod windows;
