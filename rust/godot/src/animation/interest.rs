use melee_core::timing::{ClipId, ClipRange, LONGEST_FRAME, Phase};

use crate::runtime::time;

/// The clips that a mixer's listeners need to hear of.
#[derive(Default)]
pub struct Interest {
    pub all: bool,
    pub ranges: Vec<ClipRange>,
}

impl Interest {
    pub fn includes(&self, clip: ClipId) -> bool {
        self.all || self.ranges.iter().any(|range| range.clip == clip)
    }
}

/// Steps before a window at which its listener first hears of the clip, to record where it starts
/// from. That allows for the clip trebling its speed.
const STEPS_AHEAD: f64 = 3.0;

/// Seconds of its clip before a window at which listeners first hear of a playhead, which has just
/// played for `seconds` at `speed`.
pub(super) fn notice(phase: Phase, seconds: f64, speed: f64) -> f64 {
    let hitch = if phase == Phase::Frame { LONGEST_FRAME } else { 0.0 };
    // One that has been slowed may be back to speed in its very next step.
    speed.max(1.0) * (hitch + STEPS_AHEAD * seconds.max(1.0 / time::tick_rate()))
}
