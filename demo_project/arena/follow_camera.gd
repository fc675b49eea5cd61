class_name FollowCamera
extends Camera3D
## Looks down on its subject from a fixed side, and shakes at blows near it.

## How quickly it catches up, in 1/s.
const EAGERNESS := 6.0
## A blow further than this from the subject does not shake it, in metres.
const SHAKE_RANGE := 3.5
const SHAKE_METRES := 0.12

## From the subject's feet to the camera.
@export var offset := Vector3(0.0, 5.6, 6.4)

var subject: Node3D

var _shake := 0.0


func _process(delta: float) -> void:
	if is_instance_valid(subject):
		var place := subject.get_global_transform_interpolated().origin + offset
		position = position.lerp(place, 1.0 - exp(-EAGERNESS * delta))
	_shake = move_toward(_shake, 0.0, 4.0 * delta)
	h_offset = randf_range(-1.0, 1.0) * _shake * SHAKE_METRES
	v_offset = randf_range(-1.0, 1.0) * _shake * SHAKE_METRES


func shake(strength: float, origin: Vector3) -> void:
	if origin.distance_to(position - offset) < SHAKE_RANGE:
		_shake = maxf(_shake, strength)
