class_name Actions
extends Node
## Turns a controller's requests into moves. The character's owner picks each move and plays it at
## once, and every other machine plays it on hearing of it.

## A request waits this long for the move that is playing, in seconds.
const PATIENCE := 0.4

@export var character: Character
@export var animator: Animator

## Raising the guard parries, and keeping it up blocks.
var wants_guard := false:
	set(wanted):
		if wanted and not wants_guard:
			request(&"parry")
		wants_guard = wanted

var _request: StringName
var _patience_left := 0.0


func _physics_process(delta: float) -> void:
	if not is_multiplayer_authority() or not character.is_alive():
		return
	if MeleeDamage.is_in_hit_stop(character):
		return
	_patience_left -= delta
	if _patience_left > 0.0 and _can_begin(_request):
		_patience_left = 0.0
		_begin(_light_attack() if _request == &"light" else _request)
	elif animator.is_playing(&"block"):
		if not wants_guard:
			_begin(&"walk")
	elif wants_guard and animator.is_free():
		_begin(&"block")
	elif animator.move and animator.time >= animator.move.free_time + 0.1:
		if character.heading != Vector3.ZERO:
			_begin(&"walk")


## Takes the id of a move, or `light` for the next step of the combo.
func request(action: StringName) -> void:
	_request = action
	_patience_left = PATIENCE


func is_guarding() -> bool:
	return animator.is_playing(&"parry") or animator.is_playing(&"block")


func _can_begin(action: StringName) -> bool:
	var cancels_attack := action == &"dodge" or action == &"parry"
	return animator.is_free() or (cancels_attack and animator.move.windup > 0.0)


func _light_attack() -> StringName:
	if animator.move and animator.move.follow_up:
		return animator.move.follow_up
	return &"twin_slash" if character.off_hand.is_armed else &"slash"


func _begin(id: StringName) -> void:
	if id == &"dodge":
		character.face(character.heading)
	elif id == &"swap":
		character.off_hand.is_armed = not character.off_hand.is_armed
	_play.rpc(id)


@rpc("authority", "call_local", "reliable")
func _play(id: StringName) -> void:
	var move := animator.find(id)
	# The server may have struck the character while this was on its way.
	if not character.is_alive() or animator.is_reeling() or (move and move.is_reaction):
		return
	animator.play(move)
