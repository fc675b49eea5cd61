class_name Comparison
extends Node3D
## An Area3D and MeleeTrace make the same swings, with the same blade, at the same random targets.

signal swing_judged

const BALLS_PER_SWING := 14
## Balls lie up to this far from the blade's axis, in metres, so that some are out of reach.
const SPREAD := 0.22
## A ball within this of just touching, in metres, is too close to call and is not used.
const GRAZE := 0.01

@export var area_lane: Lane
@export var trace_lane: Lane
@export var socket: MeleeSocket
@export var windows: Array[MeleeTraceWindow] = []

var _paths: Dictionary[MeleeTraceWindow, TruePath] = {}
var _swings := 0
var _usual_tick_rate := Engine.physics_ticks_per_second

@onready var slider: HSlider = %TickRate
@onready var _rate_label: Label = %RateLabel
@onready var _pause: Timer = $Pause
@onready var _lanes: Array[Lane] = [area_lane, trace_lane]


func _ready() -> void:
	for window in windows:
		_paths[window] = TruePath.new(trace_lane.get_node(^"Fighter/Rig"), socket, window)
	slider.grab_focus()
	_on_tick_rate_changed(slider.value)


func _exit_tree() -> void:
	Engine.physics_ticks_per_second = _usual_tick_rate


func _on_tick_rate_changed(rate: float) -> void:
	Engine.physics_ticks_per_second = int(rate)
	_rate_label.text = "%d physics ticks a second" % rate
	for lane in _lanes:
		lane.reset()
	_pause.start()


func _swing() -> void:
	var window := windows[_swings % windows.size()]
	var places := _scatter(_paths[window])
	# In a game, the ticks fall anywhere in a clip.
	var from_time := randf() / Engine.physics_ticks_per_second
	_swings += 1
	for lane in _lanes:
		lane.lay_out(places)
		lane.swing(window.animation, from_time)


func _scatter(path: TruePath) -> Dictionary[Vector3, bool]:
	var places: Dictionary[Vector3, bool] = {}
	while places.size() < BALLS_PER_SWING:
		var place := path.point_nearby(SPREAD)
		var gap := path.distance_to(place) - Ball.RADIUS
		if absf(gap) > GRAZE:
			places[place] = gap < 0.0
	return places


func _on_swing_finished(_clip: StringName) -> void:
	for lane in _lanes:
		lane.judge()
	_pause.start()
	swing_judged.emit()
