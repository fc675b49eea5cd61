@tool
extends "res://editor/editor_case.gd"
## Warnings are read from the scene dock, so these also show that it is kept up to date.


func test_a_sound_scene_has_no_warnings() -> void:
	await desk.open()
	for type in ["MeleeTrace", "MeleeSocket", "MeleeTraceWindow"]:
		for node in desk.scene.find_children("*", type):
			check_equal(desk.warning_of(node), "", node.name)


func test_a_window_warns_of_each_fault() -> void:
	await desk.open()
	var faults := {
		'has a clip called "slosh"': {"animation": &"slosh"},
		"not after its start": {"animation": &"stab", "start_time": 0.5, "end_time": 0.2},
		"is only 0.85 s long": {"animation": &"stab", "start_time": 12.0, "end_time": 20.0},
		'no marker called "go"': {"animation": &"stab", "start_marker": &"go"},
		'asks for the socket "axe"': {"socket_ids": ["axe"]},
		"index 0 of `extra_damage_tags`": {"extra_damage_tags": [" "]},
		"while Slash was still open": {"animation": &"slash", "start_time": 0.4, "end_time": 0.6},
	}
	await _check_each(desk.find("MeleeTrace"), MeleeTraceWindow, faults)
	check_equal(desk.warning_of(desk.find("Slash")), "", "the window that opens first")


func test_a_socket_warns_of_each_fault() -> void:
	await desk.open()
	var blind := MeleeTraceFilter.new()
	blind.collision_mask = 0
	var faults := {
		"a blade of no length": {"end_offset": Vector3.ZERO},
		"`radius` has the value -1": {"radius": -1.0},
		"`collision_mask` is empty": {"trace_filter_override": blind},
		"as another socket of its trace does": {"id": &"sword"},
	}
	await _check_each(desk.find("HandL"), MeleeSocket, faults)
	var lost := desk.add(desk.find("Skeleton3D"), BoneAttachment3D.new(), "Lost")
	await _check_each(lost, MeleeSocket, {"Lost: holds a socket, but its skeleton has no": {}})


func test_a_config_and_its_effects_warn_on_the_node_that_uses_them() -> void:
	await desk.open()
	var faults := {
		"`damage` is -5": {"damage": -5.0},
		"index 0 of `hit_effects`": {"hit_effects": [null]},
		'for "stance"': {"additional_vital_damage": {"stance": "ten"}},
		"custom kind but has no script": _effect({"kind": HitEffect.KIND_CUSTOM}),
		"Untick Attacker": _effect({"kind": HitEffect.KIND_IMPULSE, "affected_sides": 3}),
		'plays the cue "boom"': _effect({"cue_tag": "boom", "cue_library": MeleeCueLibrary.new()}),
	}
	for text in faults:
		faults[text] = {"damage_config": _with(DamageConfig.new(), faults[text])}
	await _check_each(desk.find("MeleeTrace"), MeleeTraceWindow, faults)


func test_traces_targets_and_tag_windows_warn() -> void:
	await desk.open()
	await _check_each(desk.find("Far"), MeleeTrace, {"`base_damage` is -1": {"base_damage": -1.0}})
	await _check_each(desk.find("Player"), MeleeTagWindow, {'"roll"': {"animation": &"roll"}})
	await _check_each(desk.scene, MeleeTraceWindow, {"has no MeleeTrace above it": {}})
	var ghost := desk.add(desk.scene, Node3D.new(), "Ghost")
	var sight := desk.add(ghost, Area3D.new(), "Sight")
	var target := desk.add(ghost, MeleeTarget.new(), "Target")
	await check_warns(target, "none of its areas is a hurtbox")
	sight.name = "Hurtbox"
	await check_warns(target, "")


func test_a_warning_follows_changes_to_other_nodes_and_to_clips() -> void:
	await desk.open()
	var window := desk.find("Slash")
	var clip := own_clip("slash")
	window.end_marker = &"done"
	await check_warns(window, 'no marker called "done"')
	clip.add_marker(&"done", 0.5)
	await check_warns(window, "")
	desk.find("*", "MeleeSocket").free()
	await check_warns(window, "no socket registered")


func test_a_scene_of_moves_alone_is_no_fault() -> void:
	await desk.open("res://editor/scenes/moves.tscn")
	var broken := desk.add(desk.scene, MeleeTraceWindow.new(), "Broken", {"socket_ids": [""]})
	await check_warns(broken, "empty slot")
	check_equal(desk.warning_of(desk.scene), "", "the trace")
	check_equal(desk.warning_of(desk.find("Slash")), "", "the window")


## `faults` gives the properties of a node that should earn each warning.
func _check_each(parent: Node, type: Variant, faults: Dictionary) -> void:
	var nodes := {}
	for text in faults:
		nodes[text] = desk.add(parent, type.new(), "Faulty%d" % nodes.size(), faults[text])
	for text in faults:
		await check_warns(nodes[text], text)


func _effect(properties: Dictionary) -> Dictionary:
	return {"hit_effects": [_with(HitEffect.new(), properties)]}


func _with(object: Object, properties: Dictionary) -> Object:
	for property in properties:
		object.set(property, properties[property])
	return object
