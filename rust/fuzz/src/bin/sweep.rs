//! Any socket, moved in any way past any collider: the sweep ends, and reports no NaN.

#![no_main]

#[allow(dead_code)]
#[path = "../../../core/tests/properties/support/bench.rs"]
mod bench;

use std::rc::Rc;

use bench::{Bench, new_swing};
use libfuzzer_sys::fuzz_target;
use melee_core::geometry::{Blade, Heightmap, Mesh, Sector, Shape};
use melee_core::math::{Affine, Mat3, Quat, Vec3};
use melee_core::motion::Form;
use melee_core::trace::{Filter, Strike};

/// The largest socket and strike that the extension lets through, in metres.
const LARGEST_SOCKET: f64 = 1e3;
const LARGEST_STRIKE: f64 = 1e6;

const MOST_STEPS: usize = 8;

fuzz_target!(|bytes: &[u8]| {
    let input = &mut Input(bytes.iter());
    let links = vec![input.transform(), input.transform()];
    let seconds = [1.0 / 60.0, 0.1, 1.0 / 240.0, 0.0, 10.0][input.below(5)];
    let mut bench = Bench::new(input.form(), links, seconds);
    bench.set_body(input.shape(), input.transform(), input.transform());
    bench.open();
    for _ in 0..=input.below(MOST_STEPS) {
        step(&mut bench, input);
    }
    bench.tick();
    for contact in &bench.log.contacts {
        // As a game gets them, in single precision.
        let vectors = [contact.point, contact.blade_velocity].map(|vector| vector.as_vec3());
        let finite = vectors.iter().all(|vector| vector.is_finite()) && contact.when.is_finite();
        assert!(finite && contact.normal.is_normalized(), "{contact:?}");
    }
});

fn step(bench: &mut Bench, input: &mut Input) {
    match input.below(7) {
        0 => bench.tick(),
        1 => bench.move_body(input.transform()),
        2 => bench.rig.pose.set(input.transform()),
        3 | 4 => bench.rig.links.borrow_mut()[input.below(2)] = input.transform(),
        5 => bench.open(),
        _ => {
            let (swing, now) = (Rc::new(new_swing()), bench.now());
            let Bench { world, log, .. } = bench;
            input.strike().land(&swing, Filter::default(), Vec3::Y, now, world, log);
        }
    }
}

/// Reads as zeros once it has run out, so that every input is a whole case.
struct Input<'a>(std::slice::Iter<'a, u8>);

impl Input<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    /// Mostly on a coarse grid, so that things coincide, or of human size. Else any float at all.
    fn number(&mut self) -> f64 {
        match self.byte() {
            coarse @ ..128 => f64::from((coarse % 16 + 8) % 16) / 4.0 - 2.0,
            128..224 => f64::from(i16::from_le_bytes([self.byte(), self.byte()])) / 8192.0,
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())).into(),
        }
    }

    fn size(&mut self, largest: f64) -> f64 {
        self.number().abs().min(largest)
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.number(), self.number(), self.number())
    }

    fn point(&mut self) -> Vec3 {
        Some(self.vector()).filter(|point| point.length() <= LARGEST_STRIKE).unwrap_or_default()
    }

    fn transform(&mut self) -> Affine {
        let basis = match self.below(4) {
            0 => Mat3::IDENTITY,
            1 => Mat3::from_quat(Quat::from_scaled_axis(self.point())),
            2 => Mat3::from_diagonal(self.vector()),
            _ => Mat3::from_cols(self.vector(), self.vector(), self.vector()),
        };
        Affine::from_mat3_translation(basis, self.vector())
    }

    fn form(&mut self) -> Form {
        let [radius, half_length, depth] = [(); 3].map(|()| self.size(LARGEST_SOCKET));
        match self.below(4) {
            0 => Form::TwoPoint { radius },
            1 => Form::Sphere { radius },
            2 => Form::Travelling { radius, half_length },
            _ => Form::Box { half_extents: Vec3::new(radius, half_length, depth) },
        }
    }

    fn shape(&mut self) -> Shape {
        match self.below(7) {
            0 => Shape::Capsule { radius: self.number().abs(), half_length: self.number().abs() },
            1 => Shape::Box { half_extents: self.vector().abs() },
            2 => Shape::Cylinder { radius: self.number().abs(), half_height: self.number().abs() },
            3 => Shape::Hull((0..=self.below(8)).map(|_| self.vector()).collect()),
            4 => {
                let count = self.below(12);
                let triangle = |_| [(); 3].map(|()| self.vector().as_vec3().to_array());
                Shape::Mesh(Rc::new(Mesh::new((0..count).map(triangle).collect::<Vec<_>>())))
            }
            5 => Heightmap::new(3, (0..9).map(|_| self.number() as f32).collect::<Vec<_>>())
                .map_or(Shape::Box { half_extents: Vec3::ONE }, |map| Shape::Heightmap(map.into())),
            _ => Shape::HalfSpace { normal: self.vector(), offset: self.number() },
        }
    }

    fn strike(&mut self) -> Strike {
        let (origin, toward, size) = (self.point(), self.point(), self.size(LARGEST_STRIKE));
        let travel = toward - origin;
        match self.below(3) {
            0 => Strike::Thrust { blade: Blade::sphere(origin, size), travel },
            1 => {
                let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * self.size(LARGEST_STRIKE));
                Strike::Thrust { blade: Blade::cuboid(origin, axes), travel }
            }
            _ => {
                let (forward, half_angle) = (toward.normalize_or(Vec3::X), self.size(180.0));
                let half_angle = half_angle.min(std::f64::consts::PI);
                let sector = Sector { origin, forward, range: size, half_angle };
                Strike::Arc { sector, line_of_sight: true }
            }
        }
    }
}
