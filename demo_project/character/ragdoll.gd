class_name Ragdoll
extends PhysicalBoneSimulator3D
## The body after death. Each machine lets its own fall, and clients draw theirs after the server's.

## How hard a client's hips are drawn to the server's, in 1/s.
const PULL := 8.0
## Nearer than this, in metres, they are left to rest.
const SLACK := 0.15

@export_flags_3d_physics var limp_layer := 0
@export_flags_3d_physics var limp_mask := 0

## Where the server has the hips, or zero before they fall.
var server_position := Vector3.ZERO

@onready var hips: PhysicalBone3D = $Hips


func _ready() -> void:
	set_physics_process(false)


func _physics_process(_delta: float) -> void:
	if is_multiplayer_authority():
		server_position = hips.global_position.snappedf(0.01)
	elif server_position and hips.global_position.distance_to(server_position) > SLACK:
		hips.linear_velocity = (server_position - hips.global_position) * PULL


func go_limp() -> void:
	for bone: PhysicalBone3D in get_children():
		bone.collision_layer = limp_layer
		bone.collision_mask = limp_mask
	physical_bones_start_simulation()
	set_physics_process(true)
