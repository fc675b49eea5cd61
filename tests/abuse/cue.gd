extends Node3D
## The scene of a brawl's cues.


func _on_melee_cue(context: MeleeEffectContext) -> void:
	context.effect.get_meta(&"meddle").call(self, [context.attacker, context.target])
