//! A steady move is a screw: the same turn and shift in each equal part of it.

use melee_core::math::{Affine, Quat};
use melee_core::motion::{Leg, Placement};

use crate::support::random::Random;

#[test]
fn each_third_of_a_steady_move_is_the_same_move() {
    for seed in 0..500 {
        let mut random = Random::new(seed);
        let start = Affine::from_rotation_translation(random.rotation(), random.vector(-9.0, 9.0));
        let angle = random.pick(&[1e-5, 1e-2, 0.3, 1.0]) * random.between(0.5, 1.0);
        let turn = Quat::from_axis_angle(random.direction(), angle);
        let third = Affine::from_rotation_translation(turn, random.vector(-1.0, 1.0));
        let poses = [start, third * start, third * third * start, third * third * third * start];
        let leg = Leg::steady(None, Placement::from(&poses[0]), Placement::from(&poses[3]));
        for (index, pose) in poses.iter().enumerate() {
            let found = leg.at(index as f64 / 3.0).affine();
            assert!(found.abs_diff_eq(*pose, 1e-8), "seed {seed}: {found} is not {pose}");
        }
    }
}
