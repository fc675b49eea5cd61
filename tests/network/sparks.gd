extends Node3D

const Journal := preload("res://network/journal.gd")


func _on_melee_cue(context: MeleeEffectContext) -> void:
	Journal.note_effect(context.cue_tag, context)
