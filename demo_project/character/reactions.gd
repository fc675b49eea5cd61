extends Node
## Decides what a blow costs, and what it makes each side do. MeleeTrace emits the signals that
## lead here on the server alone.

## A guard covers this many degrees to each side.
const GUARD_ARC := 75.0
const STAGGERED_DAMAGE_FACTOR := 1.5
const STANCE_LOST_TO_A_PARRY := 45.0

@export var character: Character
@export var animator: Animator
@export var vitals: Vitals


func _on_damage_received(info: MeleeDamageInfo, result: MeleeDamageResult) -> void:
	var stance_damage: float = info.additional_vital_damage.get("stance", 0.0)
	var can_guard := (
		info.is_hit_direction_within_arc(character.forward(), GUARD_ARC)
		and not info.has_damage_tag("damage.unblockable")
	)
	if can_guard and _is("state.parrying"):
		result.result_tags = ["result.parried"]
	elif can_guard and _is("state.blocking"):
		result.result_tags = ["result.blocked"]
		_lose_stance(stance_damage)
	else:
		var factor := STAGGERED_DAMAGE_FACTOR if _is("state.staggered") else 1.0
		result.damage_applied = minf(info.damage * factor, vitals.health)
		vitals.health -= result.damage_applied
		result.fatal = not character.is_alive()
		if not result.fatal and not _is("state.staggered"):
			_lose_stance(stance_damage, &"" if _is("state.armoured") else &"flinch")


func _on_melee_hit_response(_hit: MeleeHit, result: MeleeDamageResult) -> void:
	if result.has_result_tag("result.parried"):
		_lose_stance(STANCE_LOST_TO_A_PARRY, &"recoil")


func _on_swing_blocked(_hit: MeleeHit) -> void:
	_react.rpc(&"recoil")


func _on_knockback_received(impulse: Vector3) -> void:
	_push.rpc_id(character.get_multiplayer_authority(), impulse)


func _is(state: String) -> bool:
	return character.target.has_state_tag(state)


## Staggers the character if that was the last of its stance, and else plays `reaction`.
func _lose_stance(amount: float, reaction := &"") -> void:
	vitals.drain_stance(amount)
	if vitals.stance == 0.0:
		_react.rpc(&"stagger")
	elif reaction:
		_react.rpc(reaction)


@rpc("authority", "call_local", "reliable")
func _react(id: StringName) -> void:
	animator.play(animator.find(id))


@rpc("authority", "call_local", "reliable")
func _push(impulse: Vector3) -> void:
	character.push(impulse)
