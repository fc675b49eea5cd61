//! Shapes and transforms with no size. They may hit or miss, but never panic, hang or give NaN.

use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use melee_core::geometry::{Blade, Heightmap, Mesh, Sector, Shape};
use melee_core::math::{Affine, Mat3, Quat, Vec3};
use melee_core::motion::{Form, Placement};
use melee_core::trace::{Filter, Strike};

use crate::support::bench::{Bench, new_swing};
use crate::support::random::Random;

/// Far longer than any one case takes, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(10);

fn size(random: &mut Random) -> f64 {
    random.pick(&[0.0, 0.0, 1e-12, 0.5])
}

fn sizes(random: &mut Random) -> Vec3 {
    Vec3::new(size(random), size(random), size(random))
}

/// On a coarse grid, so that things coincide exactly.
fn spot(random: &mut Random) -> Vec3 {
    random.vector(-1.0, 1.0).round() * 0.5
}

fn transform(random: &mut Random) -> Affine {
    let (flat, turned) = (sizes(random) * random.pick(&[-2.0, 2.0]), random.rotation());
    let scale = random.pick(&[Vec3::ONE, Vec3::ONE, flat]);
    let rotation = random.pick(&[Quat::IDENTITY, Quat::IDENTITY, turned]);
    Affine::from_scale_rotation_translation(scale, rotation, spot(random))
}

fn shape(random: &mut Random) -> Shape {
    let (flatten, count) = (sizes(random), random.pick(&[0, 1, 2, 3, 6]));
    match random.pick(&[0, 1, 2, 3, 4, 5, 6]) {
        0 => Shape::Capsule { radius: size(random), half_length: size(random) },
        1 => Shape::Box { half_extents: flatten },
        2 => Shape::Cylinder { radius: size(random), half_height: size(random) },
        3 => Shape::Hull((0..=count).map(|_| spot(random) * flatten).collect()),
        4 => {
            let triangle = |_| [(); 3].map(|()| (spot(random) * flatten).as_vec3().to_array());
            Shape::Mesh(Rc::new(Mesh::new((0..count).map(triangle).collect::<Vec<_>>())))
        }
        5 => {
            let mut heights = [(); 9].map(|()| random.pick(&[0.0, 0.0, 0.5, f32::NAN]));
            heights[4] = 0.0;
            Shape::Heightmap(Rc::new(Heightmap::new(3, heights.to_vec()).unwrap()))
        }
        _ => Shape::HalfSpace { normal: flatten, offset: size(random) },
    }
}

fn bench(random: &mut Random) -> Bench {
    let (radius, half_length, half_extents) = (size(random), size(random), sizes(random));
    let form = random.pick(&[
        Form::Sphere { radius },
        Form::Travelling { radius, half_length },
        Form::TwoPoint { radius },
        Form::Box { half_extents },
    ]);
    let mut bench = Bench::new(form, vec![transform(random), transform(random)], 1.0 / 60.0);
    bench.set_body(shape(random), transform(random), transform(random));
    bench
}

/// Runs `case` for each seed on another thread, so that one which hangs can be named.
fn survives(seeds: u64, case: fn(&mut Bench, &mut Random)) {
    let (progress, watch) = mpsc::channel();
    let worker = std::thread::spawn(move || {
        let mut hits = 0;
        for seed in 0..seeds {
            progress.send(seed).unwrap();
            let random = &mut Random::new(seed);
            let mut bench = bench(random);
            case(&mut bench, random);
            for contact in &bench.log.contacts {
                let sum = contact.point + contact.blade_velocity + contact.when;
                assert!(sum.is_finite() && contact.normal.is_normalized(), "{contact:?}");
                hits += 1;
            }
        }
        hits
    });
    let mut seed = 0;
    loop {
        match watch.recv_timeout(PATIENCE) {
            Ok(next) => seed = next,
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs"),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let hits = worker.join().unwrap_or_else(|_| panic!("seed {seed} failed"));
    assert!(hits > seeds / 20, "only {hits} cases touched anything");
}

#[test]
fn swings_survive_degenerate_input() {
    survives(10_000, |bench, random| {
        bench.open();
        for _ in 0..2 {
            match random.pick(&[0, 1, 2, 3]) {
                0 => bench.move_body(transform(random)),
                1 => bench.rig.pose.set(transform(random)),
                _ => bench.rig.links.borrow_mut()[0] = transform(random),
            }
            bench.tick();
        }
    });
}

#[test]
fn strikes_survive_degenerate_input() {
    survives(10_000, |bench, random| {
        let origin = spot(random);
        let half_angle = random.pick(&[0.0, 45.0, 90.0, 135.0, 180.0]);
        let sector = Sector {
            origin,
            forward: spot(random).normalize_or(Vec3::X),
            range: size(random) * 2.0,
            half_angle: f64::to_radians(half_angle),
        };
        let strikes = [
            Strike::Arc { sector, line_of_sight: true },
            Strike::Thrust { blade: Blade::sphere(origin, size(random)), travel: spot(random) },
        ];
        let (swing, now) = (Rc::new(new_swing()), bench.now());
        let Bench { world, log, .. } = bench;
        random.pick(&strikes).land(&swing, Filter::default(), Vec3::Y, now, world, log);
    });
}

#[test]
fn a_transform_sheared_flat_still_has_a_rotation() {
    let random = &mut Random::new(0);
    for _ in 0..100 {
        let x = random.vector(-1.0, 1.0);
        let flat = Affine::from_mat3(Mat3::from_cols(x, x * 3.0, Vec3::Z));
        let placement = Placement::from(&flat);
        assert!(placement.rotation.is_normalized() && placement.affine().abs_diff_eq(flat, 1e-9));
    }
}

#[test]
fn a_contact_beyond_single_precision_is_not_reported() {
    let mut bench = Bench::new(Form::Sphere { radius: 1.0 }, vec![Affine::IDENTITY; 2], 0.1);
    let huge = Affine::from_scale(Vec3::splat(1e30));
    bench.set_body(Shape::Capsule { radius: 1e30, half_length: 0.0 }, huge, Affine::IDENTITY);
    bench.open();
    bench.tick();
    assert!(bench.log.contacts.is_empty(), "{:?}", bench.log.contacts);
}
