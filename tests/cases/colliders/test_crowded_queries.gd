extends "res://kit/test_case.gd"
## A query silently drops results past its limit, and not the farthest first.

const DEBRIS_LAYER = 2


# Jolt returns one result for each triangle.
func test_a_fine_mesh_floor_crowds_out_no_one():
	var fighter = build.fighter()
	build.scenery("Floor", Vector3(0, -0.2, -1), Shapes.sheet(3, PlaneMesh.FACE_Y, 50))
	await _check_body_and_area_are_hit(fighter)


func test_a_fine_heightmap_crowds_out_no_one():
	var fighter = build.fighter()
	var ground = build.scenery("Ground", Vector3(0, -0.2, -1), Shapes.heightmap(64, 0))
	ground.scale = Vector3.ONE * 0.05
	await _check_body_and_area_are_hit(fighter)


func test_a_body_of_many_shapes_crowds_out_no_one():
	var fighter = build.fighter()
	_add_rubble(300, 1)
	await _check_body_and_area_are_hit(fighter)


func test_the_one_shape_in_reach_is_found_among_hundreds_of_its_body():
	var fighter = build.fighter()
	var rubble = _add_rubble(150, 1)
	Shapes.attach(rubble, Shapes.sphere(0.02), bearing(0, 1.4))
	for index in 150:
		Shapes.attach(rubble, Shapes.sphere(0.02), bearing(index - 75) + Vector3.UP * 0.2)
	await swing(fighter, -60, 60, 1)
	if check_hits(fighter, ["Rubble"]):
		check_equal(fighter.events.hits[0].shape_index, 150, "shape_index")


func test_every_one_of_a_crowd_is_hit():
	var fighter = build.fighter()
	var names = []
	for index in 100:
		names.append("Foe%d" % index)
		build.dummy(names[-1], bearing(index - 50), Shapes.sphere(0.005))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, names)


# Godot Physics stops at 2048 shapes, and counts them before it applies the mask.
func test_thousands_of_masked_out_shapes_crowd_out_no_one():
	var fighter = build.fighter()
	fighter.trace.trace_filter = MeleeTraceFilter.new()
	fighter.trace.trace_filter.collision_mask = 1
	var names = []
	for index in 8:
		_add_rubble(400, DEBRIS_LAYER, 0.3 + index * 0.05)
		names.append("Post%d" % index)
		build.scenery(names[-1], bearing(index * 12 - 42, 1.3), Shapes.sphere(0.02))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, names)


func _check_body_and_area_are_hit(fighter):
	build.dummy("Body", bearing(-30))
	build.dummy_with_hurtbox("Area", bearing(30))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["Body", "Area"])


## One body of pebbles, strewn under the swing and out of its reach.
func _add_rubble(count, layer, depth = 0.2):
	var rubble = StaticBody3D.new()
	rubble.collision_layer = layer
	var pebble = Shapes.sphere(0.02)
	for index in count:
		var spot = bearing(lerpf(-70, 70, float(index) / count), 0.5 + index % 10 * 0.1)
		var holder = rubble.create_shape_owner(rubble)
		rubble.shape_owner_set_transform(holder, Transform3D(Basis(), spot + Vector3.DOWN * depth))
		rubble.shape_owner_add_shape(holder, pebble)
	return build.add(rubble, "Rubble")
