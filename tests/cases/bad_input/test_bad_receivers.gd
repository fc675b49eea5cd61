extends "res://cases/bad_input/support/fault_case.gd"
## Receivers and listeners that cannot be called, or whose answer cannot be used.


class TakesNothing:
	extends CharacterBody3D

	func take_damage() -> void:
		pass


class TakesTwo:
	extends CharacterBody3D

	func take_damage(_amount: float, _source: Node) -> void:
		pass


class TakesANode:
	extends CharacterBody3D

	func take_damage(_attacker: Node) -> void:
		pass


class HandlesTwo:
	extends CharacterBody3D

	func handle_incoming_damage(_info: MeleeDamageInfo, _source: Node) -> MeleeDamageResult:
		return MeleeDamageResult.new()


class HandlesANumber:
	extends CharacterBody3D

	func handle_incoming_damage(_amount: float) -> MeleeDamageResult:
		return MeleeDamageResult.new()


class Answers:
	extends CharacterBody3D
	var answer: Variant

	func handle_incoming_damage(_info: MeleeDamageInfo) -> Variant:
		return answer


class AnswersLate:
	extends CharacterBody3D
	var calls := 0

	func handle_incoming_damage(_info: MeleeDamageInfo) -> MeleeDamageResult:
		calls += 1
		await get_tree().physics_frame
		return MeleeDamageResult.new()


class Returns:
	extends CharacterBody3D
	var answer: Variant

	func take_damage(_amount: float) -> Variant:
		return answer


func test_a_take_damage_with_the_wrong_signature():
	await _check_foes([TakesNothing.new(), TakesTwo.new(), TakesANode.new()], "take_damage")


func test_a_handle_incoming_damage_with_the_wrong_signature():
	await _check_foes([HandlesTwo.new(), HandlesANumber.new()], "handle_incoming_damage")


func test_a_handle_incoming_damage_that_returns_no_result():
	var foes = []
	for answer in [null, "parried", {"fatal": true}, RefCounted.new()]:
		foes.append(Answers.new())
		foes[-1].answer = answer
	await _check_foes(foes, "handle_incoming_damage")


func test_a_handle_incoming_damage_that_awaits():
	var foe = AnswersLate.new()
	await _check_foes([foe], "handle_incoming_damage")
	check_equal(foe.calls, 2, "calls")


func test_a_take_damage_that_returns_nan():
	var foe = Returns.new()
	foe.answer = NAN
	await _check_foes([foe], "take_damage")


func test_a_take_damage_that_returns_no_number_is_no_fault():
	var fighter = culprit()
	replace_foe(fighter, Returns.new()).answer = true
	await attack_twice()
	check_equal(
		fighter.events.results.map(func(result): return result.damage_applied), [10.0, 10.0]
	)


## The engine reports this itself, at each emission, so there is one hit here.
func test_a_signal_handler_with_the_wrong_signature_spares_the_other_handlers():
	expect_message(["melee_hit", "_takes_no_hit"])
	var fighter = boxer()
	var heard = []
	fighter.trace.melee_hit.connect(_takes_no_hit)
	fighter.trace.melee_hit.connect(func(hit): heard.append(hit))
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(heard.size(), 1, "hits heard")
	check_equal(foe.damage_taken, [10.0])


func test_an_apply_knockback_with_the_wrong_signature():
	var script = GDScript.new()
	script.source_code = "extends 'res://kit/dummy.gd'\nfunc apply_knockback(_from, _force): pass"
	script.reload()
	var fighter = culprit()
	var shove = configure(HitEffect.new(), {"kind": HitEffect.KIND_IMPULSE, "hit_overall_force": 1})
	arm(fighter, {"hit_effects": [shove]})
	var foe = replace_foe(fighter, script.new())
	expect_fault([foe.get_path(), "apply_knockback"])
	await attack_twice()
	check_equal(foe.damage_taken, [10.0, 10.0])


## Each foe is blamed once, is still hit once in each attack, and spoils no result.
func _check_foes(foes, method):
	var fighters = []
	for foe in foes:
		fighters.append(culprit())
		replace_foe(fighters[-1], foe)
		expect_fault([foe.get_path(), method])
	await attack_twice()
	for fighter in fighters:
		check_hits(fighter, ["Foe", "Foe"])
		for result in fighter.events.results:
			check(result != null and is_finite(result.damage_applied), "the result is usable")


func _takes_no_hit():
	pass
