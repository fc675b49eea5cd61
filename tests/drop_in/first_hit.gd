extends Node3D
## The least game that lands a hit. `cargo xtask drop-in` plays it in an empty project.


func _ready() -> void:
	$Player/AnimationPlayer.play(&"slash")
	await $Player/AnimationPlayer.animation_finished
	get_tree().quit()


func _on_melee_hit_response(hit: MeleeHit, result: MeleeDamageResult) -> void:
	var place := "%.2v" % (hit.position.snappedf(0.25) + Vector3.ZERO)
	var tags := ", ".join(hit.damage_config.damage_tags)
	print("hit: %s for %s of %s at %s" % [hit.target.name, result.damage_applied, tags, place])
