extends RefCounted
## Game code of every kind that the addon calls. Each calls `meddle(itself, the nodes involved)`.


class Hooked:
	extends MeleeTrace

	var meddle: Callable
	var _times_asked := 0

	func _should_detect_hits() -> bool:
		# It is asked in every tick, and would crowd out the other hooks.
		_times_asked += 1
		if _times_asked % 8 == 0:
			meddle.call(self, [get_parent()])
		return true

	func _classify_contact(hit: MeleeHit) -> int:
		var verdict := default_classify_contact(hit)
		if verdict != CONTACT_DROP:
			_meddle_with(hit)
		return verdict

	func _classify_hit(hit: MeleeHit) -> int:
		_meddle_with(hit)
		return default_classify_hit(hit)

	func _build_damage_info(hit: MeleeHit) -> MeleeDamageInfo:
		_meddle_with(hit)
		return default_build_damage_info(hit)

	func _handle_damage_result(hit: MeleeHit, result: MeleeDamageResult) -> void:
		_meddle_with(hit)
		default_handle_damage_result(hit, result)

	func _meddle_with(hit: MeleeHit) -> void:
		meddle.call(self, [get_parent(), hit.target, hit.collider])


class Effect:
	extends HitEffect

	var meddle: Callable

	func _apply(context: MeleeEffectContext) -> void:
		meddle.call(self, [context.attacker, context.target])
		default_apply(context)


class Defender:
	extends CharacterBody3D

	var meddle: Callable

	func handle_incoming_damage(info: MeleeDamageInfo) -> MeleeDamageResult:
		var result := MeleeDamageResult.new()
		result.damage_applied = info.damage
		meddle.call(self, [self, info.instigator])
		return result

	func apply_knockback(_impulse: Vector3) -> void:
		meddle.call(self, [self])


class Health:
	extends Node

	var meddle: Callable

	func take_damage(_amount: float) -> void:
		meddle.call(self, [get_parent()])
