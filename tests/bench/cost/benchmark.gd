extends Node
## Measures the scenes that the command line names, prints their rows, and quits.

const Attack := preload("attack.gd")
const Measurement := preload("measurement.gd")
const Options := preload("options.gd")
const Scenes := preload("scenes.gd")


func _ready() -> void:
	# It makes frames uneven even with --fixed-fps, and rounds would then differ.
	Engine.physics_jitter_fix = 0.0
	Engine.physics_ticks_per_second = Attack.TICKS_PER_SECOND
	var fault := await _run()
	if not fault.is_empty():
		printerr("cost: ", fault)
	get_tree().quit(0 if fault.is_empty() else 1)


func _run() -> String:
	var options := Options.new()
	var attack := Attack.new()
	await get_tree().process_frame
	await get_tree().process_frame
	options.scenes = Scenes.defaults()
	var fault := options.parse(OS.get_cmdline_user_args(), Scenes.TABLE.keys())
	if not is_equal_approx(get_process_delta_time(), 1.0 / Attack.TICKS_PER_SECOND):
		fault = "start Godot with --fixed-fps %d" % Attack.TICKS_PER_SECOND
	if fault.is_empty() and options.soak_seconds > 0.0:
		fault = Scenes.check_soak(options.scenes)
	if fault.is_empty():
		fault = attack.choose(self, options.rig)
	for scene in options.scenes:
		if not fault.is_empty():
			break
		var measurement: Measurement = Scenes.measurement_for(scene).new()
		measurement.set_up(options, attack, Scenes.setup_for(scene))
		add_child(measurement)
		await get_tree().physics_frame
		await measurement.run()
		fault = measurement.fault
		measurement.free()
	return fault
