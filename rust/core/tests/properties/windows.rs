//! `WindowTimer` against a playhead that is stepped finely and asked whether it is inside.

use melee_core::timing::{
    ClipRange, EdgeKind, Looping, MixerStep, Playhead, Timeline, WindowTimer,
};

use crate::support::random::Random;

/// Seconds between the model's samples.
const SAMPLE: f64 = 2e-4;
const DURATION: f64 = 2.0;

struct Playback {
    length: f64,
    looping: Looping,
    start: f64,
    speed: f64,
    ranges: Vec<ClipRange>,
}

impl Playback {
    fn random(looping: Looping, random: &mut Random) -> Self {
        let length = random.between(0.2, 1.5);
        let mut range = |from: f64, to: f64| {
            let start = random.between(from, to - 0.05);
            // Many are shorter than a frame.
            let end = start + random.between(0.02, to - start) * random.pick(&[0.25, 1.0]);
            ClipRange { clip: 0, start: start * length, end: end * length }
        };
        let ranges = vec![range(0.02, 0.48), range(0.52, 0.98)];
        let speed = random.between(0.3, 3.0) * random.pick(&[-1.0, 1.0]);
        Self { length, looping, start: random.between(0.0, length), speed, ranges }
    }

    /// The clip time and the direction of play, after so many seconds.
    fn at(&self, seconds: f64) -> (f64, f64) {
        let played = self.start + self.speed * seconds;
        let lap = (played / self.length).floor();
        let into = played - lap * self.length;
        match self.looping {
            Looping::Once => (played.clamp(0.0, self.length), 1.0),
            Looping::PingPong if lap % 2.0 != 0.0 => (self.length - into, -1.0),
            _ => (into, 1.0),
        }
    }

    /// The seconds of each edge, and whether it opens.
    fn sampled_edges(&self) -> Vec<(f64, bool)> {
        let (mut edges, mut open) = (Vec::new(), false);
        for seconds in (0..=(DURATION / SAMPLE).round() as u32).map(|i| f64::from(i) * SAMPLE) {
            let time = self.at(seconds).0;
            if open != self.ranges.iter().any(|range| (range.start..range.end).contains(&time)) {
                open = !open;
                edges.push((seconds, open));
            }
        }
        edges
    }

    fn timed_edges(&self, random: &mut Random) -> Vec<(f64, EdgeKind)> {
        let timeline = Timeline { start: 0.0, end: self.length, looping: self.looping };
        let (mut timer, mut edges, mut now) = (WindowTimer::new(self.ranges.clone()), vec![], 0.0);
        let longest = random.pick(&[0.005, 0.02, 0.1, 0.7]);
        while now < DURATION {
            let seconds = random.between(0.1, 1.0) * longest * random.pick(&[0.0, 1.0, 1.0, 1.0]);
            let next = (now + seconds).min(DURATION);
            let ((from, way), seconds) = (self.at(now), next - now);
            let span = timeline.played(from, self.at(next).0, seconds * self.speed * way);
            let span = span.expect("steady play is no seek");
            let playhead =
                Playhead { span, restarted: now == 0.0, weight: 1.0, ..Playhead::default() };
            let step = MixerStep { playheads: vec![playhead], gates: Vec::new(), seconds };
            timer.advance(
                &step,
                |_| 1.0,
                |edge| edges.push((now + seconds * edge.fraction, edge.kind)),
            );
            now = next;
        }
        edges
    }
}

fn agrees_with_sampling(looping: Looping) {
    let mut edges = 0;
    for seed in 0..500 {
        let random = &mut Random::new(seed);
        let playback = Playback::random(looping, random);
        let (sampled, timed) = (playback.sampled_edges(), playback.timed_edges(random));
        let same = |(&(expected, opens), &(seconds, kind)): (&(f64, bool), &(f64, EdgeKind))| {
            (seconds - expected).abs() <= SAMPLE * 1.01
                && if opens { kind.opens() } else { kind == EdgeKind::Finished }
        };
        assert!(
            sampled.len() == timed.len() && sampled.iter().zip(&timed).all(same),
            "seed {seed}: sampled {sampled:?}, timed {timed:?}"
        );
        edges += timed.len();
    }
    assert!(edges > 500);
}

#[test]
fn a_clip_played_once_either_way_has_exact_edges() {
    agrees_with_sampling(Looping::Once);
}

#[test]
fn a_looping_clip_has_exact_edges() {
    agrees_with_sampling(Looping::Repeat);
}

#[test]
fn a_ping_pong_clip_has_exact_edges() {
    agrees_with_sampling(Looping::PingPong);
}
