use std::collections::{BTreeMap, VecDeque};

use melee_core::math::Vec3;
use melee_recording::format::Contact;

/// Metres. The sweep promises no more than this on a curved path.
const SAME_POINT: f64 = 2e-3;

/// The length of the difference between two normals: about three degrees.
const SAME_NORMAL: f64 = 0.05;

/// The share of a step.
const SAME_TIME: f64 = 0.01;

/// A contact, after the number of its step.
pub type Timed = (usize, Contact);

/// At least one of them is there.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub recorded: Option<Timed>,
    pub replayed: Option<Timed>,
}

/// Pairs a swing's contacts by collider and socket, in order. One at the very end of a step may be
/// found at the start of the next.
pub fn differences(recorded: impl Iterator<Item = Timed>, replayed: &[Timed]) -> Vec<Difference> {
    let key = |(_, contact): &Timed| (contact.collider, contact.socket);
    let mut waiting = BTreeMap::<_, VecDeque<_>>::new();
    replayed.iter().for_each(|it| waiting.entry(key(it)).or_default().push_back(*it));
    let (mut found, mut extra) = (Vec::new(), Vec::new());
    for recorded in recorded {
        let queue = waiting.entry(key(&recorded)).or_default();
        let is_near = |other: &Timed| other.0 == recorded.0 || at_one_time(other, &recorded);
        while let Some(earlier) = queue.pop_front_if(|it| it.0 < recorded.0 && !is_near(it)) {
            extra.push(earlier);
        }
        let replayed = queue.pop_front_if(|it| is_near(it));
        if !replayed.is_some_and(|replayed| agree(&recorded, &replayed)) {
            found.push(Difference { recorded: Some(recorded), replayed });
        }
    }
    let extra = extra.into_iter().chain(waiting.into_values().flatten());
    found.extend(extra.map(|it| Difference { recorded: None, replayed: Some(it) }));
    found.sort_by_key(Difference::step);
    found
}

impl Difference {
    pub fn step(&self) -> usize {
        self.recorded.or(self.replayed).map_or(0, |(step, _)| step)
    }
}

fn at_one_time(a: &Timed, b: &Timed) -> bool {
    let time = |(step, contact): &Timed| *step as f64 + contact.at;
    (time(a) - time(b)).abs() <= SAME_TIME
}

fn agree(recorded @ (_, a): &Timed, replayed @ (_, b): &Timed) -> bool {
    let apart = |a, b| Vec3::from_array(a).distance(Vec3::from_array(b));
    let same_place = at_one_time(recorded, replayed)
        && apart(a.point, b.point) <= SAME_POINT
        && apart(a.normal, b.normal) <= SAME_NORMAL;
    a.verdict == b.verdict && (same_place || a.verdict.hit_kind().is_none())
}
