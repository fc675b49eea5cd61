use melee_core::math::{Affine, Quat, Vec3};
use melee_core::motion::Form;
use melee_rapier::{Actor, Arena, to_vector};
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::SharedShape;

use crate::scene::{Collider, Hit, Scene, Shape, Socket, Triple};

/// `start`, once it has been turned by `turn` in each of `ticks`.
fn turned(start: Triple, turn: Triple, ticks: f64) -> Quat {
    Quat::from_scaled_axis(Vec3::from(turn) * ticks) * Quat::from_scaled_axis(start.into())
}

impl Scene {
    /// The wielder, its hand and the socket, each in the space of the one before.
    pub fn chain_at(&self, tick: f64) -> [Affine; 3] {
        let [position, rotation] = self.grip.map(Vec3::from);
        [
            Affine::from_translation(Vec3::from(self.run) * tick),
            Affine::from_quat(turned(self.hand, self.turn, tick)),
            Affine::from_rotation_translation(Quat::from_scaled_axis(rotation), position),
        ]
    }

    fn pose(&self, arena: &Arena, tick: f64) {
        let ([wielder, hand, _], weapon) = (self.chain_at(tick), arena.fighter.weapon(0));
        arena.fighter.figure.pose.set(wielder);
        weapon.pose_link(0, hand);
        if let Socket::TwoPoint { length, growth, .. } = self.socket {
            weapon.end.set(Vec3::Y * (length + growth * tick));
        }
    }
}

impl Collider {
    fn pose_at(&self, tick: f64) -> Affine {
        let position = Vec3::from(self.position) + Vec3::from(self.velocity) * tick;
        Affine::from_rotation_translation(turned(self.rotation, self.spin, tick), position)
    }

    fn actor(&self) -> Actor {
        let actor = if self.wall { Actor::wall(&self.name) } else { Actor::target(&self.name) };
        Actor { shape: shape(&self.shape), pose: self.pose_at(0.0), ..actor }
    }
}

fn form(socket: Socket) -> Form {
    match socket {
        Socket::Sphere { radius } => Form::Sphere { radius },
        Socket::Capsule { radius, half_length } => Form::Travelling { radius, half_length },
        Socket::TwoPoint { radius, .. } => Form::TwoPoint { radius },
        Socket::Box { half_extents } => Form::Box { half_extents: half_extents.into() },
    }
}

fn shape(shape: &Shape) -> SharedShape {
    let vectors =
        |points: &[Triple]| -> Vec<_> { points.iter().map(|&p| to_vector(p.into())).collect() };
    match *shape {
        Shape::Sphere { radius } => SharedShape::ball(radius as f32),
        Shape::Capsule { radius, half_length } => {
            SharedShape::capsule_y(half_length as f32, radius as f32)
        }
        Shape::Box { half_extents: [x, y, z] } => SharedShape::cuboid(x as f32, y as f32, z as f32),
        Shape::Cylinder { radius, half_length } => {
            SharedShape::cylinder(half_length as f32, radius as f32)
        }
        Shape::Hull { ref points } => SharedShape::convex_hull(&vectors(points)).unwrap(),
        Shape::Mesh { ref points } => {
            let faces = (0..points.len() as u32).step_by(3).map(|i| [i, i + 1, i + 2]);
            SharedShape::trimesh(vectors(points), faces.collect()).unwrap()
        }
        Shape::Heightmap { width, scale, ref heights } => {
            let columns = (0..heights.len()).map(|i| heights[i % width * width + i / width] as f32);
            let extent = Vector::splat(width as f32 - 1.0).with_y(1.0) * scale as f32;
            SharedShape::heightfield(Array2::new(width, width, columns.collect()), extent)
        }
        Shape::HalfSpace => SharedShape::halfspace(Vector::Y),
        Shape::Compound { radius, ref points } => {
            let ball = |at| (Pose::from_translation(at), SharedShape::ball(radius as f32));
            SharedShape::compound(vectors(points).into_iter().map(ball).collect())
        }
    }
}

pub fn hits(scene: &Scene) -> Vec<Hit> {
    let mut arena = Arena::default();
    arena.fighter.equip("blade", form(scene.socket), &scene.chain_at(0.0)[1..]);
    let bodies: Vec<_> = scene.colliders.iter().map(|it| arena.add(it.actor())).collect();
    scene.pose(&arena, 0.0);
    arena.fighter.open(&arena.attack);
    for tick in (1..=scene.ticks).map(f64::from) {
        scene.pose(&arena, tick);
        for (&body, collider) in bodies.iter().zip(&scene.colliders) {
            arena.place(body, collider.pose_at(tick));
        }
        arena.tick();
    }
    arena.close();
    let rounded = |value: f64, scale: f64| (value * scale).round() / scale;
    let triple = |vector: Vec3| vector.to_array().map(|x| rounded(x, 1e5));
    let noted = |hit: &melee_rapier::Hit| Hit {
        name: hit.name.clone(),
        shape_index: hit.contact.shape_index,
        time: rounded(hit.time, 1e7),
        point: triple(hit.contact.point),
        normal: triple(hit.contact.normal),
        speed: rounded(hit.contact.blade_velocity.length(), 10.0),
    };
    arena.hits().into_iter().map(noted).collect()
}
