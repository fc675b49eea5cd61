class_name TruePath
extends RefCounted
## Where a blade really goes in a window, found by posing the rig 2,000 times a second.
## It is the referee, so it asks neither MeleeTrace nor the physics engine.

const SAMPLES_PER_SECOND := 2000.0

var _radius: float
var _bases := PackedVector3Array()
var _tips := PackedVector3Array()


## Positions are in the space of the rig, whose `socket` is under the bone `hand_r`.
func _init(rig: Node3D, socket: MeleeSocket, window: MeleeTraceWindow) -> void:
	var player: AnimationPlayer = rig.get_node(^"AnimationPlayer")
	var skeleton: Skeleton3D = rig.get_node(^"Skeleton3D")
	var hand := skeleton.find_bone("hand_r")
	var steps := ceili((window.end_time - window.start_time) * SAMPLES_PER_SECOND)
	_radius = socket.radius
	player.play(window.animation)
	for step in steps + 1:
		player.seek(lerpf(window.start_time, window.end_time, float(step) / steps), true)
		var blade := skeleton.get_bone_global_pose(hand) * socket.transform
		_bases.append(blade.origin)
		_tips.append(blade * socket.end_offset)
	player.stop()


## The least distance from the blade's surface to `point`, over the whole window.
func distance_to(point: Vector3) -> float:
	var least := INF
	for index in _bases.size():
		var nearest := Geometry3D.get_closest_point_to_segment(point, _bases[index], _tips[index])
		least = minf(least, nearest.distance_to(point))
	return least - _radius


## A random place within `spread` metres of the outer half of the blade, at any time in the window.
func point_nearby(spread: float) -> Vector3:
	var index := randi_range(0, _bases.size() - 1)
	var offset := Vector3(randfn(0.0, 1.0), randfn(0.0, 1.0), randfn(0.0, 1.0)).normalized()
	return _bases[index].lerp(_tips[index], randf_range(0.5, 1.0)) + offset * randf() * spread
