/// Seconds between two hits on one target that no setting goes under, which bounds the hits in a step.
const SHORTEST_INTERVAL: f64 = 1e-3;

/// How often and how widely one swing may land.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    /// Seconds before a target may be hit again. Zero is never.
    pub interval: f64,
    /// Zero is any number.
    pub max_targets: u32,
    pub scenery_counts: bool,
}

impl Limits {
    /// With an attack's own values, where they are not negative.
    pub fn overridden(self, interval: f64, max_targets: i32) -> Self {
        Self {
            interval: if interval >= 0.0 { interval } else { self.interval },
            max_targets: u32::try_from(max_targets).unwrap_or(self.max_targets),
            ..self
        }
    }

    pub(super) fn next_hit_after(&self, time: f64) -> f64 {
        if self.interval > 0.0 {
            time + self.interval.max(SHORTEST_INTERVAL)
        } else {
            f64::INFINITY
        }
    }
}
