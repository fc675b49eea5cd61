extends StaticBody3D
## A training dummy. Having take_damage() is all that makes it a target.

const FLASH_SECONDS := 0.25
const NUMBER_SECONDS := 0.8

@onready var _straw: StandardMaterial3D = ($Torso as MeshInstance3D).material_override
@onready var _number_template: Label3D = $Number


func take_damage(amount: float) -> void:
	create_tween().tween_property(_straw, "emission", Color.BLACK, FLASH_SECONDS).from(Color.RED)
	_float_number(amount)


func _float_number(amount: float) -> void:
	var number: Label3D = _number_template.duplicate()
	number.text = str(roundi(amount))
	number.show()
	add_child(number)
	var tween := number.create_tween().set_parallel()
	tween.tween_property(number, "position:y", 0.6, NUMBER_SECONDS).as_relative()
	tween.tween_property(number, "modulate:a", 0.0, NUMBER_SECONDS).set_trans(Tween.TRANS_QUART)
	tween.finished.connect(number.queue_free)
