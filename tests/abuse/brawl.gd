extends "res://kit/test_case.gd"
## One seeded brawl: random acts on a crowd, from ticks, frames, handlers, hooks and effects.
## The judge watches it throughout. When it is over nothing may be left open, and every fighter
## who is still whole must be able to hit.

const Acts := preload("acts/acts.gd")
const Armoury := preload("armoury.gd")
const Dice := preload("dice.gd")
const Judge := preload("judge.gd")
const Stage := preload("stage.gd")

## They are stopped in this order, so that every node is back in the tree for the others.
const FAMILIES: Array[GDScript] = [
	preload("acts/nodes.gd"),
	preload("acts/attacks.gd"),
	preload("acts/clocks.gd"),
	preload("acts/edits.gd"),
]
## What the engine says of the acts themselves, with or without the addon.
const ENGINE_MESSAGES: PackedStringArray = [
	"while a signal is being emitted",
	"couldn't resolve track",
	"Collisions between two concave shapes are not supported",
	# Godot Physics, of a body that changes world, and of one that touches another at time scale 0.
	'Condition "p_elem->_root" is true',
	"The axis Vector3 (nan, nan, nan) must be normalized",
]
## Acts may nest, as when one strikes and the hit's handler acts.
const DEEPEST := 3
const FAR_AWAY := Vector3(50, 0, 0)

var judge := Judge.new(self)
var act_count := 0
var nested_act_count := 0
## Prints each act before it is done, to find the one that crashes.
var narrates := false

var _dice := Dice.new()
var _stage: Stage
var _families: Array[Acts] = []
var _deck: Array[Callable] = []
var _acting := false
var _depth := 0


func fight(number: int, tick_count: int) -> void:
	await _prepare(number)
	var drivers: Array[Node] = [
		build.driver(_act.unbind(1), true), build.driver(_act.unbind(1), false)
	]
	for driver: Node in drivers:
		driver.process_mode = Node.PROCESS_MODE_ALWAYS
	_acting = true
	for _tick: int in tick_count:
		_stage.fill_ranks()
		_act()
		await ticks()
	_acting = false
	await _finish()


func _prepare(number: int) -> void:
	_dice.seed = number
	# The acts make set-up mistakes of every kind, and the addon is right to say so.
	tolerate_message(["MeleeTrace: "])
	for message: String in ENGINE_MESSAGES:
		tolerate_message([message])
	_stage = Stage.new(get_tree(), _dice, Armoury.new(_dice, judge, _act_within))
	for family: GDScript in FAMILIES:
		_families.append(family.new(_stage))
		var weights := _families[-1].weights()
		for act: Callable in weights:
			for _copy: int in weights[act]:
				_deck.append(act)
	_stage.change_scene()
	await settle()


func _finish() -> void:
	await _calm_down()
	judge.check_all_is_over(_stage)
	await _check_survivors_can_hit()
	_stage.clear()
	await settle()


func _act() -> void:
	if not _acting or _depth >= DEEPEST or not _stage.is_set():
		return
	var act: Callable = _dice.pick(_deck)
	if narrates:
		print("%d: %s%s" % [Engine.get_physics_frames(), "  ".repeat(_depth), act.get_method()])
	act_count += 1
	_depth += 1
	act.call()
	_depth -= 1


## Game code that the addon has called. `running` is the object whose method that is, if any, and
## half of the acts fall on the nodes `involved`.
func _act_within(running: Object, involved: Array) -> void:
	if not _acting or _dice.chance(0.4):
		return
	var before := act_count
	var outer := _stage.involved
	_stage.involved = involved
	_stage.running.append(running)
	_act()
	_stage.running.pop_back()
	_stage.involved = outer
	nested_act_count += signi(act_count - before)


## Ends only what a script began by hand. Whatever a clip began must end with the clip.
func _calm_down() -> void:
	await settle()
	for family: Acts in _families:
		family.stop()
	_stage.fill_ranks()
	await settle()
	for window: Node in _stage.all("MeleeTraceWindow") + _stage.all("MeleeTagWindow"):
		if window.name.begins_with("ByHand"):
			window.close()
	judge.stop_swings_with_no_window()
	await seconds(2.5)


func _check_survivors_can_hit() -> void:
	var marks: Array[Dummy] = []
	var survivors := _stage.whole_fighters()
	for fighter: Node3D in survivors:
		var place := FAR_AWAY * (marks.size() + 1)
		_stage.armoury.restore(fighter)
		fighter.global_transform = Transform3D(Basis(), place)
		marks.append(build.under(fighter.get_viewport()).dummy("Mark", place + bearing(0.0)))
	await settle()
	var events: Array[Recorder] = []
	for fighter: Node3D in survivors:
		events.append(Recorder.new(fighter.get_node("Trace")))
		Armoury.attack_from_the_start(fighter)
	await seconds(1.3)
	for index: int in marks.size():
		var what := "last blows of %s" % _describe(survivors[index], events[index])
		check_equal(marks[index].damage_taken.size(), 1, what)
		marks[index].free()


## A run may not repeat, so a missed blow must explain itself.
func _describe(fighter: Node3D, events: Recorder) -> String:
	var tree: AnimationTree = fighter.get_node_or_null("AnimationTree")
	var player: AnimationPlayer = fighter.get_node(Armoury.PLAYER)
	var mixer: AnimationMixer = tree if tree != null else player
	var trace: MeleeTrace = fighter.get_node("Trace")
	var facts := {
		"mixer": tree.tree_root if tree != null else mixer,
		"mode": mixer.callback_mode_process,
		"processing": [mixer.is_processing_internal(), mixer.is_physics_processing_internal()],
		"player": [player.assigned_animation, player.is_playing(), player.speed_scale],
		"position": player.current_animation_position if player.assigned_animation else -1.0,
		"listened to": mixer.mixer_applied.has_connections(),
		"windows": trace.get_children(),
		"sockets": trace.get_registered_socket_ids(),
		"signals": events.story,
		"interrupted": events.interruptions(),
	}
	return "%s %s" % [fighter.name, facts]
