extends "res://cases/bad_input/support/fault_case.gd"
## A hook whose answer cannot be used is reported once, and the default stands in for it.

const HOOK = """
extends MeleeTrace
func %s:
	%s
"""
const SIGNATURES = [
	"_should_detect_hits()",
	"_classify_contact(_hit)",
	"_classify_hit(_hit)",
	"_build_damage_info(_hit)",
]


class Overflowing:
	extends MeleeTrace

	func _build_damage_info(hit: MeleeHit) -> MeleeDamageInfo:
		var info: MeleeDamageInfo = default_build_damage_info(hit)
		info.damage = NAN
		return info


class RecordsThenWaits:
	extends MeleeTrace

	func _handle_damage_result(hit: MeleeHit, result: MeleeDamageResult) -> void:
		default_handle_damage_result(hit, result)
		await get_tree().physics_frame


func test_a_hook_that_returns_the_wrong_type():
	await _check_hooks(SIGNATURES, 'return str("yes") as Variant')


func test_a_hook_that_returns_nothing():
	await _check_hooks(SIGNATURES, "pass")


func test_a_hook_that_returns_a_number_that_is_no_kind():
	await _check_hooks(["_classify_contact(_hit)", "_classify_hit(_hit)"], "return 99")


func test_a_hook_that_awaits_before_it_answers():
	await _check_hooks(SIGNATURES, "await get_tree().physics_frame")


func test_a_hook_that_builds_damage_that_is_not_a_number():
	var fighter = culprit(Overflowing)
	expect_blame(fighter, ["damage"])
	await attack_twice()


func test_a_hook_with_no_answer_to_give_may_await():
	var fighter = culprit(RecordsThenWaits)
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func _check_hooks(signatures, body):
	var fighters = []
	for signature in signatures:
		var script = GDScript.new()
		script.source_code = HOOK % [signature, body]
		script.reload()
		fighters.append(culprit(script))
		expect_blame(fighters[-1], [signature.get_slice("(", 0)])
	await attack_twice()
	for fighter in fighters:
		check_equal(foe_of(fighter).damage_taken, [10.0, 10.0], fighter.name)
