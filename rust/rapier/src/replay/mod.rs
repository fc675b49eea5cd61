//! Sweeps a recorded swing again, and says where the outcome differs from the game's.
//!
//! The paths, the colliders and the answers of the game's scripts are taken from the recording.
//! Contacts, shielding, order, teams, hit records and limits are all worked out afresh.

mod compare;
mod report;
mod stage;
mod understudy;

use std::rc::Rc;
use std::time::{Duration, Instant};

use melee_core::trace::{SocketIds, Stretch, Swing};
use melee_recording::format::{self, Recording};
use melee_recording::restore;

pub use compare::{Difference, Timed};
use stage::Stage;
use understudy::Understudy;

/// A file can ask for any amount of sweeping. A game's own takes milliseconds.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Replay<'a> {
    pub recording: &'a Recording,
    /// One for each of its swings.
    pub swings: Vec<Replayed>,
}

pub struct Replayed {
    pub contacts: Vec<Timed>,
    pub differences: Vec<Difference>,
}

#[derive(Debug)]
pub struct TooSlow(Duration);

impl<'a> Replay<'a> {
    /// `recording` must have come from [`melee_recording::read`], which checks it.
    pub fn run(recording: &'a Recording, patience: Duration) -> Result<Self, TooSlow> {
        let deadline = Instant::now() + patience;
        let swings = recording.swings.iter().map(|swing| replay_swing(swing, deadline));
        Ok(Self { recording, swings: swings.collect::<Option<_>>().ok_or(TooSlow(patience))? })
    }

    pub fn differences(&self) -> usize {
        self.swings.iter().map(|swing| swing.differences.len()).sum()
    }
}

/// None if `deadline` passed.
fn replay_swing(recorded: &format::Swing, deadline: Instant) -> Option<Replayed> {
    let shapes: Vec<_> = recorded.shapes.iter().map(restore::shape).collect();
    let swing = Rc::new(Swing::new((), restore::rules(&recorded.rules), SocketIds::default()));
    let (mut game, mut contacts) = (Understudy::new(recorded, deadline), Vec::new());
    for (index, step) in recorded.steps.iter().enumerate() {
        let mut stage = Stage::new(recorded, step, &shapes);
        game.begin_step(index, &swing, stage.bodies());
        Stretch::sweep_again(&restore::stretches(step), &swing, &mut stage, &mut game);
        contacts.extend(game.end_step(&swing)?.into_iter().map(|contact| (index, contact)));
    }
    let steps = recorded.steps.iter().enumerate();
    let expected = steps.flat_map(|(index, step)| step.contacts.iter().map(move |it| (index, *it)));
    Some(Replayed { differences: compare::differences(expected, &contacts), contacts })
}

/// Reads on from the file's name.
impl std::fmt::Display for TooSlow {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "was still replaying after {:?}, and was given up. Save fewer swings.", self.0)
    }
}

impl std::error::Error for TooSlow {}
