extends "res://kit/test_case.gd"
## Everything that can own a shape.

const AHEAD = Vector3(0, 0, -3)
const NEAR_FACE = Vector3(0, 0, -2.5)

var _server_objects = []


func _exit_tree():
	for rid in _server_objects:
		PhysicsServer3D.free_rid(rid)


func test_static_animatable_rigid_and_character_bodies():
	var fighter = build.fighter()
	var barrel = RigidBody3D.new()
	barrel.gravity_scale = 0
	build.scenery("Post", bearing(-45))
	build.body(AnimatableBody3D.new(), "Lift", bearing(-15))
	build.body(barrel, "Barrel", bearing(15))
	build.dummy("Foe", bearing(45))
	await swing(fighter)
	check_hits(fighter, ["Post", "Lift", "Barrel", "Foe"])


func test_a_compound_body_is_hit_once_on_the_shape_met_first():
	var fighter = build.boxer()
	var ball = Shapes.sphere(0.1)
	var totem = build.dummy("Totem", Vector3(0, 0, -3.5), ball)
	Shapes.attach(totem, ball, Vector3(0, 0, 2.5)).disabled = true
	Shapes.attach(totem, ball, Vector3(0, 0, 1.5))
	Shapes.attach(totem, ball, Vector3(0, 0, 0.5))
	await thrust(fighter)
	if check_contact(fighter, Vector3(0, 0, -1.9), Vector3.BACK):
		check_equal(fighter.events.hits[0].shape_index, 2, "shape_index")


func test_a_collision_polygon_keeps_its_notch():
	var fighter = build.boxer()
	var arch = build.add(StaticBody3D.new(), "Arch", AHEAD)
	var outline = CollisionPolygon3D.new()
	outline.polygon = PackedVector2Array(
		[Vector2(-2, -1), Vector2(0, 0.5), Vector2(2, -1), Vector2(0, 2)]
	)
	arch.add_child(outline)
	await thrust(fighter)
	check_hits(fighter, [], "through the notch")
	for x in [-0.7, 0.7]:
		fighter.events.clear()
		await thrust(fighter, Vector3(x, 0.5, -0.5), Vector3(x, 0.5, -4))
		check_contact(fighter, NEAR_FACE + Vector3(x, 0.5, 0), Vector3.BACK)


func test_a_hurtbox_is_hit_even_if_it_is_not_monitorable():
	var fighter = build.boxer()
	var foe = build.dummy_with_hurtbox("Foe", AHEAD, Shapes.sphere(0.5))
	foe.get_node("Hurtbox").monitorable = false
	await thrust(fighter)
	if check_contact(fighter, NEAR_FACE, Vector3.BACK):
		check_equal(fighter.events.hits[0].collider, foe.get_node("Hurtbox"), "collider")
		check_equal(foe.damage_taken, [10.0])


func test_a_collider_that_does_not_process_is_not_hit():
	var fighter = build.fighter()
	build.dummy_with_hurtbox("Pooled", bearing(-30)).process_mode = PROCESS_MODE_DISABLED
	build.dummy("Foe", bearing(30))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_csg_is_hit_where_it_is_solid():
	var fighter = build.boxer()
	var wall = CSGBox3D.new()
	wall.size = Vector3(4, 2, 1)
	wall.use_collision = true
	var doorway = build.under(wall).add(CSGBox3D.new(), "Doorway")
	doorway.size = Vector3(1, 1, 2)
	doorway.operation = CSGShape3D.OPERATION_SUBTRACTION
	build.add(wall, "Wall", AHEAD)
	await thrust(fighter)
	check_hits(fighter, [], "through the doorway")
	await thrust(fighter, Vector3(1, 0, -0.5), Vector3(1, 0, -4))
	if check_contact(fighter, NEAR_FACE + Vector3.RIGHT, Vector3.BACK):
		check_equal(fighter.events.hits[0].collider, wall, "collider")


func test_a_grid_map_is_hit_at_the_cell():
	var fighter = build.boxer()
	var grid = build.grid_map("Dungeon", [Vector3i(2, 0, -2), Vector3i(0, 0, -3)])
	await thrust(fighter)
	if check_contact(fighter, NEAR_FACE, Vector3.BACK):
		check_equal(fighter.events.hits[0].collider, grid, "collider")


func test_a_ragdoll_is_hit_once_and_names_the_bone():
	var fighter = build.fighter()
	var foe = build.ragdoll("Foe", {"head": bearing(30), "arm": bearing(-30)})
	await swing(fighter)
	if check_hits(fighter, ["Foe"]):
		check_equal(fighter.events.hits[0].bone, "arm", "bone")
		check_equal(fighter.events.hits[0].collider, foe.find_child("arm", true, false))


func test_a_limp_ragdoll_is_hit_where_it_fell():
	var fighter = build.fighter()
	var foe = build.ragdoll("Foe", {"head": bearing(0) + Vector3.UP})
	build.scenery("Table", bearing(0) + Vector3.DOWN * 0.6, Shapes.box(Vector3.ONE))
	await swing(fighter)
	check_hits(fighter, [], "standing")
	foe.get_node("Skeleton/Simulator").physical_bones_start_simulation()
	await seconds(1)
	await swing(fighter)
	check_hits(fighter, ["Foe"], "fallen")


func test_the_bones_of_an_inactive_ragdoll_are_not_hit():
	var fighter = build.fighter()
	build.ragdoll("Asleep", {"head": bearing(-30)}).get_node("Skeleton/Simulator").active = false
	build.dummy("Foe", bearing(30))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_a_hurtbox_on_a_bone_names_the_bone():
	var fighter = build.fighter()
	build.dummy_with_bone("Foe", bearing(0))
	await swing(fighter)
	if check_hits(fighter, ["Foe"]):
		check_equal(fighter.events.hits[0].bone, "head", "bone")


func test_a_body_with_no_node_is_scenery():
	var fighter = build.boxer()
	var body = _add_server_body(_server_sphere(0.5), AHEAD)
	await thrust(fighter)
	if check_contact(fighter, NEAR_FACE, Vector3.BACK):
		var hit = fighter.events.hits[0]
		check(hit.collider == null and hit.target == null, "it has no collider and no target")
		check_equal(hit.collider_rid, body, "collider_rid")
		check_equal(hit.kind, MeleeHit.KIND_SCENERY, "kind")


func test_a_mesh_with_no_node_is_read_again_after_a_change():
	var fighter = build.boxer()
	var mesh = PhysicsServer3D.concave_polygon_shape_create()
	_server_objects.append(mesh)
	_set_crate_depth(mesh, 1)
	_add_server_body(mesh, AHEAD)
	await thrust(fighter)
	check_contact(fighter, NEAR_FACE, Vector3.BACK, "before")
	fighter.events.clear()
	_set_crate_depth(mesh, 2)
	await thrust(fighter)
	check_contact(fighter, Vector3(0, 0, -2), Vector3.BACK, "after")


# Nothing in a query's result says body or area, and the wrong getter logs an error.
func test_an_area_with_no_node_is_passed_through():
	var fighter = build.boxer()
	var area = PhysicsServer3D.area_create()
	_server_objects.append(area)
	PhysicsServer3D.area_add_shape(area, _server_sphere(0.3))
	PhysicsServer3D.area_set_transform(area, Transform3D(Basis(), Vector3(0, 0, -1.5)))
	PhysicsServer3D.area_set_space(area, get_world_3d().space)
	build.dummy("Foe", AHEAD)
	await thrust(fighter)
	check_hits(fighter, ["Foe"])


func test_a_soft_body_is_never_hit():
	if ProjectSettings.get_setting("physics/3d/run_on_separate_thread"):
		skip("with threaded physics, the engine can deadlock on adding a soft body")
		return
	var fighter = build.boxer()
	var cloth = PlaneMesh.new()
	cloth.orientation = PlaneMesh.FACE_Z
	cloth.subdivide_width = 4
	cloth.subdivide_depth = 4
	var curtain = SoftBody3D.new()
	curtain.mesh = cloth
	build.add(curtain, "Curtain", Vector3(0, 0, -1.5))
	var query = PhysicsShapeQueryParameters3D.new()
	query.shape = Shapes.sphere(3)
	build.dummy("Foe", AHEAD)
	await thrust(fighter)
	check_hits(fighter, ["Foe"])
	var found = get_world_3d().direct_space_state.intersect_shape(query, 256)
	check(found.any(func(result): return result.collider == curtain), "queries return the curtain")


func _server_sphere(radius):
	var shape = PhysicsServer3D.sphere_shape_create()
	PhysicsServer3D.shape_set_data(shape, radius)
	_server_objects.append(shape)
	return shape


func _set_crate_depth(mesh, depth):
	var faces = Shapes.crate(Vector3(1, 1, depth)).get_faces()
	PhysicsServer3D.shape_set_data(mesh, {"faces": faces, "backface_collision": false})


func _add_server_body(shape, at):
	var body = PhysicsServer3D.body_create()
	_server_objects.push_front(body)
	PhysicsServer3D.body_set_mode(body, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_add_shape(body, shape)
	PhysicsServer3D.body_set_state(
		body, PhysicsServer3D.BODY_STATE_TRANSFORM, Transform3D(Basis(), at)
	)
	PhysicsServer3D.body_set_space(body, get_world_3d().space)
	return body
