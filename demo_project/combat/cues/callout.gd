extends Label3D
## A word that rises from the impact. With no text of its own, it shows the damage.

const SECONDS := 0.8


func _on_melee_cue(context: MeleeEffectContext) -> void:
	if text.is_empty():
		text = str(roundi(context.damage))
	if context.fatal:
		font_size = roundi(font_size * 1.4)
	var tween := create_tween().set_parallel().set_trans(Tween.TRANS_QUART)
	tween.tween_property(self, ^"position:y", 0.7, SECONDS).as_relative().set_ease(Tween.EASE_OUT)
	for fading: NodePath in [^"modulate:a", ^"outline_modulate:a"]:
		tween.tween_property(self, fading, 0.0, SECONDS).set_ease(Tween.EASE_IN)
