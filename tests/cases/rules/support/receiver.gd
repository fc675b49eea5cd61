extends Node
## Gives any node a take_damage(). On a plain Node it is a health component.

var damage_taken: Array[float] = []


func take_damage(amount: float) -> void:
	damage_taken.append(amount)
