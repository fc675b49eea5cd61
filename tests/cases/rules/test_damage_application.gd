extends "res://cases/rules/support/rule_case.gd"
## How a blow reaches its target, and what comes back.


class Armoured:
	extends CharacterBody3D

	func take_damage(amount: float) -> float:
		return amount / 4.0


class OwnWords:
	extends "res://kit/dummy.gd"
	var hurts := []

	func hurt(amount: int, _knock_down := false) -> void:
		hurts.append(amount)


class Flincher:
	extends "res://kit/dummy.gd"
	var recovered := false

	func take_damage(amount: float) -> void:
		damage_taken.append(amount)
		await get_tree().physics_frame
		recovered = true


func test_the_interface_is_asked_first_and_take_damage_is_the_fallback():
	var fighter = boxer()
	var knight = defender("Knight", ahead(1))
	var peasant = build.dummy("Peasant", ahead(2))
	await thrust(fighter)
	check_equal(knight.blows(), [10.0], "asked")
	check_equal(knight.damage_taken, [], "take_damage on the one that answers")
	check_equal(peasant.damage_taken, [10.0], "take_damage on the other")


func test_the_targets_answer_comes_back_in_the_response():
	var fighter = boxer({"base_damage": 400})
	defender("Foe", ahead(2), {"share_taken": 0.5, "result_tags": ["result.blocked"]})
	await thrust(fighter)
	if check_equal(fighter.events.results.size(), 1, "results"):
		var result = fighter.events.results[0]
		check_equal(result.damage_applied, 200, "damage_applied")
		check(result.fatal, "it was fatal")
		check_tags(result.result_tags, ["result.blocked"])


func test_a_listener_on_a_melee_target_fills_in_an_empty_result():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2))
	var given = []
	var listener = func(info, result):
		given.append([info.damage, result.damage_applied, result.fatal])
		result.damage_applied = 3.0
	mark(foe).damage_received.connect(listener)
	await thrust(fighter)
	check_equal(given, [[10.0, 0.0, false]], "what the listener was given")
	check_equal(_applied(fighter), [3.0], "damage_applied")
	check_equal(foe.damage_taken, [], "take_damage")


func test_a_melee_target_with_no_listener_leaves_the_blow_to_take_damage():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2))
	mark(foe)
	await thrust(fighter)
	check_equal(foe.damage_taken, [10.0])


func test_take_damage_applies_everything_unless_it_returns_a_number():
	var fighter = boxer()
	build.dummy("Bare", ahead(1))
	build.body(Armoured.new(), "Armoured", ahead(2))
	await thrust(fighter)
	check_equal(_applied(fighter), [10.0, 2.5])


func test_point_damage_skips_the_interface():
	var fighter = boxer({"damage_application": MeleeTrace.DAMAGE_POINT})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	check_equal(foe.blows(), [], "asked")
	check_equal(foe.damage_taken, [10.0], "take_damage")
	check_equal(_applied(fighter), [10.0], "damage_applied")


func test_damage_method_names_a_games_own_method():
	var fighter = boxer({"damage_method": "hurt"})
	var foe = build.body(OwnWords.new(), "Foe", ahead(2))
	await thrust(fighter)
	check_equal(foe.hurts, [10], "hurt")
	check_equal(foe.damage_taken, [], "take_damage")


func test_with_no_application_a_hit_is_still_detected_recorded_and_signalled():
	var attack = config()
	var fighter = boxer(
		{"damage_application": MeleeTrace.DAMAGE_NONE, "default_damage_config": attack}
	)
	var foe = defender("Foe", HELD)
	await hold(fighter, 0.2)
	check_equal(foe.blows() + foe.damage_taken, [], "damage")
	if check_equal(fighter.events.story, ["opened", "hit Foe"]):
		var hit = fighter.events.hits[0]
		check_equal(hit.socket_id, "Blade", "socket_id")
		check_equal(hit.damage_config, attack, "damage_config")
		check_equal(hit.kind, DAMAGEABLE, "kind")


func test_the_hit_is_signalled_before_the_damage_and_the_response_after():
	var fighter = boxer()
	build.dummy("Foe", ahead(2)).on_damage = func(): fighter.events.story.append("damage")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Foe", "damage", "response Foe", "closed"])


func test_a_take_damage_that_awaits_counts_as_applied():
	var fighter = boxer()
	var foe = build.body(Flincher.new(), "Foe", ahead(2))
	await thrust(fighter)
	await ticks(2)
	check_equal(foe.damage_taken, [10.0])
	check_equal(_applied(fighter), [10.0], "damage_applied")
	check(foe.recovered, "it ran to its end")


func test_a_signal_handler_that_awaits_holds_nothing_up():
	var fighter = boxer()
	var resumed = []
	var handler = func(hit):
		await ticks()
		resumed.append(String(hit.target.name))
	fighter.trace.melee_hit.connect(handler)
	build.dummy("Near", ahead(1))
	var listener = func(_info, result):
		result.damage_applied = 4.0
		await ticks()
	mark(build.dummy("Far", ahead(2))).damage_received.connect(listener)
	await thrust(fighter)
	await ticks(2)
	check_equal(_applied(fighter), [10.0, 4.0], "damage_applied")
	check_equal(resumed, ["Near", "Far"])


func _applied(fighter):
	return fighter.events.results.map(func(result): return result.damage_applied)
