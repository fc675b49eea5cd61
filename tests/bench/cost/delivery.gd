extends RefCounted
## What a game does with an alternative's hits, to match what the addon does with its own.

signal cue(point: Vector3)

const Character := preload("character.gd")

const DAMAGE := 10.0
const KNOCKBACK := 2.0
const STATUS := &"staggered"
const STATUS_SECONDS := 0.3


func _init() -> void:
	cue.connect(on_cue)


func to_body(collider: Object, _point: Vector3) -> void:
	if collider is Character:
		(collider as Character).take_damage(DAMAGE)


## `struck` holds the swing in which the wielder last struck each target.
func to_hurtbox(collider: Object, _point: Vector3, wielder: Character, struck: Dictionary) -> void:
	var hurtbox := collider as Area3D
	if hurtbox == null:
		return
	var target: Character = hurtbox.owner.get_parent()
	if struck.get(target) != wielder.swings:
		struck[target] = wielder.swings
		target.take_damage(DAMAGE)


func with_effects(collider: Object, point: Vector3, wielder: Character) -> void:
	var target := collider as Character
	if target == null:
		return
	target.take_damage(DAMAGE)
	cue.emit(point)
	target.apply_knockback(wielder.global_position.direction_to(target.global_position) * KNOCKBACK)
	target.set_meta(STATUS, true)
	target.get_tree().create_timer(STATUS_SECONDS).timeout.connect(target.remove_meta.bind(STATUS))


func on_cue(_where: Variant) -> void:
	pass
