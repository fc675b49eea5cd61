class_name Ball
extends StaticBody3D
## A target that shows how it was judged.

const RADIUS := 0.09
const HIT := Color(0.3, 0.9, 0.4)
const MISSED := Color(1.0, 0.15, 0.12)
const FALSE_HIT := Color(0.85, 0.3, 1.0)
const OUT_OF_REACH := Color(0.3, 0.32, 0.38)

## Whether the blade's true path touches it.
var is_touched := false
var was_hit := false

@onready var _paint: StandardMaterial3D = ($Mesh as MeshInstance3D).material_override


func take_damage(_amount: float) -> void:
	was_hit = true
	show_verdict()


func show_verdict() -> void:
	if is_touched:
		_paint.albedo_color = HIT if was_hit else MISSED
	else:
		_paint.albedo_color = FALSE_HIT if was_hit else OUT_OF_REACH
