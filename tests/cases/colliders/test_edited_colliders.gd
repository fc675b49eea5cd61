extends "res://kit/test_case.gd"
## Shapes that change while a window is open. The blade first sweeps close by, so that whatever
## the addon remembers of them is stale, and the edit comes in the very tick of the blow.

const ASIDE = Vector3(0.5, 0, -2)
const SMALL = Vector3.ONE * 0.2
const LARGE = Vector3.ONE * 1.2

var _fighter


func _ready():
	_fighter = build.boxer()
	_fighter.hand.position.z = -0.5


func test_a_sphere_that_grows():
	var ball = Shapes.sphere(0.1)
	build.dummy("Foe", ASIDE, ball)
	await _pass_by()
	ball.radius = 0.6
	await _check_blow_hits(["Foe"])


func test_a_hull_given_new_points():
	var hull = Shapes.hull(SMALL)
	build.dummy("Foe", ASIDE, hull)
	await _pass_by()
	hull.points = Shapes.hull(LARGE).points
	await _check_blow_hits(["Foe"])


func test_a_mesh_given_new_faces():
	var crate = Shapes.crate(SMALL)
	build.scenery("Crate", ASIDE, crate)
	await _pass_by()
	crate.set_faces(Shapes.crate(LARGE).get_faces())
	await _check_blow_hits(["Crate"])


func test_a_heightmap_given_new_heights():
	var ground = Shapes.heightmap(3, -0.3)
	build.scenery("Ground", Vector3(0, 0, -2), ground)
	await _pass_by()
	ground.map_data = Shapes.heightmap(3, -0.02).map_data
	await _check_blow_hits(["Ground"])


# The resource does not emit `changed` for this.
func test_a_hull_changed_through_the_server_is_noticed_by_the_next_swing():
	var hull = Shapes.hull(SMALL)
	build.dummy("Foe", ASIDE, hull)
	await thrust(_fighter)
	check_hits(_fighter, [], "before")
	PhysicsServer3D.shape_set_data(hull.get_rid(), Shapes.hull(LARGE).points)
	await thrust(_fighter)
	check_hits(_fighter, ["Foe"], "after")


# The old shape is freed, and the new one goes to the end of the body's list.
func test_a_shape_swapped_for_another():
	var foe = build.dummy("Foe", ASIDE, Shapes.hull(SMALL))
	Shapes.attach(foe, Shapes.sphere(0.1), Vector3.UP)
	await _pass_by()
	foe.get_node("Shape").shape = Shapes.box(LARGE)
	if await _check_blow_hits(["Foe"]):
		check_equal(_fighter.events.hits[0].shape_index, 1, "shape_index")


func test_a_shape_added():
	var foe = build.dummy("Foe", ASIDE)
	await _pass_by()
	Shapes.attach(foe, Shapes.sphere(0.1), Vector3.LEFT * ASIDE.x)
	await _check_blow_hits(["Foe"])


func test_a_shape_moved_within_its_body():
	var foe = build.dummy("Foe", ASIDE)
	await _pass_by()
	foe.get_node("Shape").position.x = -ASIDE.x
	await _check_blow_hits(["Foe"], 2)


func test_a_shape_enabled():
	var holder = build.dummy("Foe", Vector3(0, 0, -2)).get_node("Shape")
	holder.disabled = true
	await _pass_by()
	holder.disabled = false
	await _check_blow_hits(["Foe"])


func test_a_shape_disabled():
	var foe = build.dummy("Foe", Vector3(0, 0, -2))
	Shapes.attach(foe, Shapes.sphere(0.1), Vector3.UP * 0.3)
	await _stop_just_short()
	foe.get_node("Shape").disabled = true
	await _check_blow_hits([])


# Its index now belongs to the next shape, and the last index to none.
func test_a_shape_removed_from_before_another():
	var foe = build.dummy("Foe", Vector3(0, 0, -2))
	Shapes.attach(foe, Shapes.sphere(0.1), Vector3.FORWARD)
	await _stop_just_short()
	foe.get_node("Shape").free()
	if await _check_blow_hits(["Foe"]):
		check_contact(_fighter, Vector3(0, 0, -2.9), Vector3.BACK)
		check_equal(_fighter.events.hits[0].shape_index, 0, "shape_index")


func test_a_body_scaled_up():
	var crate = build.scenery("Crate", ASIDE, Shapes.hull(SMALL))
	await _pass_by()
	crate.scale = LARGE / SMALL
	await _check_blow_hits(["Crate"], 2)


func test_a_body_taken_off_every_layer():
	var foe = build.dummy("Foe", Vector3(0, 0, -2))
	await _stop_just_short()
	foe.collision_layer = 0
	await _check_blow_hits([])


func test_a_body_put_on_a_layer():
	var foe = build.dummy("Foe", Vector3(0, 0, -2))
	foe.collision_layer = 0
	await _pass_by()
	foe.collision_layer = 1 << 31
	await _check_blow_hits(["Foe"])


# A rebuild comes a frame later, keeps the shape's RID and sends no signal.
func test_csg_rebuilt():
	var block = CSGBox3D.new()
	block.size = SMALL
	block.use_collision = true
	build.add(block, "Block", ASIDE)
	await _pass_by()
	block.size = LARGE
	await settle()
	await _check_blow_hits(["Block"])


func test_a_grid_map_edited():
	var grid = build.grid_map("Dungeon", [Vector3i(0, 0, -2), Vector3i(1, 0, -2)])
	await _stop_just_short(1.4)
	grid.set_cell_item(Vector3i(0, 0, -2), GridMap.INVALID_CELL_ITEM)
	grid.set_cell_item(Vector3i(0, 0, -3), 0)
	await settle()
	if await _check_blow_hits(["Dungeon"]):
		check_contact(_fighter, Vector3(0, 0, -2.5), Vector3.BACK)


func _pass_by():
	await _stop_just_short(4)
	_fighter.hand.position.z = -0.5
	await ticks()
	check_hits(_fighter, [], "before the edit")


func _stop_just_short(reach = 1.84):
	await settle()
	_fighter.trace.start_tracing()
	_fighter.hand.position.z = -reach
	await ticks(2)


## A shape that moves gets a tick to arrive, or the blow would pass while it is on its way.
func _check_blow_hits(names, tick_of_blow = 1):
	await ticks(tick_of_blow - 1)
	_fighter.hand.position.z = -4
	await ticks()
	return check_hits(_fighter, names, "after the edit")
