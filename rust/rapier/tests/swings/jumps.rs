use melee_core::math::{Affine, Vec3};
use melee_rapier::{Actor, Arena, bearing};

/// What an open blade hits as `act` takes it across a target at `at`, in one tick.
fn hits(at: Vec3, act: impl FnOnce(&mut Arena)) -> usize {
    let mut arena = Arena::with_sword();
    arena.add(Actor::target("A").at(at));
    arena.open(0.0);
    arena.tick();
    act(&mut arena);
    arena.tick();
    arena.hits().len()
}

fn carried(pose: Affine) -> impl FnOnce(&mut Arena) {
    move |arena| arena.fighter.figure.pose.set(pose)
}

#[test]
fn a_wielder_faster_than_its_teleport_speed_is_not_swept() {
    let dash = |speed: f64| carried(Affine::from_translation(Vec3::X * speed / 60.0));
    assert_eq!(hits(Vec3::new(0.8, 0.0, -1.0), dash(99.0)), 1);
    assert_eq!(hits(Vec3::new(0.8, 0.0, -1.0), dash(101.0)), 0);
}

#[test]
fn a_wielder_that_turns_over_a_quarter_in_a_tick_is_not_swept() {
    let turn = |degrees: f64| carried(Affine::from_rotation_y(degrees.to_radians()));
    assert_eq!(hits(bearing(45.0, 1.0), turn(90.0)), 1);
    assert_eq!(hits(bearing(45.0, 1.0), turn(91.0)), 0);
}

#[test]
fn a_broken_path_hits_only_where_it_lands() {
    let leap = |arena: &mut Arena| {
        arena.fighter.tracer.break_path();
        arena.fighter.weapon(0).aim(60.0);
    };
    assert_eq!(hits(bearing(30.0, 1.0), leap), 0);
    assert_eq!(hits(bearing(60.0, 1.0), leap), 1);
}

#[test]
fn sweeping_goes_on_after_a_jump() {
    let leap_and_return = |arena: &mut Arena| {
        arena.fighter.tracer.break_path();
        arena.turn(0.0, 60.0, 1);
        arena.fighter.weapon(0).aim(0.0);
    };
    assert_eq!(hits(bearing(30.0, 1.0), leap_and_return), 1);
}

#[test]
fn a_target_that_teleports_across_the_blade_is_not_hit() {
    let cross_to = |x| {
        move |arena: &mut Arena| {
            let target = *arena.cast.keys().next().unwrap();
            arena.place(target, Affine::from_translation(Vec3::new(x, 0.0, -1.0)));
        }
    };
    assert_eq!(hits(Vec3::new(-1.6, 0.0, -1.0), cross_to(0.2)), 0);
    assert_eq!(hits(Vec3::new(-0.2, 0.0, -1.0), cross_to(0.2)), 1);
}
