//! The lines and surfaces that show a blade, in world space.

use std::f64::consts::{FRAC_PI_2, TAU};

use melee_core::geometry::Blade;
use melee_core::math::Vec3;

const CIRCLE_SIDES: u32 = 32;

/// Round a hull's axis, and from its equator to each pole.
const MERIDIANS: usize = 12;
const PARALLELS: usize = 3;

/// A capsule's two profiles and the rims of its caps, or a box's edges.
pub fn lines(blade: &Blade) -> Vec<[Vec3; 2]> {
    if !blade.is_round() {
        let edges = [0, 1, 2].into_iter().flat_map(|index| {
            let [edge, a, b] = [0, 1, 2].map(|step| blade.axes[(index + step) % 3]);
            [a + b, a - b, b - a, -a - b]
                .map(|side| [-edge, edge].map(|end| blade.center + side + end))
        });
        return edges.collect();
    }
    let [along, across, through] = frame(blade);
    let mut lines = Vec::new();
    let mut arc = |center: Vec3, x: Vec3, y: Vec3, sides: u32| {
        let point = |side: u32| {
            let (sine, cosine) = (TAU * f64::from(side) / f64::from(CIRCLE_SIDES)).sin_cos();
            center + (x * cosine + y * sine) * blade.radius
        };
        lines.extend((0..sides).map(|side| [point(side), point(side + 1)]));
    };
    for (end, outward) in [(blade.tip(), along), (blade.hilt(), -along)] {
        arc(end, across, through, CIRCLE_SIDES);
        arc(end, across, outward, CIRCLE_SIDES / 2);
        arc(end, through, outward, CIRCLE_SIDES / 2);
    }
    let sides = [across, through, -across, -through].map(|side| side * blade.radius);
    lines.extend(sides.map(|side| [blade.hilt() + side, blade.tip() + side]));
    lines
}

/// Adds the surface of all that a blade covers on its straight way `from` one place `to` another.
pub fn add_hull(from: &Blade, to: &Blade, corners: &mut Vec<Vec3>, indices: &mut Vec<i32>) {
    let ([along, across, through], first) = (frame(from), corners.len());
    let rings = 2 * (PARALLELS + 1);
    for ring in 0..rings {
        // The equator comes twice, a hair to either side, so that both caps have a rim.
        let from_equator = ring as f64 - PARALLELS as f64 - 0.5;
        let latitude = ((from_equator.abs() - 0.499) / PARALLELS as f64).min(0.999) * FRAC_PI_2;
        let (height, width) = latitude.copysign(from_equator).sin_cos();
        corners.extend((0..MERIDIANS).map(|meridian| {
            let (sine, cosine) = (TAU * (meridian as f64 + 0.5) / MERIDIANS as f64).sin_cos();
            let way = along * height + (across * cosine + through * sine) * width;
            let [a, b] = [from, to].map(|blade| blade.farthest_along(way));
            if a.dot(way) > b.dot(way) { a } else { b }
        }));
    }
    for (ring, meridian) in (1..rings).flat_map(|ring| (0..MERIDIANS).map(move |it| (ring, it))) {
        let at = |down: usize, on: usize| {
            first + (ring - down) * MERIDIANS + (meridian + on) % MERIDIANS
        };
        let quad = [at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0)];
        indices.extend(quad.map(|index| index as i32));
    }
}

/// Along the blade, and two ways across it.
pub fn frame(blade: &Blade) -> [Vec3; 3] {
    let along = blade.axes[0].normalize_or(Vec3::Y);
    let across = blade.axes[1].normalize_or(along.any_orthonormal_vector());
    [along, across, along.cross(across)]
}
