//! The format's values as the core's. Each function trusts what [`crate::read`] has checked.
//!
//! A step is restored as the tick from 0 to 1, so a fraction of it is also a time. A body's id is
//! its collider's number, and a socket's key is its number.

use std::rc::Rc;

use melee_core::geometry::{Blade, Mesh, Sector, Shape};
use melee_core::math::{Affine, Vec3};
use melee_core::motion::{Knot, Leg, Path, Placement};
use melee_core::rules::Limits;
use melee_core::timing::{Moment, Phase};
use melee_core::trace::{Filter, Identity, Stance, Stretch, SwingRules, Volume};
use melee_core::world::{Body, Part};

use crate::format;

pub fn rules(rules: &format::Rules) -> SwingRules {
    SwingRules {
        limits: Limits {
            interval: rules.hit_interval,
            max_targets: rules.max_targets,
            scenery_counts: rules.scenery_counts,
        },
        team_filter: rules.team_filter.into(),
        stop_on_scenery: rules.stop_on_scenery,
        floor_stops_swing: rules.floor_stops_swing,
    }
}

pub fn identity(role: format::Role) -> Identity {
    Identity {
        collider: role.node.into(),
        target: role.target.map(|target| (target.into(), role.attitude.into())),
        class: role.class.map(Into::into),
        wall: role.wall,
        loose: role.loose,
    }
}

pub fn shape(shape: &format::Shape) -> Shape {
    match *shape {
        format::Shape::Capsule { radius, half_length } => Shape::Capsule { radius, half_length },
        format::Shape::Box { half_extents } => Shape::Box { half_extents: half_extents.into() },
        format::Shape::Cylinder { radius, half_height } => Shape::Cylinder { radius, half_height },
        format::Shape::Hull { ref points } => {
            Shape::Hull(points.iter().copied().map(Vec3::from).collect())
        }
        format::Shape::Mesh { ref triangles } => Shape::Mesh(Rc::new(Mesh::new(triangles.clone()))),
        format::Shape::HalfSpace { normal, offset } => {
            Shape::HalfSpace { normal: normal.into(), offset }
        }
    }
}

/// `shapes` are those of the swing, restored.
pub fn body(state: &format::State, poses: &[format::Pose], shapes: &[Shape]) -> Body {
    let mut body = Body::new(state.collider as u64, state.layers, 0.0, affine(&poses[0].transform));
    for part in &state.parts {
        let (shape, transform) = (shapes[part.shape].clone(), affine(&part.transform));
        body.add_part(Part { index: part.index, shape, transform });
    }
    for [before, pose] in poses.array_windows() {
        body.record(tick(before.at, pose.at), affine(&pose.transform), f64::INFINITY);
    }
    body
}

pub fn stretches(step: &format::Step) -> Vec<Stretch> {
    let wielder = &step.wielder;
    let [from, to] = [&wielder.from, &wielder.to].map(|end| Placement::from(&affine(end)));
    let stretch = |sweep: &format::Sweep| Stretch {
        beat: 0,
        moment: tick(0.0, 1.0),
        span: step.open.into(),
        time: step.time,
        seconds: step.seconds,
        stance: Stance {
            center: wielder.center.map(Vec3::from),
            feet: wielder.feet.into(),
            up: Vec3::from(wielder.up).normalize(),
        },
        wielder: if wielder.arcs { Leg::steady(None, from, to) } else { Leg::straight(from, to) },
        socket: sweep.socket.map(|socket| socket as u64),
        filter: Filter { mask: sweep.mask, scenery_shields: sweep.scenery_shields },
        volume: volume(&sweep.volume),
    };
    step.sweeps.iter().map(stretch).collect()
}

fn volume(volume: &format::Volume) -> Volume {
    match *volume {
        format::Volume::Path { radius, ref knots } => {
            Volume::Path(Path::through(knots.iter().enumerate().map(|(index, knot)| {
                let axis = |axis| knot.axes.get(axis).copied().map_or(Vec3::ZERO, Vec3::from);
                let blade = Blade { center: knot.center.into(), axes: [0, 1, 2].map(axis), radius };
                Knot::new(knot.at, blade, index > 0 && !knot.jump)
            })))
        }
        format::Volume::Arc { origin, forward, range, half_angle } => {
            let forward = Vec3::from(forward).normalize();
            Volume::Sector(Sector { origin: origin.into(), forward, range, half_angle })
        }
    }
}

fn tick(from: f64, to: f64) -> Moment {
    Moment { phase: Phase::Tick, from, to, seconds: 0.0 }
}

fn affine(transform: &format::Transform) -> Affine {
    Affine::from_cols_array_2d(transform)
}
