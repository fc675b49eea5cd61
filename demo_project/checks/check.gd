extends Node
## What the demo's checks share: waiting, pressing buttons, and a verdict for the exit code.

var _failures := 0


func _ready() -> void:
	seed(1)
	await get_tree().process_frame
	await _run()
	await _fall_silent()
	print("%s: %s" % [name, "FAILED" if _failures > 0 else "passed"])
	get_tree().quit(mini(_failures, 1))


func _run() -> void:
	await get_tree().process_frame


## Godot reports a sound that is still playing at exit as a leak.
func _fall_silent() -> void:
	get_tree().paused = true
	for speaker in get_tree().root.find_children("*", "AudioStreamPlayer3D", true, false):
		(speaker as AudioStreamPlayer3D).stop()
	for _frame in 4:
		# The audio thread lets go of them in real time.
		OS.delay_msec(100)
		await get_tree().process_frame


func expect(holds: bool, what: String) -> void:
	if not holds:
		_failures += 1
		printerr("FAIL: expected that ", what)


func expect_equal(found: Variant, wanted: Variant, what: String) -> void:
	expect(found == wanted, "%s would be %s, but found %s" % [what, wanted, found])


func seconds(duration: float) -> void:
	await get_tree().create_timer(duration).timeout


## Waits for `condition`, and fails if that takes longer than `patience` seconds.
func until(condition: Callable, what: String, patience := 5.0) -> void:
	var timer := get_tree().create_timer(patience)
	while not condition.call() and timer.time_left > 0.0:
		await get_tree().process_frame
	expect(condition.call(), what)


## Taps the gamepad's binding of `action`, or the keyboard's.
func tap(action: StringName, on_gamepad := false) -> void:
	hold(action, true, on_gamepad)
	await seconds(0.04)
	hold(action, false, on_gamepad)


func hold(action: StringName, is_down: bool, on_gamepad := false) -> void:
	for binding in InputMap.action_get_events(action):
		var is_gamepad := binding is InputEventJoypadButton or binding is InputEventJoypadMotion
		if is_gamepad != on_gamepad:
			continue
		var event: InputEvent = binding.duplicate()
		event.device = 0
		if event is InputEventJoypadMotion:
			(event as InputEventJoypadMotion).axis_value *= float(is_down)
		else:
			event.set(&"pressed", is_down)
		Input.parse_input_event(event)
		return
	expect(false, "%s has a binding" % action)
