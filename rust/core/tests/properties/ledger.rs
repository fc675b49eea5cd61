use std::collections::BTreeSet;

use melee_core::rules::HitKind::{self, Damageable, Inert, Scenery};
use melee_core::rules::{Ledger, Limits};

use crate::support::random::Random;

/// Decides from the whole list of hits so far, where the ledger keeps one record a target.
fn allows(limits: Limits, hits: &[(u64, HitKind, f64)], hit: (u64, HitKind, f64)) -> bool {
    let (target, kind, time) = hit;
    let rested = hits.iter().rfind(|hit| hit.0 == target).is_none_or(|&(_, last, then)| {
        let due = last != Scenery && limits.interval > 0.0 && time >= then + limits.interval;
        due || (last == Inert && kind == Damageable)
    });
    let counts = |kind| kind == Damageable || (kind == Scenery && limits.scenery_counts);
    let counted: BTreeSet<_> = hits.iter().filter(|hit| counts(hit.1)).map(|hit| hit.0).collect();
    let room = limits.max_targets == 0 || counted.len() < limits.max_targets as usize;
    rested && (room || counted.contains(&target) || (kind == Scenery && !counts(kind)))
}

#[test]
fn the_ledger_agrees_with_a_list_of_every_hit() {
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let limits = Limits {
            interval: random.pick(&[0.0, 0.05, 0.3]),
            max_targets: random.pick(&[0, 1, 3]),
            scenery_counts: random.pick(&[true, false]),
        };
        let (mut ledger, mut hits, mut time) = (Ledger::new(limits), Vec::new(), 0.0);
        for _ in 0..60 {
            time += random.between(0.0, 0.05);
            let target = random.pick(&[0, 1, 2, 3, 4, 5]);
            let kind = if target < 2 { Scenery } else { random.pick(&[Damageable, Inert]) };
            let allowed = allows(limits, &hits, (target, kind, time));
            assert_eq!(ledger.can_hit(target, kind, time), allowed, "seed {seed} at {time}");
            if allowed {
                ledger.record(target, kind, time);
                hits.push((target, kind, time));
            }
        }
    }
}

#[test]
fn an_inherited_record_keeps_what_is_left_of_its_interval() {
    let limits = Limits { interval: 0.5, ..Limits::default() };
    let (mut earlier, mut later) = (Ledger::new(limits), Ledger::new(limits));
    earlier.record(1, Damageable, 0.1);
    earlier.sense(2);
    later.inherit(&earlier, 0.4);
    assert!(!later.can_hit(1, Damageable, 0.19));
    assert!(later.can_hit(1, Damageable, 0.2));
    assert!(!later.sense(2));
}

#[test]
fn an_attack_overrides_only_the_limits_that_it_sets() {
    let limits = Limits { interval: 0.5, max_targets: 3, scenery_counts: true };
    assert_eq!(limits.overridden(-1.0, -1), limits);
    assert_eq!(limits.overridden(0.0, -1), Limits { interval: 0.0, ..limits });
    assert_eq!(limits.overridden(f64::NAN, 0), Limits { max_targets: 0, ..limits });
}
