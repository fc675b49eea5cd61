class_name Vitals
extends Node
## Health and stance. Only the server changes them, and ServerSync sends them to the rest.

## Health has reached 0.
signal emptied

## Stance starts to come back this long after a blow, in seconds.
const REST_SECONDS := 1.5
## Then this share of it comes back each second.
const RECOVERY := 0.45

@export var max_health := 100.0:
	set(value):
		max_health = value
		health = value
@export var max_stance := 100.0:
	set(value):
		max_stance = value
		stance = value

var health := 100.0:
	set(value):
		var was_alive := health > 0.0
		health = value
		if was_alive and health <= 0.0:
			emptied.emit()
var stance := 100.0

var _rested := 0.0


func _physics_process(delta: float) -> void:
	_rested += delta
	if is_multiplayer_authority() and _rested > REST_SECONDS:
		# A broken stance comes back whole, so that one stagger does not lead to the next.
		var gain := max_stance if stance == 0.0 else max_stance * RECOVERY * delta
		stance = minf(stance + gain, max_stance)


func drain_stance(amount: float) -> void:
	stance = maxf(stance - amount, 0.0)
	_rested = 0.0
