extends "measurement.gd"
## The steady cost of a stage: each round arms it, warms it for a cycle, and times the next cycle.

## The row that gives what a resting character's own animation costs, posing the skeleton included.
const OWN_MIXER := "own_mixer"

var _stage: Stage


func run() -> void:
	_stage = Stage.new(_attack, _setup)
	add_child(_stage)
	_stage.populate()
	await _play_cycle()
	if _options.soak_seconds > 0.0:
		_stage.arm(_options.methods[0])
		await _soak(_options.methods[0], _play_cycle)
		return
	var unit := "us per character per tick" if _setup.resting else "us per open window per tick"
	var ticks := _stage.cycle_ticks if _setup.resting else Attack.WINDOW_TICKS
	var units := _setup.characters * ticks
	var methods := _options.methods.duplicate()
	if _setup.with_floor and ClassDB.class_exists(Arms.FLOOR_CLASS):
		methods.append(Arms.FLOOR)
	await _compare(_setup.scene, methods, _play_round, unit, units)
	if _setup.resting:
		_stage.arm(Arms.NONE)
		await _compare(_setup.scene, [OWN_MIXER], _play_mixer_round, unit, units)


func _play_round(method: String, timings: Timings) -> void:
	_stage.arm(method)
	await _play_cycle()
	if method == Arms.OURS and _setup.ground == Setup.Ground.MESH:
		OS.delay_msec(BACKGROUND_MILLISECONDS)
		await _play_cycle()
	_stage.take_hit_count()
	timings.rounds.append(await _play_cycle())
	timings.hits = _stage.take_hit_count()


func _play_mixer_round(method: String, timings: Timings) -> void:
	for character in _stage.characters:
		character.mixer.active = method == OWN_MIXER
	await get_tree().physics_frame
	timings.rounds.append(await _play_cycle())


func _play_cycle() -> PackedInt64Array:
	return await _time_ticks(_stage.cycle_ticks, _stage.step)
