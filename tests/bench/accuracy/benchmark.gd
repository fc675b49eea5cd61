extends Node
## Measures how many true contacts each method finds. Add it to the tree, then await measure().

const Lane := preload("lane.gd")
const Options := preload("options.gd")
const Presets := preload("presets.gd")
const Rig := preload("rig.gd")
const Score := preload("score.gd")
const Span := preload("span.gd")
const Strike := preload("strike.gd")
const Truth := preload("truth.gd")

## Lanes stand on a cubic grid round the origin, where floats are finest.
const LANE_SPACING := 32.0
## Jolt holds 10,240 bodies unless the project says otherwise.
const MAX_BODIES_AT_ONCE := 8000
## For the last pose to be swept, and an area's signal to arrive.
const SETTLING_TICKS := 3
## Frames are uneven for a while after the tick rate changes.
const WARM_UP_SECONDS := 0.5

## Why measure() returned no rows, or too few.
var fault := ""
## One line for each of the addon's errors.
var details := PackedStringArray()

var _options: Options
var _rig: Rig


## Returns a row for each method, mixer, mode and layer. Takes the command line's arguments.
func measure(arguments: PackedStringArray) -> Array[Dictionary]:
	var rows: Array[Dictionary] = []
	details.clear()
	_options = Options.new()
	_rig = Rig.new()
	fault = _options.parse(arguments)
	if fault.is_empty():
		fault = _rig.open(_options.rig)
	var strikes: Array[Strike] = []
	if fault.is_empty():
		fault = _choose_strikes(strikes)
	if not fault.is_empty():
		return rows
	var ticks_before := Engine.physics_ticks_per_second
	var jitter_fix_before := Engine.physics_jitter_fix
	fault = await _set_rates()
	if fault.is_empty():
		for layer in _options.layers:
			for mixer in _options.mixers:
				var truths: Array[Truth] = []
				for strike in strikes:
					truths.append(Truth.new(strike))
					truths[-1].find(self, _rig, _options, mixer, layer)
				for mode in _options.modes:
					rows.append_array(await _measure_one(truths, mixer, mode, layer))
	Engine.physics_ticks_per_second = ticks_before
	Engine.physics_jitter_fix = jitter_fix_before
	return rows


func _choose_strikes(strikes: Array[Strike]) -> String:
	var blade := Vector2(_options.from, _options.to)
	strikes.assign(
		Presets.strikes_for(_rig, _options.clips, _options.bone, _options.end_bone, blade)
	)
	var clips := ", ".join(_rig.clips)
	if strikes.is_empty():
		return "no clip has 'attack' in its name; set clips= to some of: %s" % clips
	for strike in strikes:
		if String(strike.clip) not in _rig.clips:
			return "there is no clip '%s'; set clips= to some of: %s" % [strike.clip, clips]
		for bone: String in [strike.bone, strike.tip_bone()]:
			if bone not in _rig.bones:
				return "there is no bone '%s'; choose from: %s" % [bone, ", ".join(_rig.bones)]
		if not Span.choose(self, _rig, strike):
			return "%s has no strike in it; leave it out with clips=" % strike.label()
	return ""


func _set_rates() -> String:
	Engine.physics_ticks_per_second = _options.ticks
	# It makes frames uneven even with --fixed-fps, and they would then miss their phases.
	Engine.physics_jitter_fix = 0.0
	await get_tree().create_timer(WARM_UP_SECONDS).timeout
	var fps := roundi(1.0 / get_process_delta_time())
	if _options.fps not in [0, fps]:
		return "frames come at %d Hz; start Godot with --fixed-fps %d" % [fps, _options.fps]
	_options.fps = fps
	return ""


func _measure_one(
	truths: Array[Truth], mixer: String, mode: String, layer: String
) -> Array[Dictionary]:
	var waiting: Array[Lane] = []
	var continuous := truths.filter(func(truth: Truth) -> bool: return not truth.path.has_jump())
	if continuous.is_empty():
		fault = "the blade jumps in every strike with layer=%s; choose other clips=" % layer
		return []
	for truth: Truth in continuous:
		for phase in _options.phases:
			waiting.append(Lane.new(truth, phase))
	var scores: Dictionary[String, Score] = {}
	var pose_error := 0.0
	var batch_size := maxi(1, floori(MAX_BODIES_AT_ONCE / (_options.targets + 2.0)))
	for first in range(0, waiting.size(), batch_size):
		var lanes := waiting.slice(first, first + batch_size)
		await _play(lanes, mixer, mode, layer)
		for lane: Lane in lanes:
			pose_error = maxf(pose_error, lane.pose_error)
			for method in lane.reports:
				scores.get_or_add(method, Score.new()).add(lane, method)
			lane.free()
	for line in scores[Lane.OURS].details:
		details.append("%s %s %s: %s" % [mixer, mode, layer, line])
	var rows: Array[Dictionary] = []
	for method in scores:
		var row := {rig = _rig.path.get_file().get_basename(), method = method}
		row.merge({fps = _options.fps, ticks = _options.ticks})
		row.merge({mixer = mixer, mode = mode, layer = layer})
		row.merge(scores[method].totals)
		row.strikes_left_out = truths.size() - continuous.size()
		row.pose_error = snappedf(pose_error, 0.00001)
		rows.append(row)
	return rows


func _play(lanes: Array[Lane], mixer: String, mode: String, layer: String) -> void:
	# A timer fires after every node's _process, so the lanes' first frame is a whole one.
	await get_tree().create_timer(0.0).timeout
	var side := ceili(pow(lanes.size(), 1.0 / 3.0))
	for index in lanes.size():
		@warning_ignore("integer_division")
		var cell := Vector3(index % side, index / side % side, index / (side * side))
		lanes[index].position = (cell - Vector3.ONE * (side - 1) / 2.0) * LANE_SPACING
		add_child(lanes[index])
		lanes[index].set_up(_rig, _options, mixer, mode, layer)
	var playing := lanes
	while not playing.is_empty():
		await get_tree().process_frame
		playing = playing.filter(func(lane: Lane) -> bool: return not lane.is_past_window())
	for _tick in SETTLING_TICKS:
		await get_tree().physics_frame
	await get_tree().process_frame
