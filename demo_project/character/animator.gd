class_name Animator
extends AnimationTree
## Plays one [Move] at a time, or else walks. It runs on every machine.

signal move_started(move: Move)

@export var moves: Array[Move] = []
## Below 1, attacks are drawn back slowly, which gives a player time to answer.
@export var windup_pace := 1.0

## Null while walking.
var move: Move
## Seconds into the move's clip. It stands still in a hit-stop.
var time := 0.0


func _ready() -> void:
	mixer_applied.connect(_on_mixer_applied)


## Null if there is no such move.
func find(id: StringName) -> Move:
	for known in moves:
		if known.id == id:
			return known
	return null


## Cancels the move that is playing, and with it any window that is open. Null walks.
func play(next: Move) -> void:
	move = next
	time = 0.0
	set(&"parameters/moves/transition_request", String(move.id) if move else "walk")
	_set_speed()
	if move:
		move_started.emit(move)


## From 0, standing, to 1, running.
func set_stride(stride: float) -> void:
	set(&"parameters/walk/blend_position", stride)


func is_playing(id: StringName) -> bool:
	return move != null and move.id == id


func is_free() -> bool:
	return move == null or time >= move.free_time


func is_winding_up() -> bool:
	return move != null and time < move.windup


func is_reeling() -> bool:
	return not is_free() and move.is_reaction


func dash_speed() -> float:
	if move == null or time < move.dash_start or time >= move.dash_end:
		return 0.0
	return move.dash_speed


func _on_mixer_applied() -> void:
	if move == null:
		return
	time = get("parameters/%s/current_position" % move.id)
	if time >= move.end_time:
		play(null)
	else:
		_set_speed()


func _set_speed() -> void:
	var speed := move.speed if move else 1.0
	set(&"parameters/speed/scale", speed * windup_pace if is_winding_up() else speed)
