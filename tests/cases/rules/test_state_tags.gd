extends "res://cases/rules/support/rule_case.gd"
## What a target can do about a swing: be passed through, or leave it unspent.


func test_an_intangible_target_is_passed_through_at_no_cost():
	var fighter = boxer({"max_targets_per_swing": 1})
	var ghost = build.dummy("Ghost", ahead(1))
	mark(ghost, {"state_tags": ["state.intangible"]})
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Foe", "response Foe", "closed"])
	check_equal(ghost.damage_taken, [])


func test_pass_through_tags_match_down_the_tree_and_replace_the_default():
	var fighter = boxer({"pass_through_tags": [" State.Mist "]})
	mark(build.dummy("Fog", ahead(1)), {"state_tags": ["state.mist.thick"]})
	mark(build.dummy("Mistaken", ahead(2)), {"state_tags": ["state.mistaken", "state"]})
	mark(build.dummy("Ghost", ahead(3)), {"state_tags": ["state.intangible"]})
	await thrust(fighter)
	check_hits(fighter, ["Mistaken", "Ghost"])


func test_a_target_that_turns_solid_on_the_blade_is_hit():
	var fighter = boxer()
	var target = mark(build.dummy("Foe", HELD), {"state_tags": ["state.intangible"]})
	await hold(fighter)
	check_hits(fighter, [], "while intangible")
	target.state_tags = PackedStringArray()
	await ticks(2)
	check_hits(fighter, ["Foe"], "once solid")


func test_a_skip_record_tag_lets_the_swing_connect_again_on_a_later_tick():
	var fighter = boxer({"skip_record_tags": ["result.dodged"]})
	var foe = defender("Foe", HELD, {"result_tags": ["result.dodged.roll"]})
	var hit_ticks = []
	fighter.trace.melee_hit.connect(func(_hit): hit_ticks.append(Engine.get_physics_frames()))
	await hold(fighter, 0.1)
	var dodged = foe.infos.size()
	check(dodged > 1, "it connects again")
	check_equal(fighter.events.results.size(), dodged, "responses")
	check(hit_ticks.all(func(tick): return hit_ticks.count(tick) == 1), "once a tick at most")
	foe.result_tags = PackedStringArray()
	await ticks(5)
	check_equal(foe.infos.size(), dodged + 1, "blows once it stops dodging")


func test_any_other_result_spends_the_swing():
	var fighter = boxer({"skip_record_tags": ["result.dodged"]})
	defender("Foe", HELD, {"share_taken": 0, "result_tags": ["result.parried"]})
	await hold(fighter, 0.1)
	check_hits(fighter, ["Foe"])


func test_a_tag_window_grants_its_tags_over_its_span():
	var dodger = _dodger({"start_time": 0.3, "end_time": 0.6})
	await _check_span(dodger)


func test_a_tag_window_follows_markers():
	var dodger = _dodger({"start_marker": "vanish", "end_marker": "return"})
	await _check_span(dodger)


func test_a_tag_window_follows_a_tree():
	var dodger = _dodger({"start_time": 0.3, "end_time": 0.6}, Graphs.one_shot())
	await _check_span(dodger)


func test_a_dodge_needs_no_melee_target():
	var fighter = boxer()
	var dodger = _dodger({"start_time": 0.1, "end_time": 0.6})
	dodger.attack()
	await seconds(0.15)
	await thrust(fighter)
	check_hits(fighter, [], "during the dodge")
	await seconds(0.5)
	await thrust(fighter)
	check_hits(fighter, ["Dodger"], "after it")


func test_a_cancelled_dodge_takes_its_tags_away():
	var dodger = _dodger({"start_time": 0.1, "end_time": 0.9})
	var target = mark(dodger)
	dodger.attack()
	await seconds(0.2)
	check(target.has_state_tag("state.intangible"), "it is dodging")
	dodger.player.play(&"hurt")
	await settle()
	check_tags(target.get_active_tags(), [])


func test_a_tag_lasts_until_every_window_that_grants_it_has_closed():
	var foe = build.dummy("Foe", ahead(2))
	var target = mark(foe, {"state_tags": ["state.armoured"]})
	var windows = [_tag_window(foe), _tag_window(foe)]
	for window in windows:
		window.open()
	windows[0].close()
	await ticks()
	check_equal(windows.map(func(window): return window.is_open()), [false, true], "open")
	check_tags(target.get_active_tags(), ["state.armoured", "state.intangible"])
	check_tags(target.state_tags, ["state.armoured"], "the saved property")
	windows[1].close()
	await ticks()
	check_tags(target.get_active_tags(), ["state.armoured"])


func test_freeing_an_open_tag_window_takes_its_tags_away():
	var foe = build.dummy("Foe", ahead(2))
	var target = mark(foe)
	var window = _tag_window(foe)
	window.open()
	await ticks()
	check(target.has_state_tag("state.intangible"), "it is granted")
	window.free()
	check(not target.has_state_tag("state.intangible"), "it is gone")


func _check_span(dodger):
	var target = mark(dodger)
	await settle()
	dodger.attack()
	var granted = []
	for time in [0.2, 0.45, 0.7]:
		await until(func(): return dodger.progress() >= time, "the clip plays")
		granted.append(target.has_state_tag("state.intangible"))
	check_equal(granted, [false, true, false])


func _dodger(properties, graph = null):
	var dodger = build.animated_fighter(PHYSICS, ahead(2))
	dodger.name = "Dodger"
	dodger.library.get_animation(&"attack").add_marker(&"vanish", 0.3)
	dodger.library.get_animation(&"attack").add_marker(&"return", 0.6)
	if graph != null:
		dodger.add_tree(graph)
	_tag_window(dodger, properties.merged({"animation": "attack"}))
	return dodger


func _tag_window(character, properties = {}):
	var window = configure(MeleeTagWindow.new(), {"state_tags": ["state.intangible"]})
	return build.under(character).add(configure(window, properties), "Dodge")
