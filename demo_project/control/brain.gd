class_name Brain
extends Node
## Drives an enemy or an ally on the server: closes in, attacks, and sometimes blocks.

## It attacks from this near, in metres.
const REACH := 1.7
## A foe this near, in metres, starts the fight for everyone.
const SIGHT := 5.5
const BLOCK_SECONDS := 0.9
## It keeps to a way round an obstacle for this long, in seconds.
const DETOUR_SECONDS := 0.5

@export var character: Character
## It picks one of these requests to [Actions] at random.
@export var attacks: Array[StringName] = [&"light", &"light", &"heavy"]
## The mean wait between attacks, in seconds.
@export var rest := 2.2
## How often it meets an attack with a block.
@export_range(0.0, 1.0) var block_chance := 0.3

var _is_alert := false
var _rest_left := 0.6
var _block_left := 0.0
var _detour_left := 0.0
var _detour := Vector3.ZERO
var _was_threatened := false


func _physics_process(delta: float) -> void:
	if not is_multiplayer_authority() or not character.is_alive():
		return
	_rest_left -= delta
	_block_left -= delta
	_detour_left -= delta
	character.heading = Vector3.ZERO
	character.actions.wants_guard = _block_left > 0.0
	var foe := character.nearest_foe(INF if _is_alert else SIGHT)
	if foe == null:
		return
	if not _is_alert:
		get_tree().call_group(&"brains", &"alert")
	var offset := character.offset_to(foe)
	if offset.length() > REACH:
		character.heading = _way_to(offset.normalized())
	elif character.animator.move == null:
		character.face(offset, Character.TURN_SPEED * delta)
		_fight(foe)


func alert() -> void:
	_is_alert = true


func _fight(foe: Character) -> void:
	var is_threatened := foe.animator.is_winding_up()
	if is_threatened and not _was_threatened and randf() < block_chance:
		_block_left = BLOCK_SECONDS
		character.actions.wants_guard = true
		# In place of the parry with which a player's guard goes up.
		character.actions.request(&"block")
	elif _rest_left <= 0.0:
		_rest_left = rest * randf_range(0.75, 1.25)
		character.actions.request(attacks.pick_random())
	_was_threatened = is_threatened


func _way_to(direction: Vector3) -> Vector3:
	if character.is_on_wall() and character.get_wall_normal().dot(direction) < 0.0:
		var along := character.get_wall_normal().cross(Vector3.UP)
		var preferred := _detour if _detour_left > 0.0 else direction
		_detour = along if along.dot(preferred) >= 0.0 else -along
		_detour_left = DETOUR_SECONDS
	return _detour if _detour_left > 0.0 else direction
