extends "measurement.gd"
## Making a character and adding it, to the end of its first tick. The baseline is an unarmed one.

const Model := preload("model.gd")

## The tick of the spawn, and the next, which runs whatever the first put off.
const TICKS := 2

var _model: PackedScene


func run() -> void:
	_model = Model.pack(_attack, _setup)
	if _options.soak_seconds > 0.0:
		await _soak(_options.methods[0], _play_round.bind(_options.methods[0], Timings.new()))
		return
	await _compare(
		_setup.scene, _options.methods, _play_round, "us per character", _setup.characters
	)


func _play_round(method: String, timings: Timings) -> void:
	var stage := Stage.new(_attack, _setup, _model)
	add_child(stage)
	await get_tree().physics_frame
	timings.rounds.append(await _time_ticks(TICKS, _spawn.bind(stage, method)))
	stage.free()


func _spawn(tick: int, stage: Stage, method: String) -> void:
	if tick == 0:
		for _index in _setup.characters:
			stage.arms.add(stage.add_character(), method)
