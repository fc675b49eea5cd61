extends "res://cases/diagnostics/support/watched_case.gd"
## What a trace saves. Those that call _save() made the files in rust/rapier/tests/recordings/.

const FOLDER = "user://recordings"


func test_nothing_is_recorded_by_default():
	var fighter = boxer()
	await thrust(fighter)
	check_equal(fighter.trace.get_recording(), "", "the recording")
	expect_fault(["save_recording", "recorded_swings"])
	check_equal(fighter.trace.save_recording("user://none.json"), ERR_DOES_NOT_EXIST)
	check(not FileAccess.file_exists("user://none.json"), "no file is written")


func test_only_the_latest_swings_are_kept_until_they_are_cleared():
	var fighter = boxer({"recorded_swings": 2})
	for window_name in ["Jab", "Hook", "Aufwärtshaken"]:
		await thrust_with(fighter, fighter.add_window({"name": window_name}).open)
	remove_child(fighter)
	check_equal(_swings(fighter).map(func(it): return it.name), ["Hook", "Aufwärtshaken"])
	check_equal(printed.lines, PackedStringArray(), "the log")
	fighter.trace.clear_recording()
	check_equal(fighter.trace.get_recording(), "", "the recording")
	fighter.free()


func test_a_path_that_cannot_be_written_and_a_count_out_of_range():
	expect_fault(["`recorded_swings` is 1000"])
	var fighter = boxer({"recorded_swings": 1000})
	await thrust(fighter)
	expect_fault(["could not write", "no/such"])
	check(fighter.trace.save_recording("user://no/such/folder.json") != OK, "it fails")


func test_a_handler_can_save_a_swing_that_is_open():
	var fighter = boxer({"recorded_swings": 1})
	var texts = []
	build.dummy("Foe", ahead(1)).on_damage = func(): texts.append(fighter.trace.get_recording())
	await thrust(fighter)
	check_equal(JSON.parse_string(texts[0]).swings.size(), 1, "swings")


func test_a_swing_that_is_never_closed_is_cut_off():
	var fighter = build.fighter()
	fighter.trace.recorded_swings = 1
	fighter.trace.start_tracing()
	await turn(fighter, 0, 120 * 1500, 1500)
	var size = fighter.trace.get_recording().length()
	await turn(fighter, 0, 1200, 10)
	check_equal(fighter.trace.get_recording().length(), size, "its size")
	check(size < 12_000_000 and _swings(fighter)[0].cut_off, "it is cut off")


func test_meshes_keep_only_nearby_triangles():
	var fighter = boxer({"recorded_swings": 2, "stop_on_scenery": true})
	build.scenery("Floor", Vector3.DOWN * 0.9, Shapes.sheet(100, PlaneMesh.FACE_Y, 100))
	build.scenery("Hill", Vector3(0, -1, -3), Shapes.heightmap(65, 0.3))
	build.scenery("Crate", Vector3(1, 0, -1), Shapes.crate(Vector3.ONE * 0.5))
	await thrust(fighter, ahead(0.5), Vector3(0, -1.2, -1))
	await thrust(fighter, ahead(0.5), Vector3(1, 0, -1))
	var swings = _save(fighter, "meshes")
	check_equal(_verdicts(swings[0]), ["Hill hit_scenery", "Floor shielded"])
	check_equal(_verdicts(swings[1]), ["Crate blocked"])
	for shape in swings[0].shapes:
		check(shape.mesh.triangles.size() < 30, "%d triangles" % shape.mesh.triangles.size())


func test_the_rules_and_a_target_that_is_freed():
	var fighter = boxer(
		{"recorded_swings": 1, "max_targets_per_swing": 1, "sense_groups": ["parry"]}
	)
	fighter.trace.team_filter = MeleeTrace.TEAM_ENEMIES_ONLY
	fighter.trace.trace_filter = filter({"collision_mask": 1})
	mark(fighter, {"team": 1})
	mark(build.dummy("Ally", ahead(0.8)), {"team": 1})
	build.dummy("Masked", ahead(1.1), Shapes.hull(Vector3.ONE * 0.2)).collision_layer = 2
	mark(build.dummy("Dodger", ahead(1.4)), {"state_tags": ["state.intangible"]})
	build.area("Guard", ahead(1.7), Shapes.cylinder(0.1, 1)).add_to_group("parry")
	var foe = build.dummy("Foe", ahead(2), Shapes.capsule(0.1, 1))
	build.dummy("Next", ahead(2.3))
	wall(2.6)
	build.dummy("Hidden", ahead(3))
	fighter.trace.melee_hit_response.connect(func(_hit, _result): foe.free())
	await thrust(fighter)
	var expected = ["Ally team", "Masked outside_mask", "Dodger dropped", "Guard sensed", "Foe hit"]
	expected += ["Next target_limit", "Wall hit_scenery", "Hidden shielded"]
	check_equal(_verdicts(_save(fighter, "rules")[0]), expected)


func test_an_animated_swing_at_a_moving_target():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.45, 0.55)
	configure(fighter.trace, {"recorded_swings": 1, "hit_reset_interval": 0.03})
	var foe = build.dummy("Runner", bearing(0), Shapes.box(Vector3(0.4, 1, 0.2)))
	var run = func(time):
		foe.position.z = -2 + time * 2
		foe.rotation.y = time * 6
		fighter.position.x = (time - 0.5) * 0.5
	build.driver(run)
	fighter.attack()
	await seconds(0.7)
	var points = []
	for step in _save(fighter, "moving")[0].steps:
		for contact in step.contacts.filter(func(it): return it.verdict == "hit"):
			points.append(Vector3(contact.point[0], contact.point[1], contact.point[2]))
	if check(points.size() > 1, "it hits again") and check_hits(fighter, points.map(_runner)):
		for index in points.size():
			check_near(points[index], fighter.events.hits[index].position, 1e-6, "a point")


func test_what_scripts_do_in_mid_swing():
	var fighter = boxer({"recorded_swings": 3, "skip_record_tags": ["result.parried"]})
	var first = build.dummy("First", ahead(1))
	defender("Parrier", ahead(2), {"result_tags": ["result.parried"]})
	var last = build.dummy("Last", ahead(3))
	for deed in [last.free, fighter.trace.stop_tracing, fighter.weapon.free]:
		first.on_damage = deed
		await thrust(fighter)
	var expected = [
		["First hit", "Parrier hit", "Parrier unspent", "Last gone"],
		["First hit", "Parrier swing_ended"],
		["First hit", "Parrier socket_gone"],
	]
	check_equal(_save(fighter, "scripts").map(_verdicts), expected)


func test_strikes():
	var fighter = boxer({"recorded_swings": 3})
	build.dummy("Foe", ahead(2))
	build.dummy("Beside", bearing(30, 1.5))
	await ticks(2)
	fighter.trace.strike_line(ahead(0.5), ahead(4))
	fighter.trace.strike_box(ahead(0.5), ahead(4), Vector3(2, 0.2, 0.2))
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	var both = ["Beside hit", "Foe hit"]
	check_equal(_save(fighter, "strikes").map(_verdicts), [["Foe hit"], both, both])


func _runner(_point):
	return "Runner"


func _swings(fighter):
	return JSON.parse_string(fighter.trace.get_recording()).swings


## Saves the trace's recording, and returns the swings in that file.
func _save(fighter, scene):
	var engine = str(ProjectSettings.get_setting("physics/3d/physics_engine"))
	var threaded = ProjectSettings.get_setting("physics/3d/run_on_separate_thread")
	var prefix = (
		("jolt" if "Jolt" in engine else "godot_physics") + ("_threaded" if threaded else "")
	)
	var path = FOLDER.path_join("%s_%s.json" % [prefix, scene])
	DirAccess.make_dir_recursive_absolute(FOLDER)
	check_equal(fighter.trace.save_recording(path), OK, "saving")
	var file = JSON.parse_string(FileAccess.get_file_as_string(path))
	check_equal([file.format, int(file.version)], ["melee_trace_recording", 1], "the header")
	check(engine in file.made_by, file.made_by)
	return file.swings


func _verdicts(recorded):
	var verdicts = []
	for step in recorded.steps:
		for contact in step.contacts:
			verdicts.append(
				"%s %s" % [recorded.colliders[contact.collider].get_file(), contact.verdict]
			)
	return verdicts
