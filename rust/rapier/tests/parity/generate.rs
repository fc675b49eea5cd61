//! Seeded scenes, with nothing in them whose outcome hangs on rounding.

use melee_core::math::{Affine, Vec3};

use crate::random::Random;
use crate::replay;
use crate::scene::{Collider, Scene, Shape, Socket, Triple, agree};

const SCENES: u64 = 40;
const SHAPES: u64 = 9;
const TRIES: u32 = 40;

/// Metres by which the socket is shifted to find grazes, and how far that may move a hit.
const NUDGE: f64 = 5e-4;
const STEADY: f64 = 10.0 * NUDGE;
const STEADY_NORMAL: f64 = 0.05;

fn short(value: f64) -> f64 {
    (value * 1e3).round() / 1e3 + 0.0
}

fn triple(vector: Vec3) -> Triple {
    vector.to_array().map(short)
}

pub fn scenes() -> impl Iterator<Item = Scene> {
    (0..SCENES).map(|seed| {
        let random = &mut Random::new(seed);
        let mut scene = empty_scene(seed, random);
        for kind in 0..SHAPES {
            let mut tried = (0..TRIES).map(|_| with(&scene, collider(&scene, kind, random)));
            scene = tried.find(is_clear_cut).unwrap_or(scene.clone());
        }
        scene
    })
}

fn with(scene: &Scene, collider: Collider) -> Scene {
    let mut scene = scene.clone();
    scene.colliders.push(collider);
    scene.hits = replay::hits(&scene);
    scene
}

fn is_clear_cut(scene: &Scene) -> bool {
    let steady = |shift: Vec3| {
        let mut nudged = scene.clone();
        nudged.grip[0] = (Vec3::from(scene.grip[0]) + shift * NUDGE).into();
        agree(&replay::hits(&nudged), &scene.hits, STEADY, STEADY_NORMAL)
    };
    // A blade that starts inside something has no one point of first contact.
    scene.hits.iter().all(|hit| hit.time > 0.0)
        && Vec3::AXES.into_iter().all(|axis| steady(axis) && steady(-axis))
}

fn empty_scene(seed: u64, random: &mut Random) -> Scene {
    let radius = short(random.between(0.02, 0.1));
    let socket = match seed % 4 {
        0 => Socket::Sphere { radius },
        1 => Socket::Capsule { radius, half_length: short(random.between(0.05, 0.25)) },
        2 => Socket::TwoPoint { radius, length: 0.7, growth: short(random.between(-0.05, 0.05)) },
        _ => Socket::Box { half_extents: triple(random.vector(0.03, 0.25)) },
    };
    let (ticks, axis, hand) = (random.pick(&[3, 5, 8]), random.direction(), random.rotation());
    let arm = hand.inverse() * axis.any_orthonormal_vector() * random.between(1.0, 1.4);
    Scene {
        seed,
        ticks,
        run: triple(random.vector(-0.06, 0.06)),
        hand: triple(hand.to_scaled_axis()),
        turn: triple(axis * random.between(3.5, 5.0) / f64::from(ticks)),
        grip: [arm, random.rotation().to_scaled_axis()].map(triple),
        socket,
        colliders: Vec::new(),
        hits: Vec::new(),
    }
}

fn collider(scene: &Scene, kind: u64, random: &mut Random) -> Collider {
    let shape = shape(kind, random);
    let boundless = matches!(shape, Shape::HalfSpace);
    let wall = boundless || random.pick(&[true, false, false, false]);
    let motion = if wall { 0.0 } else { random.pick(&[0.0, 1.0]) };
    let meeting = random.between(0.1, 1.0) * f64::from(scene.ticks);
    let on_path = scene.chain_at(meeting).iter().product::<Affine>().translation;
    let velocity = random.direction() * random.between(0.02, 0.2) * motion;
    let aside = random.direction() * random.between(0.0, if boundless { 0.8 } else { 0.35 });
    Collider {
        name: format!("{}{kind}", if wall { "Wall" } else { "Target" }),
        wall,
        shape,
        position: triple(on_path + aside - velocity * meeting),
        rotation: triple(random.rotation().to_scaled_axis()),
        velocity: triple(velocity),
        spin: triple(random.direction() * random.pick(&[0.0, 0.2]) * motion),
    }
}

fn shape(kind: u64, random: &mut Random) -> Shape {
    let half_extents = triple(random.vector(0.06, 0.22));
    let [radius, half_length, _] = half_extents;
    let mut points = |count| (0..count).map(|_| triple(random.direction() * 0.25)).collect();
    match kind {
        0 => Shape::Sphere { radius },
        1 => Shape::Capsule { radius, half_length },
        2 => Shape::Box { half_extents },
        3 => Shape::Cylinder { radius, half_length },
        4 => Shape::Hull { points: points(6) },
        5 => Shape::Mesh { points: points(9) },
        6 => Shape::Compound { radius: 0.1, points: points(3) },
        7 => {
            let heights = (0..16).map(|_| short(random.between(-0.5, 0.5))).collect();
            Shape::Heightmap { width: 4, scale: 0.25, heights }
        }
        _ => Shape::HalfSpace,
    }
}
