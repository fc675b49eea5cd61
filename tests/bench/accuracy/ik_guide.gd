extends SkeletonModifier3D
## Keeps an IK target at an offset from the animated hand, as a game does to steer a blow.
## A target that stood still would make the solver flip the limb in a spin.

## In limb lengths, in the skeleton's frame.
const PULL := Vector3(0.25, 0.4, 0.25)

## The shoulder, the elbow and the wrist.
var limb := PackedInt32Array()
var target := Node3D.new()
var pole := Node3D.new()


func _init() -> void:
	add_child(target)
	add_child(pole)


func _process_modification_with_delta(_delta: float) -> void:
	var shoulder := get_skeleton().get_bone_global_pose(limb[0]).origin
	var elbow := get_skeleton().get_bone_global_pose(limb[1]).origin
	var wrist := get_skeleton().get_bone_global_pose(limb[2]).origin
	var length := shoulder.distance_to(elbow) + elbow.distance_to(wrist)
	target.position = wrist + PULL * length
	var bend := elbow - Geometry3D.get_closest_point_to_segment_uncapped(elbow, shoulder, wrist)
	pole.position = elbow + bend.normalized() * length * 2.0
