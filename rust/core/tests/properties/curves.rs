//! A baked curve gives back its clip, however unevenly the keys are spread.

use melee_core::math::{Affine, Vec3};
use melee_core::motion::Curve;

use crate::support::random::Random;

#[test]
fn a_curve_follows_its_keys_between_them_on_them_and_beyond_its_ends() {
    for seed in 0..200 {
        let random = &mut Random::new(seed);
        let (length, bunching) = (random.pick(&[0.01, 1.0, 60.0]), random.pick(&[1, 3]));
        let count = random.pick(&[1, 2, 7, 20]);
        let time_of = |key: i32| length * (f64::from(key) / f64::from(count)).powi(bunching);
        let keys: Vec<_> = (0..=count).map(|key| (time_of(key), random.direction())).collect();
        let truth = |time: f64| -> Vec3 {
            let time = time.clamp(0.0, length);
            let [(start, from), (end, to)] =
                keys.array_windows().find(|[_, (end, _)]| time <= *end).unwrap();
            from.lerp(*to, (time - start) / (end - start))
        };
        let times: Vec<_> = keys.iter().map(|(time, _)| *time).collect();
        let curve = Curve::bake(times.clone(), length, |at| Affine::from_translation(truth(at)));
        for time in (0..50).map(|_| random.between(-0.1, 1.1) * length).chain(times) {
            let error = curve.at(time).position.distance(truth(time));
            assert!(error < 1e-6, "seed {seed}: {error} off at {time}");
        }
    }
}
