extends "res://kit/test_case.gd"
## A scaled collider is hit where the editor draws it, whatever the physics engine makes of it.

const AHEAD = Vector3(0, 0, -3)
const JOLT_SCALE_ERROR = ["Failed to correctly scale"]


func test_uniform_scale_of_the_body_and_of_the_shape_multiply():
	var shapes = [
		Shapes.sphere(0.25),
		Shapes.box(Vector3.ONE * 0.5),
		Shapes.capsule(0.25, 1),
		Shapes.cylinder(0.25, 1),
		Shapes.hull(Vector3.ONE * 0.5),
		Shapes.crate(Vector3.ONE * 0.5),
	]
	for shape in shapes:
		var plot = build.plot()
		var fighter = plot.boxer()
		var prop = plot.scenery("Prop", AHEAD, shape)
		prop.scale = Vector3.ONE * 2
		prop.get_node("Shape").scale = Vector3.ONE * 1.5
		await thrust(fighter)
		var face = fighter.to_global(Vector3(0, 0, -2.25))
		check_contact(fighter, face, Vector3.BACK, shape.get_class())


func test_one_mesh_can_be_used_at_two_scales():
	var fighter = build.boxer()
	var crate = Shapes.crate(Vector3.ONE * 0.2)
	build.dummy("Small", Vector3(0.3, 0, -1), crate)
	build.dummy("Large", Vector3(0.3, 0, -3), crate).scale = Vector3.ONE * 4
	await thrust(fighter)
	check_hits(fighter, ["Large"])


func test_a_stretched_box_hull_or_mesh():
	for shape in [Shapes.box(Vector3.ONE), Shapes.hull(Vector3.ONE), Shapes.crate(Vector3.ONE)]:
		await _check_extents(shape, Vector3(4, 1, 2), Vector3(2, 0.5, 1))


func test_a_stretched_sphere_is_an_ellipsoid():
	tolerate_message(JOLT_SCALE_ERROR)
	await _check_extents(Shapes.sphere(0.5), Vector3(4, 1, 2), Vector3(2, 0.5, 1))


func test_a_stretched_capsule_has_stretched_caps():
	tolerate_message(JOLT_SCALE_ERROR)
	await _check_extents(Shapes.capsule(0.5, 2), Vector3(1, 2, 1), Vector3(0.5, 2, 0.5))


func test_a_stretched_cylinder_is_elliptic():
	tolerate_message(JOLT_SCALE_ERROR)
	await _check_extents(Shapes.cylinder(0.5, 1), Vector3(4, 1, 2), Vector3(2, 0.5, 1))


func test_a_turned_box_in_a_stretched_body_is_sheared():
	tolerate_message(JOLT_SCALE_ERROR)
	var fighter = build.boxer()
	fighter.blade.radius = 0.001
	var prop = build.scenery("Prop", AHEAD, Shapes.box(Vector3.ONE))
	prop.get_node("Shape").rotation_degrees.z = 45
	prop.scale = Vector3(4, 1, 2)
	await thrust(fighter, Vector3(0, 0.75, -0.5), Vector3(0, 0.75, -4))
	check_hits(fighter, [], "over its ridge, at 0.71 m")
	await thrust(fighter, Vector3(2.5, 0, -0.5), Vector3(2.5, 0, -4))
	check_contact(fighter, Vector3(2.5, 0, -2), Vector3.BACK, "near its edge, at 2.83 m")


func test_a_stretched_heightmap():
	var fighter = build.boxer(Vector3(0, 3, 0))
	build.scenery("Ground", Vector3.ZERO, Shapes.heightmap(4, 0.5)).scale = Vector3(3, 2, 3)
	await thrust(fighter, Vector3(0.3, 0, -3), Vector3(0.3, -4, -3))
	check_contact(fighter, Vector3(0.3, 1, -3), Vector3.UP)


func test_a_mirrored_body():
	for shape in [Shapes.box(Vector3.ONE), Shapes.hull(Vector3.ONE), Shapes.crate(Vector3.ONE)]:
		var plot = build.plot()
		var fighter = plot.boxer()
		var prop = plot.scenery("Prop", AHEAD + Vector3.RIGHT, shape)
		prop.get_node("Shape").position.x = 1
		prop.scale = Vector3(-1, 1, 1)
		await thrust(fighter)
		var face = fighter.to_global(Vector3(0, 0, -2.5))
		check_contact(fighter, face, Vector3.BACK, shape.get_class())


# Jolt keeps a rigid body's scale, and Godot Physics resets it, on the node too.
func test_a_rigid_body_has_the_scale_that_its_node_shows():
	var fighter = build.boxer()
	var barrel = RigidBody3D.new()
	barrel.gravity_scale = 0
	barrel.scale = Vector3.ONE * 2
	build.body(barrel, "Barrel", AHEAD, Shapes.sphere(0.3))
	await ticks(3)
	await thrust(fighter)
	check_contact(fighter, AHEAD + Vector3.BACK * 0.3 * barrel.scale.z, Vector3.BACK)


func test_a_collider_squashed_flat_does_not_spoil_the_swing():
	tolerate_message(["An invalid transform was passed"])
	tolerate_message(["det == 0"])
	var fighter = build.fighter()
	build.dummy("Flat", bearing(-30) + Vector3.UP * 0.3).scale = Vector3(1, 0, 1)
	build.dummy("Foe", bearing(30))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


## Strikes the shape along each axis, from outside it to its middle.
func _check_extents(shape, stretch, half_extents):
	for axis in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		var plot = build.plot()
		var fighter = plot.boxer(axis * 3.5)
		plot.scenery("Prop", Vector3.ZERO, shape).scale = stretch
		await thrust(fighter, axis * -0.5, axis * -3.5)
		var face = plot.parent.to_global(axis * half_extents)
		check_contact(fighter, face, axis, "%s along %s" % [shape.get_class(), axis])
