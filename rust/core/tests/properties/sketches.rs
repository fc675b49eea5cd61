//! The cheap bound on a step holds all of its motion.

use std::rc::Rc;

use melee_core::math::{Affine, Quat, Vec3};
use melee_core::motion::{
    Base, Carriage, ClipCurves, Curve, Form, Guide, Layout, Leg, Path, Placement,
};
use melee_core::timing::{Looping, Span, Timeline};

use crate::support::random::Random;

const LAYOUT: Layout = Layout {
    form: Form::TwoPoint { radius: 0.02 },
    socket_links: 3,
    socket_base: Base::Wielder,
    end_base: Base::Socket,
};

fn any_pose(random: &mut Random, scale: f64) -> Affine {
    let rotation = Quat::from_scaled_axis(random.direction() * random.between(0.0, 3.0));
    let place = random.direction() * random.between(0.0, 0.5);
    Affine::from_scale_rotation_translation(Vec3::splat(scale), rotation, place)
}

/// Straight between random keys that turn, shift and squash it.
fn any_curve(random: &mut Random) -> Curve {
    let count = random.pick(&[4, 12, 30]);
    let mut key = Placement::from(&Affine::IDENTITY);
    let mut next = |_| {
        key.rotation *= Quat::from_scaled_axis(random.direction() * random.between(0.0, 0.8));
        key.position += random.direction() * random.between(0.0, 0.1);
        key.stretch.y_axis.y = random.between(0.9, 1.1);
        key
    };
    let keys: Vec<_> = (0..=count + 1).map(&mut next).collect();
    let times = (0..count).map(|key| f64::from(key) / f64::from(count)).collect();
    Curve::bake(times, 1.0, |time| {
        let place = time * f64::from(count);
        keys[place as usize].lerp(&keys[place as usize + 1], place.fract()).affine()
    })
}

#[test]
fn a_sketch_holds_every_point_of_the_true_path() {
    let mut sketched = 0;
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let curve = Rc::new(any_curve(random));
        let scale = random.pick(&[1.0, 0.01, 1.5]);
        let (above, below) = (any_pose(random, scale), any_pose(random, 1.0));
        let tip = Affine::from_translation(random.direction());
        let from = random.between(0.1, 0.9);
        let to = from + random.pick(&[1.0, -1.0]) / random.pick(&[15.0, 60.0, 240.0]);
        let span =
            Span { from, to, timeline: Timeline { start: 0.0, end: 1.0, looping: Looping::Once } };
        let links = |at| [above, curve.at(span.time_at(at)).affine(), below, tip];
        let start = any_pose(random, 1.0);
        let turn = Quat::from_scaled_axis(random.direction() * random.pick(&[0.0, 0.05, 0.5]));
        let step =
            Affine::from_rotation_translation(turn, random.direction() * random.pick(&[0.0, 0.2]));
        let leg = Leg::steady(None, (&start).into(), (&(start * step)).into());
        let curves = ClipCurves::new(vec![None, Some(curve.clone()), None, None], Vec::new(), None);
        let guide = Guide { curves: Rc::new(curves.unwrap()), span };

        let mut path = Path::default();
        if path.sketch(LAYOUT, [&links(0.0), &links(1.0)], &guide, Carriage::Leg(&leg)).is_none() {
            continue;
        }
        sketched += 1;
        for at in (0..=50).map(|sample| f64::from(sample) / 50.0) {
            let socket = leg.at(at).affine() * links(at)[..3].iter().product::<Affine>();
            let line = path.blade_at(at);
            let strays = [(socket, line.hilt()), (socket * tip, line.tip())]
                .map(|(truth, line)| truth.translation.distance(line));
            assert!(strays[0].max(strays[1]) <= path.slack(), "seed {seed}: {strays:?}");
        }
    }
    assert!(sketched > 600, "only {sketched} steps had a sketch");
}
