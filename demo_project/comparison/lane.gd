class_name Lane
extends Node3D
## One fighter, its targets and its score.

const BALL := preload("res://comparison/ball.tscn")

@export var score_label: Label

var touched := 0
var missed := 0
var false_hits := 0

@onready var player: AnimationPlayer = $Fighter/Rig/AnimationPlayer
@onready var _balls: Node3D = $Balls


## Each key is a place, and its value says whether the blade's true path touches a ball there.
func lay_out(places: Dictionary[Vector3, bool]) -> void:
	for ball in _balls.get_children():
		ball.free()
	for place in places:
		var ball: Ball = BALL.instantiate()
		ball.position = place
		ball.is_touched = places[place]
		_balls.add_child(ball)


func swing(clip: StringName, from_time: float) -> void:
	player.stop()
	player.play(clip)
	player.seek(from_time, true)


func judge() -> void:
	for ball: Ball in _balls.get_children():
		ball.show_verdict()
		touched += int(ball.is_touched)
		missed += int(ball.is_touched and not ball.was_hit)
		false_hits += int(ball.was_hit and not ball.is_touched)
	_show_score()


func reset() -> void:
	player.play(&"idle")
	touched = 0
	missed = 0
	false_hits = 0
	_show_score()


func _show_score() -> void:
	var percent := 100.0 * missed / maxi(touched, 1)
	var counts := [missed, touched, percent, false_hits]
	score_label.text = "Missed %d of %d (%.0f%%)\nFalse hits: %d" % counts
