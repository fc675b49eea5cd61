//! Finds the blow in a clip, from how fast the blade moves.

use std::ops::Range;

use crate::geometry::Blade;

const SAMPLES_A_SECOND: f64 = 240.0;

/// A clip of over a minute is sampled more thinly.
const MAX_SAMPLES: f64 = 16_384.0;

/// Metres a second below which a blade is not striking, however slow the rest of the clip is.
const STILL: f64 = 0.05;

/// The blow lasts while the blade has this share of its top speed.
const STRIKING: f64 = 0.3;

/// A change of speed that lasts for fewer samples either side is a pop between two keys.
const POP: usize = 2;

/// The speed of a weapon's fastest point through a clip.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speeds {
    /// Seconds that each sample stands for.
    pub step: f64,
    /// In metres a second.
    pub samples: Vec<f64>,
}

impl Speeds {
    /// Each of `blades` gives a socket's volume at a time in the clip.
    pub fn measure(length: f64, blades: &[impl Fn(f64) -> Blade]) -> Self {
        let count = (length * SAMPLES_A_SECOND).clamp(1.0, MAX_SAMPLES).round() as usize;
        let step = length / count as f64;
        let speed = |index: usize| {
            let time = index as f64 * step;
            let travel = blades.iter().map(|at| at(time).farthest_from(&at(time + step)));
            travel.fold(0.0, f64::max) / step
        };
        let raw: Vec<f64> = (0..count).map(speed).collect();
        let median = |index: usize| {
            let mut near = raw[index.saturating_sub(POP)..count.min(index + POP + 1)].to_vec();
            near.sort_by(f64::total_cmp);
            near[(near.len() - 1) / 2]
        };
        Self { step, samples: (0..count).map(median).collect() }
    }

    pub fn top(&self) -> f64 {
        self.samples.iter().copied().fold(0.0, f64::max)
    }

    /// The seconds of the most forceful burst of speed. One that overlaps a span in `taken` is
    /// passed over while there is another, so that a combo's blows can be found in turn.
    pub fn strike(&self, taken: &[Range<f64>]) -> Option<Range<f64>> {
        let least = (self.top() * STRIKING).max(STILL);
        let (mut bursts, mut start) = (Vec::new(), 0.0);
        for run in self.samples.chunk_by(|a, b| (*a >= least) == (*b >= least)) {
            let span = start..start + run.len() as f64 * self.step;
            start = span.end;
            let free = taken.iter().all(|other| other.end <= span.start || span.end <= other.start);
            // Cubed, so that a short, fast blow outweighs a long wind-up.
            let force: f64 = run.iter().map(|speed| speed.powi(3)).sum();
            bursts.extend((run[0] >= least).then_some((free, force, span)));
        }
        let best = bursts.into_iter().max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        best.map(|(.., span)| span)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Vec3;

    /// A ball that makes each move, of so many metres, steadily between its two times.
    fn speeds(moves: &[(f64, f64, f64)]) -> Speeds {
        let ball = |time: f64| {
            let done = |&(from, to, metres): &(f64, f64, f64)| {
                ((time - from) / (to - from)).clamp(0.0, 1.0) * metres
            };
            Blade::sphere(Vec3::X * moves.iter().map(done).sum::<f64>(), 0.1)
        };
        Speeds::measure(2.0, &[ball])
    }

    fn assert_span(span: Option<Range<f64>>, start: f64, end: f64) {
        let span = span.unwrap();
        assert!((span.start - start).abs() < 0.005 && (span.end - end).abs() < 0.005, "{span:?}");
    }

    #[test]
    fn the_blow_is_chosen_over_a_long_wind_up_and_a_pop() {
        let attack = speeds(&[(0.0, 0.5, -4.5), (0.6, 0.75, 3.0), (1.5, 1.501, 2.0)]);
        assert_span(attack.strike(&[]), 0.6, 0.75);
    }

    #[test]
    fn a_second_window_gets_the_second_blow_of_a_combo() {
        let combo = speeds(&[(0.2, 0.4, 4.0), (1.0, 1.2, -3.0)]);
        let (first, second) = (0.25..0.35, 0.9..1.3);
        assert_span(combo.strike(std::slice::from_ref(&first)), 1.0, 1.2);
        assert_span(combo.strike(&[first, second]), 0.2, 0.4);
    }

    #[test]
    fn a_blade_that_does_not_move_has_no_strike() {
        assert_eq!(speeds(&[]).strike(&[]), None);
    }
}
