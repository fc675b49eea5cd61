extends Node
## Drives a character from the keyboard, mouse or gamepad of the machine that owns it.

## Each is the name of an input action, and of a request to [Actions].
const REQUESTS: Array[StringName] = [&"light", &"heavy", &"spin", &"kick", &"dodge", &"swap"]

@export var character: Character


func _ready() -> void:
	set_physics_process(character.is_multiplayer_authority())
	set_process_unhandled_input(character.is_multiplayer_authority())


func _physics_process(_delta: float) -> void:
	# A network game cannot pause, so the character stands still while the menu is in use.
	var is_playing := get_viewport().gui_get_focus_owner() == null
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	character.heading = Vector3(stick.x, 0.0, stick.y) if is_playing else Vector3.ZERO
	character.actions.wants_guard = is_playing and Input.is_action_pressed(&"guard")


func _unhandled_input(event: InputEvent) -> void:
	if get_viewport().gui_get_focus_owner() != null:
		return
	for action in REQUESTS:
		# A trigger sends many events in one pull.
		if Input.is_action_just_pressed_by_event(action, event):
			character.actions.request(action)
