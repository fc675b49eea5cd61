use melee_core::math::{Affine, Vec3};
use melee_core::motion::Form;
use melee_core::trace::{Contact, Filter};
use melee_rapier::{Actor, Arena, bearing, body_id};
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::shape::{HeightField, HeightFieldCellStatus};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::{ColliderBuilder, Ray, RigidBodyBuilder, SharedShape};

use crate::{assert_near, row, slash};

/// Where a point that drops through the level position `at` first meets `shape`.
fn probe(shape: &SharedShape, at: Vec3) -> Option<Contact> {
    let mut arena = Arena::default();
    let height = |y| Affine::from_translation(at.with_y(y));
    let point = arena.fighter.equip("point", Form::Sphere { radius: 0.0 }, &[height(5.0)]);
    arena.add(Actor::target("Shape").shaped(shape.clone()));
    arena.fighter.open(&arena.attack);
    point.pose_link(0, height(-5.0));
    arena.close();
    arena.hits().first().map(|hit| hit.contact)
}

fn pair() -> SharedShape {
    SharedShape::compound(vec![
        (Pose::from_translation(Vector::NEG_X * 0.4), SharedShape::ball(0.3)),
        (Pose::new(Vector::X * 0.4, Vector::Z), SharedShape::cuboid(0.2, 0.1, 0.5)),
    ])
}

#[test]
fn each_shape_is_hit_where_rapier_casts_a_ray_onto_it() {
    let heights = (0..12_u8).map(|i| f32::from(i * 7 % 5) * 0.2).collect();
    let field = HeightField::new(Array2::new(3, 4, heights), Vector::new(1.5, 0.5, 1.2));
    let mut holed = field.clone();
    holed.set_cell_status(0, 1, HeightFieldCellStatus::CELL_REMOVED);
    holed.set_cell_status(1, 0, HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
    let corners = [Vector::X, Vector::Z, Vector::new(-1.0, 0.5, -1.0), Vector::NEG_Y];
    let shapes = [
        SharedShape::ball(0.6),
        SharedShape::capsule(Vector::new(0.5, 0.4, 0.1), Vector::new(-0.2, 0.0, -0.3), 0.3),
        SharedShape::cuboid(0.6, 0.2, 0.3),
        SharedShape::cylinder(0.2, 0.6),
        SharedShape::convex_hull(&corners).unwrap(),
        SharedShape::trimesh(corners.to_vec(), vec![[0, 1, 2], [0, 1, 3]]).unwrap(),
        SharedShape::new(field),
        SharedShape::new(holed),
        SharedShape::halfspace(Vector::new(0.6, 0.8, 0.0)),
        pair(),
    ];
    for shape in &shapes {
        let mut hits = 0;
        for spot in (0..49).map(|i| Vec3::new(f64::from(i % 7), 0.0, f64::from(i / 7))) {
            let at = (spot * 0.23 - Vec3::new(0.71, 0.0, 0.68)).with_y(5.0);
            let ray = Ray::new(at.as_vec3(), Vector::NEG_Y);
            let (cast, contact) = (shape.cast_local_ray(&ray, 10.0, true), probe(shape, at));
            assert_eq!(contact.is_some(), cast.is_some(), "{:?} at {at}", shape.shape_type());
            if let Some((contact, distance)) = contact.zip(cast) {
                assert_near(contact.point, ray.point_at(distance).as_dvec3());
                hits += 1;
            }
        }
        assert!(hits > 5);
    }
}

#[test]
fn a_compound_says_which_child_was_hit() {
    let indices = [-0.4, 0.4].map(|x| probe(&pair(), Vec3::X * x).unwrap().shape_index);
    assert_eq!(indices, [0, 1]);
}

#[test]
fn a_target_that_walks_through_a_still_blade_is_hit() {
    let mut arena = Arena::with_sword();
    let walker = arena.add(Actor::target("Walker").at(Vec3::new(-1.1, 0.0, -1.0)));
    arena.open(0.0);
    for x in [-0.8, -0.5, -0.2, 0.1, 0.4] {
        arena.place(walker, Affine::from_translation(Vec3::new(x, 0.0, -1.0)));
        arena.tick();
    }
    let contact = arena.hits()[0].contact;
    assert_near(contact.point, Vec3::new(-0.05, 0.0, -1.0));
    assert!((contact.when - (3.0 + 1.0 / 6.0)).abs() < 1e-3, "{}", contact.when);
}

#[test]
fn a_simulated_body_is_swept_too() {
    let mut arena = Arena::with_sword();
    let thrown = RigidBodyBuilder::dynamic()
        .translation(Vector::new(0.0, 1.0, -1.0))
        .linvel(Vector::NEG_Y * 18.0);
    let (_, collider) = arena.world.physics.insert(thrown, ColliderBuilder::ball(0.01));
    arena.cast.insert(body_id(collider), Actor::loose("Pebble").role);
    arena.open(0.0);
    for _ in 0..6 {
        arena.world.physics.step();
        arena.tick();
    }
    assert_eq!(arena.struck(), ["Pebble"]);
    assert_near(arena.hits()[0].contact.point, Vec3::new(0.0, 0.05, -1.0));
}

#[test]
fn a_collider_is_read_again_when_its_shape_changes() {
    let mut arena = Arena::with_sword();
    arena.add(Actor::target("Giant").at(bearing(0.0, 2.0)));
    slash(&mut arena);
    assert!(arena.hits().is_empty());
    let (_, collider) = arena.world.physics.all_colliders_mut().next().unwrap();
    collider.shape_mut().as_ball_mut().unwrap().radius = 0.6;
    slash(&mut arena);
    assert_eq!(arena.struck(), ["Giant"]);
}

#[test]
fn a_removed_collider_leaves_no_record_for_the_next() {
    let mut arena = Arena::with_sword();
    let first = arena.add(Actor::target("First").at(bearing(0.0, 1.0)));
    arena.open(0.0);
    arena.tick();
    arena.remove(first);
    arena.add(Actor::target("Second").at(bearing(0.0, 1.0)));
    arena.tick();
    assert_eq!(arena.struck(), ["First", "Second"]);
}

#[test]
fn a_socket_reaches_only_its_own_layers() {
    let mut arena = row([Actor::target("A"), Actor { layers: 2, ..Actor::target("B") }]);
    arena.fighter.weapon(0).filter.update(|filter| Filter { mask: 2, ..filter });
    slash(&mut arena);
    assert_eq!(arena.struck(), ["B"]);
}
