extends "res://cases/effects/support/effect_case.gd"
## When an effect runs, and on whom.


func test_by_default_an_effect_runs_once_on_a_damageable_target():
	await _check_kinds_run_on({}, ["Foe"])
	if not contexts.is_empty():
		check_equal(contexts[0].side, TARGET, "side")
		check_equal(contexts[0].affected, get_node("Foe"), "affected")


func test_an_effect_for_corpses():
	await _check_kinds_run_on(
		{"run_on_damageable_hits": false, "run_on_inert_hits": true}, ["Corpse"]
	)


func test_an_effect_for_scenery():
	await _check_kinds_run_on(
		{"run_on_damageable_hits": false, "run_on_scenery_hits": true}, ["Wall"]
	)


func test_an_effect_for_every_kind():
	await _check_kinds_run_on(
		{"run_on_inert_hits": true, "run_on_scenery_hits": true}, ["Corpse", "Foe", "Wall"]
	)


func test_an_effect_on_the_attacker():
	var fighter = boxer_with([probe({"affected_sides": ATTACKER})])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(_sides(), [[ATTACKER, fighter]])


func test_one_effect_serves_both_sides():
	var fighter = boxer_with([probe({"affected_sides": ATTACKER | TARGET})])
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(contexts.size(), 2, "runs")
	check([ATTACKER, fighter] in _sides() and [TARGET, foe] in _sides(), "once for each side")


func test_suppress_on_result_tags():
	await _check_answers({"suppress_on_result_tags": ["result.parried", "x"]}, ["Hurt", "Blocker"])


func test_require_any_result_tags():
	var tags = ["result.parried", " Result.Blocked"]
	await _check_answers({"require_any_result_tags": tags}, ["Blocker", "Parrier"])


func test_require_damage_applied():
	await _check_answers({"require_damage_applied": true}, ["Hurt", "Blocker"])


func test_every_condition_must_hold():
	var conditions = {"require_any_result_tags": ["result"], "require_damage_applied": true}
	await _check_answers(conditions, ["Blocker"])


func test_suppressing_beats_requiring():
	var conditions = {
		"require_any_result_tags": ["result"], "suppress_on_result_tags": ["result.blocked"]
	}
	await _check_answers(conditions, ["Parrier"])


func test_require_any_target_tags():
	await _check_states({"require_any_target_tags": ["state.wet", "state.oiled"]}, ["Soaked"])


func test_suppress_on_target_tags():
	await _check_states({"suppress_on_target_tags": ["state.wet"]}, ["Bare", "Burning"])


func test_target_tags_are_the_targets_even_for_an_effect_on_the_attacker():
	var conditions = {"affected_sides": ATTACKER, "require_any_target_tags": ["state.burning"]}
	await _check_states(conditions, ["Burning"])


func test_target_tags_are_read_after_the_damage():
	var fighter = boxer_with([probe({"require_any_target_tags": ["state.staggered"]})])
	var foe = build.dummy("Foe", ahead(2))
	var target = mark(foe)
	foe.on_damage = func(): configure(target, {"state_tags": ["state.staggered"]})
	await thrust(fighter)
	check_ran_on(["Foe"])


func test_no_damage_is_applied_to_a_corpse_or_a_wall():
	var conditions = {
		"run_on_inert_hits": true, "run_on_scenery_hits": true, "require_damage_applied": true
	}
	await _check_kinds_run_on(conditions, ["Foe"])


func test_passing_through_or_sensing_runs_no_effect():
	var fighter = boxer_with([probe({"run_on_inert_hits": true, "run_on_scenery_hits": true})])
	configure(fighter.trace, {"sense_groups": ["chime"]})
	mark(build.dummy("Ghost", ahead(1)), {"state_tags": ["state.intangible"]})
	build.scenery("Bell", ahead(2)).add_to_group("chime")
	build.dummy("Foe", ahead(3))
	await thrust(fighter)
	check_ran_on(["Foe"])


func test_a_simple_swing_runs_no_effects():
	var fighter = boxer_with([probe()])
	build.dummy("Foe", ahead(2))
	await thrust_with(fighter, func(): fighter.trace.start_tracing_simple([], 5.0))
	check_hits(fighter, ["Foe"])
	check_ran_on([])


func _check_kinds_run_on(conditions, names):
	corpse("Corpse", ahead(1))
	build.dummy("Foe", ahead(2))
	wall(3)
	await thrust(boxer_with([probe(conditions)]))
	check_ran_on(names)


func _check_answers(conditions, names):
	defender("Hurt", ahead(1))
	defender("Blocker", ahead(2), {"share_taken": 0.5, "result_tags": ["result.blocked"]})
	defender("Parrier", ahead(3), {"share_taken": 0, "result_tags": ["result.parried.perfect"]})
	await thrust(boxer_with([probe(conditions)]))
	check_ran_on(names)


func _check_states(conditions, names):
	build.dummy("Bare", ahead(1))
	mark(build.dummy("Soaked", ahead(2)), {"state_tags": ["state.wet.soaked"]})
	mark(build.dummy("Burning", ahead(3)), {"state_tags": ["state.burning"]})
	await thrust(boxer_with([probe(conditions)]))
	check_ran_on(names)


func _sides():
	return contexts.map(func(context): return [context.side, context.affected])
