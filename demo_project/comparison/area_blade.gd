extends Area3D
## The usual way: an area on the blade, switched on in each tick that falls within the strike.

@export var player: AnimationPlayer
## The other lane's, whose windows give the same strike times.
@export var trace: MeleeTrace

@onready var _shape: CollisionShape3D = $Shape
@onready var _outline: MeshInstance3D = $Outline


# Its priority puts this after the AnimationPlayer, so the area is never a tick behind the clip.
func _physics_process(_delta: float) -> void:
	_shape.disabled = not trace.get_children().any(_is_within)
	if not _shape.disabled:
		_leave_outline.call_deferred()


func _is_within(window: MeleeTraceWindow) -> bool:
	if player.current_animation != window.animation:
		return false
	var time := player.current_animation_position
	return time >= window.start_time and time <= window.end_time


## Marks the one place where the area is tested in this tick.
func _leave_outline() -> void:
	var outline: MeshInstance3D = _outline.duplicate()
	outline.top_level = true
	outline.transform = _outline.global_transform
	outline.show()
	add_child(outline)
	var wait := outline.create_tween().tween_interval(trace.debug_draw_duration)
	wait.finished.connect(outline.queue_free)


func _on_body_entered(ball: Ball) -> void:
	ball.take_damage(1.0)
