//! A path that a clip guides keeps the animator's curve between frames.

use std::rc::Rc;

use melee_core::math::{Affine, Quat, Vec3};
use melee_core::motion::{ClipCurves, Curve, Form, Joint, Limb, Run};
use melee_core::timing::{ClipRange, Looping, MixerStep, Playhead, Span, Timeline};
use melee_core::trace::{SocketIds, Swing, Window, WindowHost};

use crate::support::bench::{Bench, new_swing};
use crate::support::random::Random;

const FRAME: f64 = 0.1;
const KEYS_A_SECOND: usize = 30;
const OFFSET: Vec3 = Vec3::new(0.0, 0.3, 0.0);

/// A bone that sways about two axes through a clip of one second.
struct Bone {
    sways: [(Vec3, f64); 2],
    /// Straight between keys, as an exporter bakes it, rather than smooth.
    keyed: bool,
}

impl Bone {
    fn at(&self, time: f64) -> Affine {
        let smooth = |time: f64| {
            let [a, b] = self.sways.map(|(axis, rate)| axis * (rate * time).sin());
            Quat::from_scaled_axis(a) * Quat::from_scaled_axis(b)
        };
        let rate = KEYS_A_SECOND as f64;
        let key = (time * rate).floor();
        let rotation = match self.keyed {
            true => smooth(key / rate).slerp(smooth((key + 1.0) / rate), time * rate - key),
            false => smooth(time),
        };
        Affine::from_rotation_translation(rotation, OFFSET)
    }
}

struct Host;

impl WindowHost<()> for Host {
    fn begin_swing(&self, _: u64) -> Option<Swing<()>> {
        Some(new_swing())
    }
    fn overlapped(&self, _: &Swing<()>, _: &Swing<()>) {}
}

/// The furthest that the swept tip strays from the true one, in metres. The arm's three bones are
/// one link if `as_limb`.
fn worst_error(as_limb: bool, random: &mut Random) -> f64 {
    let keyed = random.pick(&[true, false]);
    let arm = [(); 3].map(|()| {
        let sway = |()| (random.direction() * random.between(0.2, 0.9), random.between(3.0, 14.0));
        Bone { sways: [(); 2].map(sway), keyed }
    });
    let bones = |time| arm.each_ref().map(|bone| bone.at(time)).to_vec();
    let links = |time| {
        let held = if as_limb { vec![bones(time).iter().product()] } else { bones(time) };
        [held, vec![Affine::from_translation(Vec3::Y)]].concat()
    };
    let keys: Vec<_> = (0..KEYS_A_SECOND).map(|key| key as f64 / KEYS_A_SECOND as f64).collect();
    let baked = arm.iter().map(|bone| Rc::new(Curve::bake(keys.clone(), 1.0, |at| bone.at(at))));
    let curves = if as_limb {
        let limb = Limb::bake(baked.map(Joint::Moved).collect()).unwrap();
        ClipCurves::new(vec![None; 2], vec![(0, Rc::new(limb))], None)
    } else {
        ClipCurves::new(baked.map(Some).chain([None]).collect(), Vec::new(), None)
    };

    let (start, step) = random.pick(&[(0.013, FRAME), (0.0, FRAME), (0.987, -FRAME)]);
    let time_at = |frames: f64| start + step * frames;
    let mut bench = Bench::new(Form::TwoPoint { radius: 0.02 }, links(start), FRAME);
    bench.rig.curves.replace(curves.map(Rc::new));
    if as_limb {
        bench.rig.run.set(Run { link: 0, joints: 0..arm.len() }).unwrap();
    }
    bench.log.paths = Some(Vec::new());
    let ranges = vec![ClipRange { clip: 0, start: 0.0, end: 1.0 }];
    bench.tracer.add_window(Window::new(0, 0, ranges, SocketIds::default()));
    for frame in (0..9).map(f64::from) {
        let timeline = Timeline { start: 0.0, end: 1.0, looping: Looping::Once };
        let span = Span { from: time_at(frame), to: time_at(frame + 1.0), timeline };
        let playheads = vec![Playhead { span, weight: 1.0, ..Playhead::default() }];
        bench.rig.links.replace(links(span.to));
        bench.rig.joints.replace(if as_limb { bones(span.to) } else { Vec::new() });
        bench.tracer.step(0, &MixerStep { playheads, gates: Vec::new(), seconds: FRAME }, &Host);
        bench.tick();
    }

    let paths = bench.log.paths.unwrap();
    assert_eq!(paths.len(), 9);
    let mut worst = 0.0_f64;
    for (frame, path) in (0..).map(f64::from).zip(&paths) {
        for fraction in (0..=100).map(|sample| f64::from(sample) / 100.0) {
            let tip = links(time_at(frame + fraction)).iter().product::<Affine>().translation;
            worst = worst.max(path.blade_at(fraction).tip().distance(tip));
        }
    }
    worst
}

fn stays_within_2_mm(as_limb: bool) {
    let errors = (0..200).map(|seed| (seed, worst_error(as_limb, &mut Random::new(seed))));
    let strays: Vec<_> = errors.filter(|(_, error)| *error > 2e-3).collect();
    assert!(strays.is_empty(), "seeds and errors: {strays:?}");
}

#[test]
fn a_guided_tip_stays_within_2_mm_of_its_clip_at_10_hz() {
    stays_within_2_mm(false);
}

#[test]
fn a_tip_on_a_whole_limb_stays_within_2_mm_of_its_clip_at_10_hz() {
    stays_within_2_mm(true);
}
