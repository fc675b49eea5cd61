extends "res://cases/diagnostics/support/watched_case.gd"
## What is drawn, read back from its meshes.

const RED = Color(1.0, 0.15, 0.1)


func _exit_tree():
	super()
	for node in drawn():
		node.queue_free()


func test_nothing_is_drawn_by_default():
	var fighter = build.fighter()
	fighter.trace.debug_draw_duration = 5
	await swing(fighter)
	check_equal(drawn(), [], "meshes")
	check(not MeleeDebug.is_drawing(), "the static switch is off")
	check_equal(ProjectSettings.get_setting("melee_trace/debug/draw_swings"), false, "the setting")


func test_the_volume_is_the_one_that_was_swept():
	await swing(_drawing(build.fighter()), -60, 60, 2)
	var corners = _corners(drawn())
	var gaps = corners.map(_distance_from_sweep)
	check_near(gaps.max(), 0.05, 0.001, "the farthest corner from the blade's core")
	for degrees in range(-60, 61, 10):
		var way = bearing(degrees)
		check_near(corners.map(way.dot).max(), 1.55, 0.005, "reach at %d degrees" % degrees)
	check_near(corners.map(Vector3.UP.dot).max(), 0.05, 0.003, "top")
	check_near(corners.map(Vector3.DOWN.dot).max(), 0.05, 0.003, "bottom")


func test_a_box_is_drawn_at_its_size():
	var fighter = _drawing(boxer())
	configure(fighter.blade, {"shape": MeleeSocket.SHAPE_BOX, "size": Vector3(0.2, 0.4, 0.6)})
	await thrust(fighter)
	var bounds = _bounds(drawn())
	check_near(bounds.position, Vector3(-0.1, -0.2, -4.3), 0.001, "from")
	check_near(bounds.end, Vector3(0.1, 0.2, -0.2), 0.001, "to")


func test_the_colour_changes_at_the_instant_of_a_hit_which_is_marked():
	var fighter = _drawing(boxer())
	fighter.blade.debug_color = Color.BLUE
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_near(_bounds(_in_colour(Color.BLUE)).position.z, -1.9, 0.002, "the end of the blue")
	check_near(_bounds(_in_colour(RED)).end.z, -1.8, 0.002, "the start of the red")
	var marks = _in_colour(Color.WHITE)
	if check_equal(marks.size(), 1, "marks"):
		var line = marks[0].mesh.surface_get_arrays(1)[Mesh.ARRAY_VERTEX]
		check_near(line[0], ahead(1.9), POINT_TOLERANCE, "the point")
		check_near((line[1] - line[0]).normalized(), Vector3.BACK, NORMAL_TOLERANCE, "the normal")


func test_a_red_socket_changes_colour_too():
	var fighter = _drawing(boxer())
	fighter.blade.debug_color = Color.RED
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check(not _in_colour(Color(0.2, 1.0, 0.2)).is_empty(), "it turns green")


func test_a_blocked_swing_is_drawn_only_as_far_as_the_wall():
	var fighter = _drawing(boxer({"stop_on_scenery": true}))
	wall(2)
	await thrust(fighter)
	check_near(_bounds(drawn()).position.z, -1.95, 0.03, "its end")


func test_it_lingers_for_the_set_time_and_through_a_pause():
	var fighter = _drawing(boxer())
	fighter.trace.debug_draw_duration = 0.5
	await thrust(fighter)
	get_tree().paused = true
	await ticks(60)
	get_tree().paused = false
	await ticks(24)
	check(not drawn().is_empty(), "it is there after 0.4 s")
	await ticks(9)
	check_equal(drawn(), [], "meshes after 0.55 s")


func test_one_window_or_one_call_alone():
	var fighter = boxer({"debug_draw_duration": 5})
	await thrust_with(fighter, fighter.add_window().open)
	check_equal(drawn(), [], "meshes for a plain window")
	await thrust_with(fighter, fighter.add_window({"enable_debug_draw": true}).open)
	var count = drawn().size()
	check(count > 0, "the window is drawn")
	await thrust_with(fighter, func(): fighter.trace.start_tracing([], null, [], true))
	check_equal(drawn().size(), count * 2, "meshes after the call")


func test_the_static_switch_reaches_a_swing_that_is_open():
	await hold(boxer())
	MeleeDebug.set_drawing(true)
	await ticks(2)
	check(not drawn().is_empty(), "it is drawn")
	MeleeDebug.set_drawing(false)
	await seconds(0.2)
	check_equal(drawn(), [], "meshes once it is off")


func test_strikes():
	var fighter = _drawing(boxer())
	await ticks(2)
	fighter.trace.strike_line(Vector3.ZERO, ahead(3), null, [], 0.2)
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 2, 60)
	await ticks()
	if check_equal(drawn().size(), 2, "meshes"):
		check_near(_bounds([drawn()[0]]).position, Vector3(-0.2, -0.2, -3.2), 0.015, "the line")
		check_near(_bounds([drawn()[1]]).position, Vector3(-1, -1, -2), 0.001, "the arc")


func test_a_swing_is_drawn_in_its_own_viewport():
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	await swing(_drawing(build.under(build.add(viewport, "Viewport")).fighter()))
	check(not drawn(viewport).is_empty(), "it is drawn there")
	check_equal(drawn(), [], "meshes in the main viewport")


func test_a_duration_that_is_not_a_number():
	expect_fault(["debug_draw_duration"])
	await thrust(boxer({"draw_debug": true, "debug_draw_duration": NAN}))
	await settle()
	check_equal(drawn(), [], "meshes")


func _drawing(fighter):
	configure(fighter.trace, {"draw_debug": true, "debug_draw_duration": 5})
	return fighter


func _in_colour(color):
	var has_it = func(node):
		var own = node.mesh.surface_get_material(0).get_shader_parameter("color")
		return Color(own, 1).is_equal_approx(color)
	return drawn().filter(has_it)


func _corners(nodes):
	var corners = []
	for node in nodes:
		corners.append_array(node.global_transform * node.mesh.surface_get_arrays(0)[0])
	return corners


func _bounds(nodes):
	var corners = _corners(nodes)
	return corners.reduce(func(box, it): return box.expand(it), AABB(corners[0], Vector3.ZERO))


## From the fan that the sword's core covers between the bearings of -60 and 60 degrees.
func _distance_from_sweep(point):
	var way = bearing(clampf(rad_to_deg(atan2(-point.x, -point.z)), -60, 60))
	return point.distance_to(way * clampf(point.dot(way), 0.5, 1.5))
