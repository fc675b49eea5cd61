class_name Arena
extends Node3D
## The courtyard. It points the camera and the HUD at this machine's player.

## Whether every character's trace draws its swept path.
static var draws_sweeps := false

## Turn this off for an empty courtyard.
@export var autostart := true

## Null until the server has made one.
var player: Character

@onready var camera: FollowCamera = $Camera
@onready var director: Director = $Director
@onready var hud: Hud = $Hud
@onready var roster: Roster = $Roster


func _ready() -> void:
	if autostart and multiplayer.is_server():
		director.start()


func show_sweeps(shown: bool) -> void:
	draws_sweeps = shown
	for character in roster.characters():
		character.trace.draw_debug = shown


func _on_character_entered(character: Node) -> void:
	character.ready.connect(_on_character_ready.bind(character))


func _on_character_ready(character: Character) -> void:
	character.trace.draw_debug = draws_sweeps
	if character.is_in_group(&"players") and character.is_multiplayer_authority():
		player = character
		camera.subject = character
		hud.vitals = character.vitals
		character.status_bars.hide()
