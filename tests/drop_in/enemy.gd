extends CharacterBody3D


func take_damage(amount: float) -> float:
	return amount
