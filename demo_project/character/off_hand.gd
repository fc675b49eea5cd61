class_name OffHand
extends Node
## Draws and puts away the second sword. The sword's socket finds the trace by itself.

@export var sword_scene: PackedScene
@export var hand: Node3D
@export var is_armed := false:
	set(armed):
		is_armed = armed
		if is_node_ready():
			_equip()

var _sword: Node3D


func _ready() -> void:
	_equip()


func _equip() -> void:
	if is_armed and _sword == null:
		_sword = sword_scene.instantiate()
		hand.add_child(_sword)
	elif not is_armed and _sword != null:
		_sword.free()
