//! A random swing past a random collider, with the exact pose of both at any time.
//!
//! Time is in ticks since the swing opened. Each link moves by a steady screw, which is the motion
//! that the core promises to rebuild from frames alone.

use melee_core::math::{Affine, Mat3, Quat, Vec3};
use melee_core::motion::Form;
use melee_core::trace::Contact;
use parry3d_f64::math::Pose;
use parry3d_f64::shape::SharedShape;

use super::bench::Bench;
use super::oracle::Probe;
use super::random::Random;
use super::solids::{Kind, Solid};

pub const TICKS: u32 = 3;

/// Ticks for which the target has been moving when the swing opens.
const LEAD_IN: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Variant {
    /// Unevenly scaled, sheared and sometimes mirrored.
    pub stretched: bool,
    pub moving: bool,
    /// 5 km from the origin.
    pub far: bool,
}

pub struct Scenario {
    pub form: Form,
    pub solid: Solid,
    /// Where the collider is at `meeting`.
    pub anchor: Vec3,
    origin: Vec3,
    run: Vec3,
    hand: Quat,
    turn: Vec3,
    grip: Affine,
    growth: f64,
    meeting: f64,
    facing: Quat,
    velocity: Vec3,
    spin: Vec3,
}

pub fn random_forms(random: &mut Random) -> [Form; 4] {
    let radius = random.between(0.005, 0.12);
    [
        Form::Sphere { radius },
        Form::Travelling { radius, half_length: random.between(0.02, 0.3) },
        Form::TwoPoint { radius },
        Form::Box { half_extents: random.vector(0.01, 0.3) },
    ]
}

/// As an engine with single floats would report it.
fn rounded(transform: Affine) -> Affine {
    Affine::from_cols_array(&transform.to_cols_array().map(|x| f64::from(x as f32)))
}

impl Scenario {
    pub fn new(form: Form, kind: Kind, variant: Variant, random: &mut Random) -> Self {
        let mut stretch = Mat3::IDENTITY;
        if variant.stretched {
            let scale = random.vector(0.4, 1.8) * Vec3::new(random.pick(&[-1.0, 1.0]), 1.0, 1.0);
            let shear = random.rotation();
            stretch =
                Mat3::from_diagonal(scale) * Mat3::from_quat(random.pick(&[Quat::IDENTITY, shear]));
        }
        let (axis, hand, motion) =
            (random.direction(), random.rotation(), f64::from(variant.moving));
        let arm = hand.inverse() * axis.any_orthonormal_vector() * random.between(0.6, 1.1);
        let mut scenario = Self {
            form,
            solid: Solid::random(kind, stretch, random),
            anchor: Vec3::ZERO,
            origin: random.direction() * if variant.far { 5000.0 } else { 3.0 },
            run: random.vector(-0.08, 0.08),
            hand,
            turn: axis * random.between(0.4, 1.5),
            grip: Affine::from_rotation_translation(random.rotation(), arm),
            growth: random.between(-0.15, 0.15),
            meeting: random.between(0.3, 1.0) * f64::from(TICKS),
            facing: random.rotation(),
            velocity: random.direction() * random.between(0.0, 0.3) * motion,
            spin: random.direction() * random.pick(&[0.0, 0.1, 0.5]) * motion,
        };
        let aside = random.direction() * random.between(0.0, 0.65);
        scenario.anchor = scenario.socket(scenario.meeting).translation + aside;
        if kind == Kind::HalfSpace {
            scenario.anchor += aside;
        }
        scenario
    }

    /// Swings it through a real tracer. Each contact's `when` is in this scenario's time.
    pub fn run(&self) -> Vec<Contact> {
        let links = |time| self.links(time).map(rounded).to_vec();
        let mut bench = Bench::new(self.form, links(0.0), 1.0 / 60.0);
        let body = |time| rounded(self.target(time) * Affine::from_mat3(self.solid.stretch));
        bench.set_body(self.solid.shape.clone(), Affine::IDENTITY, body(-f64::from(LEAD_IN)));
        for tick in 1..=LEAD_IN + TICKS {
            let time = f64::from(tick) - f64::from(LEAD_IN);
            if time == 1.0 {
                bench.open();
            }
            bench.rig.pose.set(rounded(self.wielder(time)));
            bench.rig.links.replace(links(time));
            bench.move_body(body(time));
            bench.tick();
        }
        bench.log.contacts.iter_mut().for_each(|contact| contact.when -= f64::from(LEAD_IN));
        bench.log.contacts
    }

    pub fn socket(&self, time: f64) -> Affine {
        let [hand, grip, _] = self.links(time);
        self.wielder(time) * hand * grip
    }

    /// Without its stretch.
    pub fn target(&self, time: f64) -> Affine {
        let rotation = Quat::from_scaled_axis(self.spin * time) * self.facing;
        let position = self.anchor + self.velocity * (time - self.meeting);
        Affine::from_rotation_translation(rotation, position)
    }

    /// The true blade in the target's space, with `inset` metres taken off all round.
    pub fn blade(&self, time: f64, inset: f64) -> Probe {
        let to_target = self.target(time).inverse();
        let socket = to_target * self.socket(time);
        let (core, radius) = match self.form {
            Form::Sphere { radius } => (SharedShape::ball(0.0), radius - inset),
            Form::TwoPoint { radius } => {
                (SharedShape::segment(Vec3::ZERO, self.links(time)[2].translation), radius - inset)
            }
            Form::Travelling { radius, half_length } => {
                let [hand, grip, _] = self.links(time);
                let travel = self.run + self.turn.cross((hand * grip).translation);
                let end = (hand * grip).matrix3.transpose() * travel.normalize() * half_length;
                (SharedShape::segment(-end, end), radius - inset)
            }
            Form::Box { half_extents } => {
                let Vec3 { x, y, z } = half_extents - inset;
                (SharedShape::cuboid(x, y, z), 0.0)
            }
        };
        let pose = Pose::from_parts(socket.translation, Quat::from_mat3(&socket.matrix3));
        Probe { pose, core, radius }
    }

    /// Metres a tick that no point of the blade exceeds, as the target sees it.
    pub fn top_speed(&self) -> f64 {
        const REACH: f64 = 2.3;
        let shifts = self.run.length() + self.growth.abs() + self.velocity.length();
        shifts + self.turn.length() * REACH + self.spin.length() * 2.5 * REACH
    }

    fn wielder(&self, time: f64) -> Affine {
        Affine::from_translation(self.origin + self.run * time)
    }

    fn links(&self, time: f64) -> [Affine; 3] {
        let hand = Affine::from_quat(Quat::from_scaled_axis(self.turn * time) * self.hand);
        [hand, self.grip, Affine::from_translation(Vec3::Y * (0.7 + self.growth * time))]
    }
}
