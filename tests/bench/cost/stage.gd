extends Node3D
## Characters who attack in turn, in a cycle that repeats exactly. Detection is put on and taken off
## the same characters, so that a method and its baseline differ in nothing else.

const Arms := preload("arms.gd")
const Attack := preload("attack.gd")
const Character := preload("character.gd")
const Ground := preload("ground.gd")
const Method := preload("../methods/method.gd")
const Model := preload("model.gd")
const Setup := preload("setup.gd")

const PAIR_SPACING := 5.0
const BRAWL_SPACING := 0.9
const RESTING_CYCLE_TICKS := 8
const SWAY := Vector3(0.15, 0.0, 0.0)
## Spreads phases evenly, and keeps neighbours out of step.
const GOLDEN_RATIO := 0.618034

var characters: Array[Character] = []
var cycle_ticks := 0
## Arm the characters in order, from the first.
var arms: Arms

var _attack: Attack
var _setup: Setup
var _model: PackedScene
var _ground: Ground
var _homes := PackedVector3Array()
## For each tick of the cycle, the characters whose clip starts then.
var _starters: Array[PackedInt32Array] = []


## Give it a model to share that model's clips with another stage.
func _init(attack: Attack, setup: Setup, model: PackedScene = null) -> void:
	_attack = attack
	_setup = setup
	_model = model if model else Model.pack(attack, setup)
	arms = Arms.new(attack, setup)
	_ground = Ground.new(setup.ground)
	add_child(_ground)
	cycle_ticks = RESTING_CYCLE_TICKS if setup.resting else attack.cycle_ticks
	_starters.resize(cycle_ticks)


func add_character() -> Character:
	var index := characters.size()
	var character := Character.new(_model, _setup, index % 2)
	character.transform = _brawl_place(index) if _setup.dense else _pair_place(index)
	character.position = _ground.surface_at(character.position.x, character.position.z)
	add_child(character)
	characters.append(character)
	_homes.append(character.position)
	if not _setup.resting:
		_starters[floori(fmod(index * GOLDEN_RATIO, 1.0) * cycle_ticks)].append(index)
	return character


func populate() -> void:
	while characters.size() < _setup.characters:
		add_character()


## Replaces every character's detection.
func arm(method: String) -> void:
	arms.remove_all()
	for character in characters:
		arms.add(character, method)


## Call as each tick starts. Calling the alternatives from a timetable costs less than method keys.
func step(tick: int) -> void:
	for index in _starters[tick]:
		characters[index].attack()
	for index in _starters[(tick + Attack.REST_TICKS) % cycle_ticks]:
		characters[index].rest()
	if _setup.moving:
		var sway := SWAY * sin(TAU * tick / cycle_ticks)
		for index in characters.size():
			characters[index].position = _homes[index] + sway
	var alternatives: Array[Method] = arms.alternatives
	if alternatives.is_empty():
		return
	# A bone attachment shows the pose of the tick before.
	var opening := tick - _attack.open_tick - 1
	for index in _starters[posmod(opening, cycle_ticks)]:
		if index < alternatives.size():
			alternatives[index].open()
	for index in _starters[posmod(opening - Attack.WINDOW_TICKS, cycle_ticks)]:
		if index < alternatives.size():
			alternatives[index].close()


## The blows taken since the last call.
func take_hit_count() -> int:
	var hits := 0
	for character in characters:
		hits += character.hits_taken
		character.hits_taken = 0
	return hits


func _pair_place(index: int) -> Transform3D:
	var centre := _grid_cell(index >> 1, ceili(_setup.characters / 2.0)) * PAIR_SPACING
	var turn := Basis(Vector3.UP, (index >> 1) + PI * (index % 2))
	return Transform3D(turn, centre - turn * _attack.foe_offset / 2.0)


func _brawl_place(index: int) -> Transform3D:
	var place := _grid_cell(index, _setup.characters) * BRAWL_SPACING
	return Transform3D(Basis(Vector3.UP, index), place)


static func _grid_cell(index: int, count: int) -> Vector3:
	var side := ceili(sqrt(count))
	@warning_ignore("integer_division")
	return Vector3(index % side, 0.0, index / side) - Vector3(1.0, 0.0, 1.0) * (side - 1) / 2.0
