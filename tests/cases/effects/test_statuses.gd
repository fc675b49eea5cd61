extends "res://cases/effects/support/effect_case.gd"
## A status grants state tags for a time.


func test_a_status_lasts_its_duration_and_signals_both_ends():
	var fighter = boxer_with([_status("state.staggered", 0.5)])
	var target = mark(build.dummy("Foe", ahead(2)), {"state_tags": ["state.armoured"]})
	var story = []
	target.status_applied.connect(func(tags, duration): story.append([Array(tags), duration]))
	target.status_expired.connect(func(tags): story.append([Array(tags)]))
	await thrust(fighter)
	await seconds(0.3)
	check_tags(target.get_active_tags(), ["state.armoured", "state.staggered"], "during")
	check_tags(target.state_tags, ["state.armoured"], "the saved property")
	await seconds(0.2)
	check_tags(target.get_active_tags(), ["state.armoured"], "after")
	check_equal(story, [[["state.staggered"], 0.5], [["state.staggered"]]])


func test_a_parry_opens_a_counter_window_on_one_and_staggers_the_other():
	var counter = _status("state.counter", 1, {"require_any_result_tags": ["result.parried"]})
	var fighter = boxer_with([counter, _status("state.staggered", 1, {"affected_sides": ATTACKER})])
	var own = mark(fighter)
	var theirs = mark(defender("Foe", ahead(2), {"result_tags": ["result.parried"]}))
	await thrust(fighter)
	check_tags(own.get_active_tags(), ["state.staggered"], "the attacker")
	check_tags(theirs.get_active_tags(), ["state.counter"], "the target")


func test_a_status_can_give_mercy_frames_to_a_character_with_no_melee_target():
	var fighter = boxer_with([_status("state.intangible", 0.5)])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	await thrust(fighter)
	check_hits(fighter, ["Foe"], "during")
	await seconds(0.5)
	await thrust(fighter)
	check_hits(fighter, ["Foe", "Foe"], "after")


func test_another_effects_condition_reads_a_status():
	var shatter = probe({"require_any_target_tags": ["state.frozen"]})
	var fighter = boxer_with([shatter, _status("state.frozen", 5)])
	mark(build.dummy("Foe", ahead(2)))
	await thrust(fighter)
	await thrust(fighter)
	check_equal(contexts.filter(func(context): return context.effect == shatter).size(), 1)


func test_a_short_status_does_not_cut_a_long_one_short():
	var fighter = boxer_with([_status("state.burning", 0.8), _status("state.burning", 0.1)])
	var target = mark(build.dummy("Foe", ahead(2)))
	await thrust(fighter)
	await seconds(0.4)
	check(target.has_state_tag("state.burning"), "it still burns")
	await seconds(0.5)
	check(not target.has_state_tag("state.burning"), "it has stopped")


func test_a_status_runs_on_game_time():
	var fighter = boxer_with([_status("state.burning", 0.4)])
	var target = mark(build.dummy("Foe", ahead(2)))
	await thrust(fighter)
	get_tree().paused = true
	await ticks(60)
	get_tree().paused = false
	Engine.time_scale = 0.1
	await ticks(60)
	check(target.has_state_tag("state.burning"), "it outlasts a pause and slow motion")
	Engine.time_scale = 1.0
	await seconds(0.4)
	check(not target.has_state_tag("state.burning"), "it ends")


func test_a_status_ends_though_the_attacker_and_another_victim_are_gone():
	var fighter = boxer_with([_status("state.burning", 0.3)])
	var doomed = build.dummy("Doomed", ahead(1))
	mark(doomed)
	var target = mark(build.dummy("Foe", ahead(2)))
	await thrust(fighter)
	fighter.free()
	doomed.free()
	check(target.has_state_tag("state.burning"), "it burns")
	await seconds(0.4)
	check(not target.has_state_tag("state.burning"), "it has stopped")


func test_statuses_that_end_together_expire_in_the_same_order_in_every_run():
	var attack = config({"hit_effects": [_status("state.burning", 0.1)]})
	var expired = []
	for index in 12:
		var foe = build.dummy("Foe", ahead(index))
		mark(foe).status_expired.connect(func(_tags): expired.append(index))
		var info = MeleeDamageInfo.from_config(attack, null)
		MeleeDamage.run_hit_effects(foe, info, MeleeDamageResult.new())
	await seconds(0.2)
	check_equal(expired, range(12))


func _status(tag, duration, properties = {}):
	var status = {"status_tags": [tag], "status_duration": duration}
	return effect(HitEffect.KIND_STATUS, status.merged(properties))
