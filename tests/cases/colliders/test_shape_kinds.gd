extends "res://kit/test_case.gd"
## Every Shape3D. The fist flies from the origin along -Z, or straight down onto ground.

const AHEAD = Vector3(0, 0, -3)
const NEAR_FACE = Vector3(0, 0, -2.5)


func test_sphere():
	await _check_near_face(Shapes.sphere(0.5))


func test_box():
	await _check_near_face(Shapes.box(Vector3(3, 2, 1)))


func test_capsule():
	await _check_near_face(Shapes.capsule(0.5, 3))


func test_cylinder():
	await _check_near_face(Shapes.cylinder(0.5, 3))


func test_convex_hull():
	await _check_near_face(Shapes.hull(Vector3(3, 2, 1)))


func test_triangle_mesh():
	await _check_near_face(Shapes.crate(Vector3(3, 2, 1)))


func test_the_height_of_a_capsule_includes_its_caps():
	var fighter = build.boxer()
	build.scenery("Log", AHEAD, Shapes.capsule(0.2, 1)).rotation_degrees.x = 90
	await thrust(fighter)
	check_contact(fighter, NEAR_FACE, Vector3.BACK)


func test_the_end_of_a_cylinder_is_flat():
	var fighter = build.boxer()
	build.scenery("Drum", AHEAD + Vector3.UP * 0.3, Shapes.cylinder(0.4, 1)).rotation_degrees.x = 90
	await thrust(fighter)
	check_contact(fighter, NEAR_FACE, Vector3.BACK)


# Jolt rounds the corners of a box by its margin, times its scale.
func test_the_corner_of_a_scaled_box_is_sharp():
	var fighter = build.boxer()
	fighter.blade.radius = 0.002
	var block = build.dummy("Block", Vector3(2.5, 2.5, -4.5), Shapes.box(Vector3.ONE))
	block.scale = Vector3.ONE * 5
	await thrust(fighter, Vector3(-0.005, -0.005, -1.9), Vector3(-0.005, -0.005, -2.005))
	check_hits(fighter, [], "5 mm outside")
	await thrust(fighter, Vector3(0.002, 0.002, -1.9), Vector3(0.002, 0.002, -2.002))
	check_hits(fighter, ["Block"], "2 mm inside")


func test_a_heightmap_is_split_along_the_engines_diagonal():
	var fighter = build.boxer(Vector3(0, 2, 0))
	fighter.blade.radius = 0.001
	var ground = Shapes.heightmap(5, 0)
	ground.map_data = _with_height(ground, 3, 1, 0.6)
	build.scenery("Hill", Vector3.ZERO, ground)
	for spot in [Vector2(0.6, -0.7), Vector2(1.3, -0.4), Vector2(0.7, -1.6), Vector2(1.2, -1.5)]:
		await _check_drop_matches_ray(fighter, spot)


func test_a_hole_in_a_heightmap_is_empty():
	var fighter = build.boxer(Vector3(0, 2, 0))
	var ground = Shapes.heightmap(7, 0)
	ground.map_data = _with_height(ground, 3, 1, NAN)
	build.scenery("Ground", Vector3.ZERO, ground)
	await thrust(fighter, Vector3(0.2, 0, -1.8), Vector3(0.2, -2.5, -1.8))
	check_hits(fighter, [], "through the hole")
	await thrust(fighter, Vector3(0.3, 0, -0.5), Vector3(0.3, -2.5, -0.5))
	check_contact(fighter, Vector3(0.3, 0, -0.5), Vector3.UP)


# Jolt and Godot Physics disagree on the sign of the plane's distance.
func test_a_world_boundary_is_where_the_engine_collides_with_it():
	var fighter = build.boxer(Vector3(0, 2, 0))
	var boundary = WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 0.5)
	build.scenery("Ground", Vector3.ZERO, boundary)
	await _check_drop_matches_ray(fighter, Vector2(0, -1))


func test_a_separation_ray_is_never_hit():
	var fighter = build.fighter()
	var ray = SeparationRayShape3D.new()
	ray.length = 6
	build.dummy("Stilts", bearing(-20) + Vector3.UP * 5, ray).rotation_degrees.x = 90
	build.dummy("Foe", bearing(30))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_a_separation_ray_does_not_hide_the_rest_of_its_body():
	var fighter = build.boxer()
	var walker = build.dummy("Walker", AHEAD, SeparationRayShape3D.new())
	Shapes.attach(walker, Shapes.sphere(0.5))
	await thrust(fighter)
	check_contact(fighter, NEAR_FACE, Vector3.BACK)


func _check_near_face(shape):
	var fighter = build.boxer()
	build.scenery("Prop", AHEAD, shape)
	await thrust(fighter)
	if check_contact(fighter, NEAR_FACE, Vector3.BACK):
		check_equal(fighter.events.hits[0].kind, MeleeHit.KIND_SCENERY, "kind")


func _check_drop_matches_ray(fighter, spot):
	var from = Vector3(spot.x, 0, spot.y)
	var to = from + Vector3.DOWN * 3
	fighter.events.clear()
	await thrust(fighter, from, to)
	var ray = PhysicsRayQueryParameters3D.create(fighter.to_global(from), fighter.to_global(to))
	var ground = get_world_3d().direct_space_state.intersect_ray(ray)
	# Jolt stores heights in few bits, so its rays are a little off.
	if check_equal(fighter.events.hits.size(), 1, "hits at %s" % spot):
		check_near(fighter.events.hits[0].position, ground.position, 0.01, "position")
		check_near(fighter.events.hits[0].normal, ground.normal, NORMAL_TOLERANCE, "normal")


func _with_height(ground, x, z, height):
	var heights = ground.map_data
	heights[z * ground.map_width + x] = height
	return heights
