extends CharacterBody3D
## A character that stands there and counts its wounds.

var damage_taken: Array[float] = []
## Called from inside take_damage, where a game would die, parry or strike back.
var on_damage := Callable()


func take_damage(amount: float) -> void:
	damage_taken.append(amount)
	if on_damage.is_valid():
		on_damage.call()
