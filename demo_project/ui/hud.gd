class_name Hud
extends CanvasLayer
## The player's bars, the wave, and the controls of whichever device was used last.

@export var director: Director

var vitals: Vitals

@onready var _health: ProgressBar = %Health
@onready var _stance: ProgressBar = %Stance
@onready var _wave: Label = %Wave
@onready var _fallen: Label = %Fallen
@onready var _keyboard_help: Control = %KeyboardHelp
@onready var _gamepad_help: Control = %GamepadHelp


func _process(_delta: float) -> void:
	_wave.text = "Wave %d" % director.wave if director.wave > 0 else ""
	if is_instance_valid(vitals):
		_health.ratio = vitals.health / vitals.max_health
		_stance.ratio = vitals.stance / vitals.max_stance
		_fallen.visible = vitals.health <= 0.0


func _input(event: InputEvent) -> void:
	if event.is_pressed():
		_gamepad_help.visible = event is InputEventJoypadButton or event is InputEventJoypadMotion
		_keyboard_help.visible = not _gamepad_help.visible
