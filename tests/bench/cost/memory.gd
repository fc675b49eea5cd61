extends "measurement.gd"
## Resident memory: for each further armed character, and over many swings.
##
## Freed memory is reused without showing, so run this scene in a process of its own.

const Character := preload("character.gd")
const Model := preload("model.gd")

const STATUS_FILE := "/proc/self/status"
const FURTHER_CHARACTERS := 1000
const FIRST_CHARACTERS := 100
const SWINGS := 100_000
const LEVELS := 50
const LEVELS_BETWEEN_SAMPLES := 5
## Of every ten levels, one is the large mesh.
const MESH_LEVEL := 2


func run() -> void:
	if not FileAccess.file_exists(STATUS_FILE):
		print("memory: skipped, since this system has no %s" % STATUS_FILE)
		return
	await _measure_characters()
	if Arms.OURS in _options.methods:
		await _measure_swings()


## Each method has a stage of its own, and all are kept to the end so that none reuses another's.
func _measure_characters() -> void:
	var setup := Setup.new()
	setup.characters = FIRST_CHARACTERS + FURTHER_CHARACTERS
	var model := Model.pack(_attack, setup)
	var stages: Array[Stage] = []
	for method in _options.methods:
		var stage := Stage.new(_attack, setup, model)
		stages.append(stage)
		add_child(stage)
		var unarmed := _resident_bytes()
		stage.populate()
		await _play(stage, 1)
		unarmed = _resident_bytes() - unarmed
		for character: Character in stage.characters.slice(0, FIRST_CHARACTERS):
			stage.arms.add(character, method)
		await _play(stage, 2)
		var before := _resident_bytes()
		for character: Character in stage.characters.slice(FIRST_CHARACTERS):
			stage.arms.add(character, method)
		await _play(stage, 2)
		var figures := {
			cost = float(_resident_bytes() - before) / FURTHER_CHARACTERS,
			baseline = float(unarmed) / setup.characters,
			hits = stage.take_hit_count(),
		}
		_print_row("memory_character", method, "bytes per character", figures)
		stage.process_mode = Node.PROCESS_MODE_DISABLED
	for stage in stages:
		stage.free()


## Every level has new ground, new clips and new characters. `cost` is the growth after the first
## fifth, by which time each kind of level has been seen.
func _measure_swings() -> void:
	var samples: Array[float] = []
	var hits := 0
	var cycles := ceili(float(SWINGS) / LEVELS / _setup.characters)
	for level in LEVELS:
		_setup.ground = Setup.Ground.HEIGHTMAP if level % 2 else Setup.Ground.BOX
		if level % 10 == MESH_LEVEL:
			_setup.ground = Setup.Ground.MESH
		var stage := Stage.new(_attack, _setup)
		add_child(stage)
		stage.populate()
		stage.arm(Arms.OURS)
		await _play(stage, cycles)
		hits += stage.take_hit_count()
		stage.free()
		if (level + 1) % LEVELS_BETWEEN_SAMPLES == 0:
			samples.append(snappedf(_resident_bytes() / 1e6, 0.01))
	var figures := {
		cost = samples[-1] - samples[1],
		baseline = samples[1],
		hits = hits,
		swings = LEVELS * cycles * _setup.characters,
		resident = samples,
	}
	_print_row("memory_swings", Arms.OURS, "MB of growth", figures)


func _play(stage: Stage, cycles: int) -> void:
	for _cycle in cycles:
		await _time_ticks(stage.cycle_ticks, stage.step)


static func _resident_bytes() -> int:
	# The file reports a length of 0, so it has to be read by lines.
	var status := FileAccess.open(STATUS_FILE, FileAccess.READ)
	while not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() * 1024
	return 0
