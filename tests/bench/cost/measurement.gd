@abstract
extends Node
## One way to measure a scene. run() starts, and ends, as a physics tick starts.

const Arms := preload("arms.gd")
const Attack := preload("attack.gd")
const Options := preload("options.gd")
const Setup := preload("setup.gd")
const Stage := preload("stage.gd")
const Timings := preload("timings.gd")

## Ticks run faster than real time, so work on other threads is given this long to finish.
const BACKGROUND_MILLISECONDS := 300

## Why run() printed too few rows.
var fault := ""

var _options: Options
var _attack: Attack
var _setup: Setup


func set_up(options: Options, attack: Attack, setup: Setup) -> void:
	_options = options
	_attack = attack
	_setup = setup
	if options.rounds > 0:
		setup.rounds = options.rounds


## Subclasses replace this. It is not abstract, so that callers know it for a coroutine.
func run() -> void:
	await get_tree().physics_frame


## Calls `step` with each tick's number, and returns the microseconds from each tick to the next.
func _time_ticks(count: int, step: Callable) -> PackedInt64Array:
	var times := PackedInt64Array()
	times.resize(count)
	var next_tick := get_tree().physics_frame
	for tick in count:
		var start := Time.get_ticks_usec()
		step.call(tick)
		await next_tick
		times[tick] = Time.get_ticks_usec() - start
	return times


## Prints a row for each method. `play_round` takes a method's name and its Timings, and adds one
## round to them.
func _compare(
	scene: String, methods: PackedStringArray, play_round: Callable, unit: String, units: float
) -> void:
	var order: Array[String] = [Arms.NONE]
	order.append_array(methods)
	var timings: Dictionary[String, Timings] = {}
	for method in order:
		timings[method] = Timings.new()
	for _round in _setup.rounds:
		for method in order:
			await play_round.call(method, timings[method])
		# So that no method always meets the same moment of a regular disturbance.
		order.append(order.pop_front())
	for method in methods:
		_print_row(scene, method, unit, timings[method].compare(timings[Arms.NONE], units))


## Calls `play` until the soak is over.
func _soak(method: String, play: Callable) -> void:
	print("soaking %s with %s in process %d" % [_setup.scene, method, OS.get_process_id()])
	var end := Time.get_ticks_msec() + _options.soak_seconds * 1000.0
	while Time.get_ticks_msec() < end:
		await play.call()


func _print_row(scene: String, method: String, unit: String, figures: Dictionary) -> void:
	var row := {scene = scene, method = method, unit = unit}
	for key: StringName in figures:
		row[key] = snappedf(figures[key], 0.001) if figures[key] is float else figures[key]
	print("ROW ", JSON.stringify(row, "", false))
