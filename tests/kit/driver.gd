extends Node
## Calls `step(time)` in every tick or every frame, with the game time since it was added.

var step: Callable
var in_physics := true
var time := 0.0


func _process(delta: float) -> void:
	if not in_physics:
		_advance(delta)


func _physics_process(delta: float) -> void:
	if in_physics:
		_advance(delta)


func _advance(delta: float) -> void:
	time += delta
	step.call(time)
