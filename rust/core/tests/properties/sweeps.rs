//! Every socket shape against every collider shape, held to dense sampling.

use melee_core::trace::Contact;

use crate::support::oracle::Probe;
use crate::support::random::Random;
use crate::support::scenario::{Scenario, TICKS, Variant, random_forms};
use crate::support::solids::{KINDS, Kind};

/// Metres.
const TOLERANCE: f64 = 1e-3;

/// Metres that the blade may move between two samples near a surface.
const SAMPLE_STEP: f64 = 2e-4;

/// For each pair of shapes in each test.
const SWINGS: u64 = 100;

/// The first sampled time at which the blade, less `inset`, is within `margin` of the target.
/// Samples that the last gap proves clear are skipped.
fn first_within(scenario: &Scenario, from: f64, inset: f64, margin: f64) -> Option<f64> {
    let mut time = from;
    loop {
        let gap = scenario.blade(time, inset).gap(&scenario.solid.pieces) - margin;
        if gap <= 0.0 || time >= f64::from(TICKS) {
            return (gap <= 0.0).then_some(time);
        }
        time = (time + gap.max(SAMPLE_STEP) / scenario.top_speed()).min(TICKS.into());
    }
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// A graze, which comes within the tolerance but goes no deeper than that, may hit or miss.
fn judge(scenario: &Scenario, contacts: &[Contact]) -> Result<(), String> {
    let near = first_within(scenario, 0.0, 0.0, TOLERANCE);
    let deep = near.and_then(|near| first_within(scenario, near, TOLERANCE, 1e-9));
    let contact = match contacts {
        [] => return ensure(deep.is_none(), || format!("missed a contact at {deep:?}")),
        [contact] => contact,
        _ => return Err(format!("hit {} times", contacts.len())),
    };
    let (when, blade) = (contact.when, scenario.blade(contact.when, 0.0));
    let gap = blade.gap(&scenario.solid.pieces);
    ensure(gap <= TOLERANCE, || format!("hit at {when} from {gap} m away"))?;
    ensure(deep.is_none_or(|deep| when <= deep), || format!("hit at {when}, after {deep:?}"))?;
    ensure(contact.normal.is_normalized(), || format!("its normal is {}", contact.normal))?;
    // A blade that starts inside has no one point of first contact.
    if near == Some(0.0) { Ok(()) } else { judge_point(scenario, contact, &blade) }
}

fn judge_point(scenario: &Scenario, contact: &Contact, blade: &Probe) -> Result<(), String> {
    let to_target = scenario.target(contact.when).inverse();
    let point = to_target.transform_point3(contact.point);
    let normal = to_target.transform_vector3(contact.normal);
    let off_blade = blade.gap_to_point(point);
    ensure(off_blade.abs() <= TOLERANCE, || format!("its point is {off_blade} m off the blade"))?;
    let behind = point.dot(normal) - blade.lowest_along(normal);
    ensure(behind <= 2.0 * TOLERANCE, || format!("the blade is {behind} m behind its normal"))?;
    // Only from a surface point, along a true normal, does a step of 1 m end 1 m from the piece.
    let faces_out = scenario.solid.pieces.iter().any(|piece| {
        Probe::point(point).gap_to(piece) <= TOLERANCE
            && (Probe::point(point + normal).gap_to(piece) - 1.0).abs() <= TOLERANCE
    });
    ensure(faces_out, || format!("{point} and {normal} are not a point and normal of the target"))
}

fn agrees_with_sampling(first_seed: u64, variant: Variant) {
    let (mut faults, mut seeds) = (Vec::new(), first_seed..);
    for (kind, form) in KINDS.into_iter().flat_map(|kind| (0..4).map(move |form| (kind, form))) {
        let mut landed = 0;
        for seed in seeds.by_ref().take(SWINGS as usize) {
            let random = &mut Random::new(seed);
            let scenario = Scenario::new(random_forms(random)[form], kind, variant, random);
            let contacts = scenario.run();
            landed += u64::from(contacts.first().is_some_and(|contact| contact.when > 0.0));
            if let Err(fault) = judge(&scenario, &contacts) {
                faults.push(format!("seed {seed}, {:?} on {kind:?}: {fault}", scenario.form));
            }
        }
        assert!((5..SWINGS).contains(&landed), "{landed} of form {form} landed on {kind:?}");
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn still_targets_agree_with_sampling() {
    agrees_with_sampling(0, Variant::default());
}

#[test]
fn scaled_and_mirrored_targets_agree_with_sampling() {
    agrees_with_sampling(100_000, Variant { stretched: true, ..Variant::default() });
}

#[test]
fn moving_and_turning_targets_agree_with_sampling() {
    agrees_with_sampling(200_000, Variant { moving: true, ..Variant::default() });
}

#[test]
fn scaled_moving_targets_agree_with_sampling() {
    agrees_with_sampling(300_000, Variant { stretched: true, moving: true, far: false });
}

#[test]
fn targets_5_km_from_the_origin_agree_with_sampling() {
    agrees_with_sampling(400_000, Variant { far: true, ..Variant::default() });
}

#[test]
fn a_blade_that_starts_inside_hits_at_once() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let kind = random.pick(&[Kind::Sphere, Kind::Capsule, Kind::Box, Kind::Cylinder]);
        let variant = Variant { stretched: seed % 2 == 0, ..Variant::default() };
        for form in random_forms(random) {
            let mut scenario = Scenario::new(form, kind, variant, random);
            let off_centre = random.direction() * random.pick(&[0.0, 0.01]);
            scenario.anchor = scenario.socket(0.0).translation + off_centre;
            let contacts = scenario.run();
            let at_once = matches!(contacts[..], [only]
                if only.when == 0.0 && only.point.is_finite() && only.normal.is_normalized());
            assert!(at_once, "seed {seed}, {form:?} in {kind:?}: {contacts:?}");
        }
    }
}
