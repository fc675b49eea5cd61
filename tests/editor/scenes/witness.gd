@tool
extends StaticBody3D
## A target whose script runs in the editor, and so would see any damage dealt there.

var blows := 0


func take_damage(_amount: float) -> void:
	blows += 1
