class_name Game
extends Node
## The main scene. It holds one stage at a time, the menu and the network session.

const ARENA := preload("res://arena/arena.tscn")
const COMPARISON := preload("res://comparison/comparison.tscn")

var stage: Node

@onready var menu: Menu = $Menu
@onready var session: Session = $Session


func _ready() -> void:
	_open(ARENA)


func _open(scene: PackedScene) -> void:
	if stage:
		# At once, so that the new stage has the same path on every machine.
		remove_child(stage)
		stage.queue_free()
	stage = scene.instantiate()
	add_child(stage)
	menu.close()


func _on_session_changed() -> void:
	_open(ARENA)


func _on_comparison_chosen() -> void:
	if session.is_online():
		session.leave()
	_open(COMPARISON)


func _on_sweeps_toggled(shown: bool) -> void:
	Arena.draws_sweeps = shown
	if stage is Arena:
		(stage as Arena).show_sweeps(shown)
