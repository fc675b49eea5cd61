extends CPUParticles3D
## A cue's particles. MeleeTrace places them at the impact, and frees them.

## How hard the camera shakes, from 0 to 1.
@export var shake := 0.0


func _on_melee_cue(context: MeleeEffectContext) -> void:
	restart()
	get_tree().call_group(&"cameras", &"shake", shake, context.position)
