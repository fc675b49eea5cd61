use std::rc::Rc;

use melee_core::geometry::{Heightmap, Mesh, Shape};
use melee_core::math::{Affine, Vec3};
use melee_core::motion::Form;

use crate::support::bench::Bench;
use crate::support::random::Random;

/// Metres.
const THIN: f64 = 1e-4;

/// Each covers at least 0.3 m round its origin, in the plane y = 0.
fn sheets() -> [Shape; 5] {
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0_f32]];
    [
        Shape::Box { half_extents: Vec3::new(1.0, THIN, 1.0) },
        Shape::Cylinder { radius: 1.0, half_height: THIN },
        Shape::Hull(corners.map(|corner| Vec3::from_array(corner.map(f64::from))).into()),
        Shape::Mesh(Rc::new(Mesh::new(vec![corners]))),
        Shape::Heightmap(Rc::new(Heightmap::new(3, vec![0.0; 9]).unwrap())),
    ]
}

fn needles() -> [Form; 4] {
    [
        Form::Sphere { radius: THIN },
        Form::Travelling { radius: THIN, half_length: THIN },
        Form::TwoPoint { radius: 0.0 },
        Form::Box { half_extents: Vec3::splat(THIN) },
    ]
}

#[test]
fn no_speed_takes_a_needle_through_a_sheet() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let pose = Affine::from_rotation_translation(random.rotation(), random.vector(-5.0, 5.0));
        let crossing = pose.transform_point3(random.vector(-0.2, 0.2).with_y(0.0));
        let side = random.pick(&[-1.0, 1.0]);
        let heading = pose.transform_vector3(random.vector(-1.0, 1.0).with_y(side)).normalize();
        // Up to 600 km/s.
        let (travel, share) = (10f64.powf(random.between(0.0, 4.0)), random.between(0.1, 0.9));
        let links = |at: f64| {
            let hand = crossing + heading * travel * (at - share);
            [hand, Vec3::X * THIN].map(Affine::from_translation).to_vec()
        };
        for (form, sheet) in needles().into_iter().flat_map(|form| sheets().map(|s| (form, s))) {
            let mut bench = Bench::new(form, links(0.0), 1.0 / 60.0);
            bench.set_body(sheet, Affine::IDENTITY, pose);
            bench.open();
            bench.rig.links.replace(links(1.0));
            bench.tick();
            let contacts = &bench.log.contacts;
            let exact = matches!(contacts[..], [only] if only.point.distance(crossing) < 1e-3
                && (only.when - share).abs() * travel < 1e-3
                && only.normal.dot(pose.y_axis * -side) > 0.999);
            assert!(exact, "seed {seed}, {form:?} over {travel} m: {contacts:?}");
        }
    }
}

#[test]
fn a_sheet_that_crosses_a_still_needle_is_hit() {
    for seed in 0..50 {
        let random = &mut Random::new(seed);
        let (facing, share) = (Affine::from_quat(random.rotation()), random.between(0.1, 0.9));
        // 18 m/s, just under the speed up to which a target is sure to be found.
        let pose = |at: f64| facing * Affine::from_translation(Vec3::Y * 0.3 * (at - share));
        for (form, sheet) in needles().into_iter().flat_map(|form| sheets().map(|s| (form, s))) {
            let mut bench = Bench::new(form, vec![Affine::IDENTITY; 2], 1.0 / 60.0);
            bench.set_body(sheet, Affine::IDENTITY, pose(0.0));
            bench.open();
            bench.move_body(pose(1.0));
            bench.tick();
            let contacts = &bench.log.contacts;
            let exact = matches!(contacts[..], [only] if (only.when - share).abs() * 0.3 < 1e-3);
            assert!(exact, "seed {seed}, {form:?}: {contacts:?}");
        }
    }
}
