extends SkeletonModifier3D
## Sways a bone, as a player who is tracking a target does.

const YAW_RADIANS := 0.5
const YAW_HERTZ := 0.7
const PITCH_RADIANS := 0.3
const PITCH_HERTZ := 1.1

var bone := -1
var time := 0.0


func _process_modification_with_delta(_delta: float) -> void:
	var pitch := PITCH_RADIANS * sin(TAU * PITCH_HERTZ * time)
	var yaw := YAW_RADIANS * cos(TAU * YAW_HERTZ * time)
	var pose := get_skeleton().get_bone_global_pose(bone)
	pose.basis = Basis.from_euler(Vector3(pitch, yaw, 0.0)) * pose.basis
	get_skeleton().set_bone_global_pose(bone, pose)
