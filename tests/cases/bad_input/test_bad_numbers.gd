extends "res://cases/bad_input/support/fault_case.gd"
## NaN, infinite and negative numbers in properties.

const NOT_FINITE = [NAN, INF, -INF]
const BAD_VECTORS = [Vector3(NAN, 1, 1), Vector3(1, INF, 1)]


func test_the_numbers_of_a_trace():
	for property in ["base_damage", "hit_reset_interval", "sub_step_distance"]:
		_spoil(_on_trace, property, BAD_NUMBERS)
	_spoil(_on_trace, "teleport_speed", [NAN, -2])
	_spoil(_on_trace, "max_targets_per_swing", [-2])
	_spoil(_on_trace, "max_sub_steps", [-2, 0])
	await attack_twice()


func test_the_numbers_of_a_socket():
	_spoil(_on_socket.bind(MeleeSocket.SHAPE_TWO_POINT), "radius", BAD_NUMBERS)
	_spoil(_on_socket.bind(MeleeSocket.SHAPE_TWO_POINT), "end_offset", BAD_VECTORS)
	_spoil(_on_socket.bind(MeleeSocket.SHAPE_CAPSULE), "capsule_half_height", BAD_NUMBERS)
	_spoil(_on_socket.bind(MeleeSocket.SHAPE_BOX), "size", BAD_VECTORS + [Vector3(1, -1, 1)])
	await attack_twice()


func test_the_times_of_a_window():
	for property in ["start_time", "end_time"]:
		_spoil(_on_window, property, BAD_NUMBERS)
	await attack_twice()


func test_the_numbers_of_a_config():
	_spoil(arm, "damage", BAD_NUMBERS)
	_spoil(arm, "multi_hit_interval", [NAN, INF])
	_spoil(arm, "additional_vital_damage", NOT_FINITE.map(func(amount): return {"stance": amount}))
	await attack_twice()


func test_an_authored_direction_that_points_nowhere():
	var author = func(fighter, properties):
		arm(fighter, properties.merged({"use_authored_hit_direction": true}))
	_spoil(author, "authored_hit_direction_local", BAD_VECTORS + [Vector3.ZERO])
	await attack_twice()


func test_the_forces_of_an_impulse():
	for property in ["hit_bone_force", "hit_overall_force", "hit_rotational_force"]:
		_spoil(_on_effect.bind({"kind": HitEffect.KIND_IMPULSE}), property, NOT_FINITE)
	await attack_twice()


func test_the_duration_of_a_status():
	var status = {"kind": HitEffect.KIND_STATUS, "status_tags": ["state.stunned"]}
	_spoil(_on_effect.bind(status), "status_duration", BAD_NUMBERS)
	await attack_twice()


func test_the_duration_of_a_hit_stop_leaves_no_one_frozen():
	var stop = {"kind": HitEffect.KIND_HIT_STOP, "affected_sides": HitEffect.SIDE_ATTACKER}
	var fighters = _spoil(_on_effect.bind(stop), "hit_stop_duration", BAD_NUMBERS)
	await attack_twice()
	for fighter in fighters:
		check_hits(fighter, ["Foe", "Foe"])


func test_the_lifetime_of_a_cue():
	var on_cue = func(fighter, properties):
		var cue = configure(named_after(fighter, MeleeCue.new()), properties)
		configure(cue, {"tag": "impact", "scene": _empty_scene()})
		var library = configure(named_after(fighter, MeleeCueLibrary.new()), {"cues": [cue]})
		_on_effect(
			fighter, {"cue_tag": "impact", "cue_library": library}, {"kind": HitEffect.KIND_CUE}
		)
	_spoil(on_cue, "lifetime", BAD_NUMBERS)
	await attack_twice()


func test_a_bad_number_set_before_entering_the_tree_is_blamed_on_the_nodes_path():
	var fighter = culprit()
	var socket = Fighter.new_blade("Spike")
	socket.radius = -1
	fighter.weapon.add_child(socket)
	expect_blame(fighter, ["Weapon/Spike", "radius"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"], "its sound blade")


func test_a_socket_whose_transform_is_not_finite():
	tolerate_message(["is_finite"])
	var fighter = culprit()
	fighter.weapon.position = Vector3(NAN, 0, 0)
	expect_blame(fighter, ["Blade"])
	await attack_twice()
	check_hits(fighter, [])


func test_a_number_that_is_mended_works_again():
	var fighter = boxer({"base_damage": NAN})
	expect_blame(fighter, ["base_damage"])
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	fighter.trace.base_damage = 4
	foe.damage_taken.clear()
	await thrust(fighter)
	check_equal(foe.damage_taken, [4.0])


func test_a_tiny_interval_does_not_hang_the_tick():
	tolerate_message(["MeleeTrace:", "hit_reset_interval"])
	var fighter = boxer({"hit_reset_interval": 1e-12})
	build.dummy("Foe", HELD)
	await hold(fighter)
	check(fighter.events.hits.size() > 1, "it keeps hitting")


## Makes a culprit for each value, and returns them. `apply` takes it and {property: value}.
func _spoil(apply, property, values):
	var fighters = []
	for value in values:
		fighters.append(culprit())
		apply.call(fighters[-1], {property: value})
		expect_blame(fighters[-1], [property])
	return fighters


func _on_trace(fighter, properties):
	configure(fighter.trace, properties)


func _on_window(fighter, properties):
	configure(window_of(fighter), properties)


func _on_socket(fighter, properties, shape):
	fighter.blade.shape = shape
	configure(fighter.blade, properties)


func _on_effect(fighter, properties, usual):
	var effect = configure(named_after(fighter, HitEffect.new()), usual.merged(properties))
	arm(fighter, {"hit_effects": [effect]})


func _empty_scene():
	var root = Node3D.new()
	var scene = Builder.pack(root)
	root.free()
	return scene
