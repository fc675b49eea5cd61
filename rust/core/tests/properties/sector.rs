//! Arc strikes against points sampled over the target.

use std::rc::Rc;

use melee_core::geometry::Sector;
use melee_core::math::{Affine, Mat3, Vec3};
use melee_core::motion::Form;
use melee_core::trace::{Filter, Strike};
use parry3d_f64::math::Pose;

use crate::support::bench::{Bench, new_swing};
use crate::support::oracle::{Piece, Probe};
use crate::support::random::Random;
use crate::support::solids::{KINDS, Solid};

/// Metres.
const TOLERANCE: f64 = 1e-3;

/// Radians that a sector wider than a half ball may leave out at its rim.
const RIM: f64 = 0.01;

/// Metres by which `point` is inside the sector; negative outside.
fn depth(sector: &Sector, point: Vec3) -> f64 {
    let offset = point - sector.origin;
    let spare = sector.half_angle - offset.angle_between(sector.forward);
    (sector.range - offset.length()).min(offset.length() * spare.clamp(-1.0, 1.0).sin())
}

fn sample(solid: &Solid, random: &mut Random) -> Vec3 {
    let index = random.between(0.0, solid.pieces.len() as f64) as usize;
    let Piece::Plain(shape) = &solid.pieces[index] else { unreachable!("it is not stretched") };
    shape.project_point(&Pose::IDENTITY, random.vector(-0.7, 0.7), true).point
}

#[test]
fn an_arc_hits_what_reaches_into_it_at_a_point_inside_it() {
    let (mut hits, mut faults) = (0, Vec::new());
    for seed in 0..4000 {
        let random = &mut Random::new(seed);
        let kind = random.pick(&KINDS);
        let solid = Solid::random(kind, Mat3::IDENTITY, random);
        let sector = Sector {
            origin: random.direction() * random.between(0.5, 2.0),
            forward: random.direction(),
            range: random.between(0.5, 2.5),
            half_angle: random.between(0.05, 3.0),
        };
        if Probe::point(sector.origin).gap(&solid.pieces) < TOLERANCE {
            continue;
        }
        let mut bench = Bench::new(Form::Sphere { radius: 0.0 }, vec![Affine::IDENTITY], 1.0);
        bench.set_body(solid.shape.clone(), Affine::from_mat3(solid.stretch), Affine::IDENTITY);
        let (swing, now) = (Rc::new(new_swing()), bench.now());
        let strike = Strike::Arc { sector, line_of_sight: false };
        strike.land(&swing, Filter::default(), Vec3::Y, now, &mut bench.world, &mut bench.log);

        if let Some(contact) = bench.log.contacts.first() {
            hits += 1;
            let outside = -depth(&sector, contact.point);
            let off_target = Probe::point(contact.point).gap(&solid.pieces);
            if outside > TOLERANCE || off_target > TOLERANCE {
                faults.push(format!("seed {seed}, {kind:?}: {outside} m out, {off_target} m off"));
            }
        } else {
            let sure = Sector { half_angle: sector.half_angle - RIM, ..sector };
            let depths = (0..500).map(|_| depth(&sure, sample(&solid, random)));
            let deepest = depths.fold(f64::MIN, f64::max);
            if deepest > TOLERANCE {
                faults.push(format!("seed {seed}, {kind:?}: missed, {deepest} m inside"));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!((1000..3000).contains(&hits), "{hits} hits leave one side untested");
}
