//! The core's values as the format's.

use melee_core::geometry::{Convex, Shape};
use melee_core::math::{Aabb, Affine, Vec3, lerp, transform_bounds};
use melee_core::motion::{History, Knot, Leg};
use melee_core::timing::Moment;
use melee_core::trace::{Stretch, SwingRules, Volume};
use melee_core::world::Part;

use crate::format;

/// Poses for each move of a collider that turns. The file does not say how it gets from one to the next.
const TURN_POSES: u32 = 8;

/// To nine places: finer than any sweep, and half the digits.
pub fn number(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

pub fn point(vector: Vec3) -> format::Point {
    vector.to_array().map(number)
}

pub fn transform(affine: &Affine) -> format::Transform {
    affine.to_cols_array_2d().map(|column| column.map(number))
}

pub fn rules(rules: &SwingRules) -> format::Rules {
    format::Rules {
        hit_interval: rules.limits.interval.min(crate::check::LARGEST),
        max_targets: rules.limits.max_targets,
        scenery_counts: rules.limits.scenery_counts,
        team_filter: rules.team_filter.into(),
        stop_on_scenery: rules.stop_on_scenery,
        floor_stops_swing: rules.floor_stops_swing,
    }
}

pub fn wielder(Stretch { wielder: leg, stance, .. }: &Stretch) -> format::Wielder {
    format::Wielder {
        from: transform(&leg.from.affine()),
        to: transform(&leg.to.affine()),
        arcs: leg.at(0.5).position != Leg::straight(leg.from, leg.to).at(0.5).position,
        center: stance.center.map(point),
        feet: point(stance.feet),
        up: point(stance.up),
    }
}

pub fn volume(volume: &Volume) -> format::Volume {
    let knot = |(index, knot): (usize, &Knot)| {
        let axes = knot.blade.axes.iter().rposition(|&axis| axis != Vec3::ZERO);
        format::Knot {
            at: number(knot.fraction),
            center: point(knot.blade.center),
            axes: knot.blade.axes.map(point)[..axes.map_or(0, |last| last + 1)].to_vec(),
            jump: index > 0 && !knot.joined,
        }
    };
    match volume {
        Volume::Path(path) => format::Volume::Path {
            radius: number(path.blade_at(0.0).radius),
            knots: path.knots().iter().enumerate().map(knot).collect(),
        },
        Volume::Sector(sector) => format::Volume::Arc {
            origin: point(sector.origin),
            forward: point(sector.forward),
            range: number(sector.range),
            half_angle: number(sector.half_angle),
        },
    }
}

/// A mesh or a heightmap comes with no triangles.
pub fn shape(shape: &Shape) -> format::Shape {
    match *shape {
        Shape::Capsule { radius, half_length } => {
            format::Shape::Capsule { radius: number(radius), half_length: number(half_length) }
        }
        Shape::Box { half_extents } => format::Shape::Box { half_extents: point(half_extents) },
        Shape::Cylinder { radius, half_height } => {
            format::Shape::Cylinder { radius: number(radius), half_height: number(half_height) }
        }
        Shape::Hull(ref points) => {
            format::Shape::Hull { points: points.iter().copied().map(point).collect() }
        }
        Shape::HalfSpace { normal, offset } => {
            format::Shape::HalfSpace { normal: point(normal), offset: number(offset) }
        }
        Shape::Mesh(_) | Shape::Heightmap(_) => format::Shape::Mesh { triangles: Vec::new() },
    }
}

/// Visits the triangles of `part` that reach into `region` when its body is at `pose`, in the shape's space.
pub fn for_each_triangle(
    part: &Part,
    pose: &Affine,
    region: &Aabb,
    mut visit: impl FnMut([[f32; 3]; 3]),
) {
    let inverse = (*pose * part.transform).inverse();
    let region =
        if inverse.is_finite() { transform_bounds(region, &inverse) } else { part.shape.bounds() };
    part.shape.for_each_piece(&Affine::IDENTITY, &region, |piece| {
        if let Convex::Triangle(triangle) = piece {
            visit(triangle.vertices().map(|corner| corner.as_vec3().to_array()));
        }
    });
}

/// Where a collider was during `step`, as the sweep takes it: its latest shape, moved rigidly.
pub fn poses(history: &History, step: Moment) -> Vec<format::Pose> {
    let interval = history.interval_for(step);
    let stretch = history.at(f64::INFINITY).rigid().inverse() * *history.latest();
    let pose = |at: f64| format::Pose {
        at: number(at),
        transform: transform(&(history.at(interval.at(at)).rigid() * stretch)),
    };
    if history.drift_since(interval.from, 1.0) == 0.0 || interval.from >= interval.to {
        return vec![pose(1.0)];
    }
    let corners = history.times().map(|time| interval.fraction_of(time));
    let mut poses = vec![pose(0.0)];
    for end in corners.filter(|at| (0.0..1.0).contains(at)).chain([1.0]) {
        let start = poses[poses.len() - 1].at;
        let [from, to] = [start, end].map(|at| history.at(interval.at(at)));
        let count = if from.angle_to(&to) > 1e-6 { TURN_POSES } else { 1 };
        poses
            .extend((1..=count).map(|it| pose(lerp(start, end, f64::from(it) / f64::from(count)))));
    }
    poses.dedup_by(|later, earlier| later.at <= earlier.at);
    poses
}
