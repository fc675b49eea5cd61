extends "res://cases/docs/support/example_case.gd"

const SAVED := "user://swings.json"


func test_debug_keys_flip_the_switches_and_save() -> void:
	var fighter := build.fighter()
	var keys: Node = example("debug_keys").new()
	keys.trace = fighter.trace
	build.add(keys, "Keys")
	for expected: bool in [true, false]:
		_press(KEY_F1)
		check_equal([MeleeDebug.is_drawing(), MeleeDebug.is_explaining()], [expected, not expected])
		_press(KEY_F2)
	await swing(fighter)
	DirAccess.remove_absolute(SAVED)
	_press(KEY_F3)
	check(FileAccess.file_exists(SAVED), "the swing is saved")


func test_wall_hint_names_the_target_and_the_wall() -> void:
	var fighter := fighter_with("wall_hint")
	var wall := build.scenery("Wall", bearing(0.0, 0.8), Shapes.box(Vector3(4, 2, 0.1)))
	var foe := build.dummy("Foe", bearing(0.0, 1.3))
	var thwarted := []
	fighter.trace.thwarted.connect(func(target, shield): thwarted.append([target, shield]))
	await swing(fighter)
	check_equal(thwarted, [[foe, wall]], "thwarted")


func _press(keycode: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = keycode
	event.pressed = true
	get_viewport().push_input(event)
