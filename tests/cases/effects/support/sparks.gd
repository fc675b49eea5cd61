extends Node3D
## The root of a cue's scene. It keeps what the cue told it.

var context: MeleeEffectContext
var position_when_told: Vector3


func _on_melee_cue(cue_context: MeleeEffectContext) -> void:
	context = cue_context
	position_when_told = global_position
