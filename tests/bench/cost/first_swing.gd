extends "measurement.gd"
## The worst tick of a process's first swing, and then of its first swing on the large mesh.
##
## Each round is a process of its own, so that nothing is cached. Its baseline is the same ticks,
## played just before with no detection. `arming_tick` is the extra in the ticks before the clip.

const PREFIX := "TICKS "
const GROUNDS: Dictionary[String, Setup.Ground] = {
	"first_swing_clip": Setup.Ground.BOX,
	"first_swing_mesh": Setup.Ground.MESH,
}
const ARMING_TICKS := 3


func run() -> void:
	if _options.is_child:
		await _swing_in_this_process(_options.methods[0])
		return
	var timings: Dictionary[String, Timings] = {}
	for _round in _setup.rounds:
		for method in _options.methods:
			var report := _swing_in_new_process(method)
			if report.is_empty():
				return
			for key: String in report:
				var of_key: Timings = timings.get_or_add(method + key, Timings.new())
				of_key.rounds.append(PackedInt64Array(report[key].times))
				of_key.hits = report[key].hits
	for scene in GROUNDS:
		for method in _options.methods:
			var figures := _worst(timings[method + scene], timings[method + scene + Arms.NONE])
			_print_row(scene, method, "ms extra in the worst tick", figures)


func _swing_in_new_process(method: String) -> Dictionary:
	var arguments: Array[String] = ["--headless", "--fixed-fps", str(Attack.TICKS_PER_SECOND)]
	if OS.has_feature("editor"):
		arguments.append_array(["--path", ProjectSettings.globalize_path("res://")])
		arguments.append(get_parent().scene_file_path)
	arguments.append_array(["--", "child", "scenes=" + _setup.scene, "methods=" + method])
	arguments.append("rig=" + _options.rig)
	var output: Array[String] = []
	OS.execute(OS.get_executable_path(), arguments, output, true)
	var text := "".join(output)
	for line in text.split("\n"):
		if line.begins_with(PREFIX):
			return JSON.parse_string(line.trim_prefix(PREFIX))
	fault = "the process for %s's first swing failed:\n%s" % [method, text]
	return {}


func _swing_in_this_process(method: String) -> void:
	var report := {}
	for scene in GROUNDS:
		_setup.ground = GROUNDS[scene]
		var stage := Stage.new(_attack, _setup)
		add_child(stage)
		stage.populate()
		await _time_ticks(stage.cycle_ticks, stage.step)
		report[scene + Arms.NONE] = await _swing(stage, Arms.NONE)
		report[scene] = await _swing(stage, method)
		stage.free()
	print(PREFIX, JSON.stringify(report))


## A second cycle, after a pause, catches the tick in which work from another thread is taken up.
func _swing(stage: Stage, method: String) -> Dictionary:
	var arm := func(tick: int) -> void:
		if tick == 0:
			stage.arms.add(stage.characters[0], method)
	var times := await _time_ticks(ARMING_TICKS, arm)
	times += await _time_ticks(stage.cycle_ticks, stage.step)
	var hits := stage.take_hit_count()
	if method == Arms.OURS and _setup.ground == Setup.Ground.MESH:
		OS.delay_msec(BACKGROUND_MILLISECONDS)
	times += await _time_ticks(stage.cycle_ticks, stage.step)
	return {times = times, hits = hits}


static func _worst(timings: Timings, baseline: Timings) -> Dictionary:
	var extras := timings.fastest()
	var unarmed := baseline.fastest()
	for tick in extras.size():
		extras[tick] -= unarmed[tick]
	var worst := extras.find(Array(extras.slice(ARMING_TICKS)).max(), ARMING_TICKS)
	return {
		cost = extras[worst] / 1000.0,
		baseline = unarmed[worst] / 1000.0,
		hits = timings.hits,
		rounds = timings.rounds.size(),
		worst_tick = worst - ARMING_TICKS,
		arming_tick = Array(extras.slice(0, ARMING_TICKS)).max() / 1000.0,
	}
