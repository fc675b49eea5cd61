/// Seconds in the longest frame that Godot allows at its default settings. Poses are recorded this
/// far ahead of a window, so that a hitch still has one to start from.
pub const LONGEST_FRAME: f64 = 8.0 / 60.0;

/// The two kinds of step in which a game moves things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Tick,
    Frame,
}

/// One physics tick or one rendered frame.
///
/// `from` and `to` count physics ticks, and frames fall between whole numbers. That puts both
/// phases on one axis, which keeps running whatever the time scale.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    pub phase: Phase,
    /// When the previous step of this phase ended.
    pub from: f64,
    pub to: f64,
    /// Game time that passed. Zero at a time scale of zero.
    pub seconds: f64,
}

impl Moment {
    pub fn at(&self, fraction: f64) -> f64 {
        crate::math::lerp(self.from, self.to, fraction)
    }

    pub fn fraction_of(&self, time: f64) -> f64 {
        (time - self.from) / (self.to - self.from)
    }
}
