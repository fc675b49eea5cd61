extends "res://cases/diagnostics/support/watched_case.gd"
## Each collider that a blade touches gets a reason.


class Contrary:
	extends MeleeTrace

	func _classify_contact(hit):
		var classes = {"Ghost": CONTACT_DROP, "Bell": CONTACT_SENSOR, "Zone": CONTACT_BODY}
		return classes.get(str(hit.collider.name), default_classify_contact(hit))

	func _classify_hit(hit):
		return MeleeHit.KIND_INERT if hit.collider.name == "Statue" else default_classify_hit(hit)

	func _handle_damage_result(hit, result):
		if hit.collider.name != "Slime":
			default_handle_damage_result(hit, result)


class Idle:
	extends MeleeTrace

	func _should_detect_hits():
		return false


func test_nothing_is_explained_by_default():
	var fighter = boxer()
	build.dummy("Foe", ahead(1))
	check_reasons(await thrust(fighter), [])
	check_hits(fighter, ["Foe"])
	check_equal(printed.lines, PackedStringArray(), "the log")


func test_a_hit_as_data_and_in_the_log():
	var fighter = explained()
	var foe = build.dummy_with_hurtbox("Foe", ahead(2))
	build.dummy("Beside", ahead(1) + Vector3.RIGHT * 0.16)
	var at_closing = []
	fighter.trace.window_closed.connect(func(it): at_closing.append(it.explanations.size()))
	var opened = await thrust(fighter)
	if not check_reasons(opened, ["Hurtbox HIT"]):
		return
	var why = opened.explanations[0]
	var hit = opened.hits[0]
	check_equal([why.collider, why.target, why.wall], [hit.collider, foe, null], "nodes")
	check_equal([why.position, why.normal, why.time], [hit.position, hit.normal, hit.time])
	check_equal([why.socket_id, why.hook, why.text], [&"Blade", &"", "hit."])
	check_equal(at_closing, [1], "explanations when it closed")
	check_equal(printed.lines.size(), 2, "lines")
	var line = "MeleeTrace: */Fighter/Trace: swing * at 0.0?? s Blade touched */Foe/Hurtbox: hit."
	check(printed.lines[0].match(line), printed.lines[0])
	check(printed.lines[1].ends_with("and landed 1 hit."), printed.lines[1])


func test_colliders_that_the_trace_never_looks_at():
	var fighter = explained({"trace_filter": filter({"collision_mask": 0b11})})
	build.dummy("Masked", ahead(1)).collision_layer = 0b100
	build.dummy("Grouped", ahead(1.5)).add_to_group("melee_ignore")
	fighter.trace.add_trace_ignored_actor(build.dummy("Pet", ahead(2)))
	var opened = await thrust(fighter)
	check_reasons(opened, ["Masked OUTSIDE_MASK", "Grouped IGNORED", "Pet IGNORED"])
	check_texts(opened, ["[3] and the filter's `collision_mask` has [1, 2]", "melee_ign", "actor"])
	check_near(opened.explanations[0].position, ahead(0.9), POINT_TOLERANCE, "position")
	check_hits(fighter, [])


func test_colliders_that_take_no_blows():
	var fighter = explained()
	build.area("Zone", ahead(1))
	var guard = build.dummy("Guard", ahead(3))
	build.under(guard).area("Sight", ahead(-1.5))
	build.under(guard).scenery("Shield", ahead(-1))
	mark(build.dummy("Boss", ahead(3.5)))
	var head = build.under($Boss).area("Head", Vector3.UP)
	configure($Boss/Target, {"hurtboxes": [head]})
	var opened = await thrust(fighter)
	var reasons = ["Zone TRIGGER", "Sight TRIGGER", "Shield TRIGGER", "Guard HIT", "Boss TRIGGER"]
	check_reasons(opened, reasons)
	check_texts(opened, ["no character", "no hurtbox", "equipment", "hit", "`hurtboxes`"])


func test_teams_tags_and_sensors():
	var fighter = explained(
		{"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY, "sense_groups": ["parry"]}
	)
	mark(fighter, {"team": 1})
	mark(build.dummy("Ally", ahead(1)), {"team": 1})
	mark(build.dummy("Dodger", ahead(1.5)), {"state_tags": ["state.intangible.roll"]})
	build.area("Guard", ahead(2)).add_to_group("parry")
	corpse("Corpse", ahead(2.5))
	var opened = await thrust(fighter)
	check_reasons(opened, ["Ally TEAM", "Dodger INTANGIBLE", "Guard SENSED", "Corpse HIT_INERT"])
	check_texts(opened, ["own team, 1", "state.intangible.roll", "sense_groups", "can_be_damaged"])


func test_the_target_limit_and_a_second_collider_of_one_target():
	var fighter = explained({"max_targets_per_swing": 1})
	build.under(build.dummy("Foe", ahead(1))).area("Hurtbox", ahead(0.5))
	build.dummy("Next", ahead(2))
	check_reasons(await thrust(fighter), ["Foe HIT", "Hurtbox ALREADY_HIT", "Next TARGET_LIMIT"])


func test_a_blade_that_comes_back_but_not_one_that_is_passing_through():
	var fighter = build.fighter()
	fighter.trace.explain_swings = true
	build.dummy("Foe", bearing(0))
	fighter.aim(-60)
	await ticks(2)
	var opened = fighter.trace.start_tracing()
	await turn(fighter, -60, 60, 30)
	check_reasons(opened, ["Foe HIT"])
	await turn(fighter, 60, -60, 30)
	check_reasons(opened, ["Foe HIT", "Foe ALREADY_HIT"])


func test_a_wall_that_shields():
	var fighter = explained()
	var shield = wall(1)
	build.dummy("Foe", ahead(2))
	var opened = await thrust(fighter)
	if check_reasons(opened, ["Wall HIT_SCENERY", "Foe BEHIND_WALL"]):
		check_equal(opened.explanations[1].wall, shield, "the wall")
		check_texts(opened, ["no receiver", "/Wall stands between"])


func test_a_wall_that_stops_the_swing():
	var fighter = explained({"stop_on_scenery": true})
	wall(1)
	build.dummy("Foe", ahead(2))
	var at_closing = []
	fighter.trace.window_closed.connect(func(it): at_closing.append(it.explanations.size()))
	check_reasons(await thrust(fighter), ["Wall BLOCKED", "Foe SWING_ENDED"])
	check_equal(at_closing, [2], "explanations when it closed")


func test_the_answers_of_hooks():
	var fighter = explained({}, Contrary)
	build.dummy("Ghost", ahead(1))
	build.dummy("Bell", ahead(1.5))
	build.area("Zone", ahead(2))
	build.dummy("Statue", ahead(2.5))
	build.dummy("Slime", ahead(3))
	var opened = await thrust(fighter)
	var reasons = ["Ghost DROPPED", "Bell SENSED", "Zone HIT_SCENERY", "Statue HIT_INERT"]
	check_reasons(opened, reasons + ["Slime HIT", "Slime NOT_SPENT"])
	var hooks = opened.explanations.map(func(it): return str(it.hook))
	var contact = "_classify_contact"
	check_equal(hooks, [contact, contact, contact, "_classify_hit", "", "_handle_damage_result"])
	check_texts(
		opened, ["CONTACT_DROP", "CONTACT_SENSOR", "CONTACT_BODY", "KIND_INERT", "hit", "record"]
	)


func test_a_result_that_does_not_spend_the_swing():
	var fighter = explained({"skip_record_tags": ["result.parried"]})
	defender("Foe", ahead(1), {"result_tags": ["result.parried"]})
	var opened = await thrust(fighter)
	check_reasons(opened, ["Foe HIT", "Foe NOT_SPENT"])
	check_texts(opened, ["hit", "skip_record_tags"])


func test_a_line_and_a_box():
	var fighter = explained({"trace_filter": filter({"collision_mask": 1})})
	build.dummy("Masked", ahead(1)).collision_layer = 2
	build.dummy("First", ahead(2))
	build.dummy("Second", ahead(3))
	await ticks(2)
	var line = fighter.trace.strike_line(ahead(0.5), ahead(4))
	check_reasons(line, ["Masked OUTSIDE_MASK", "First HIT", "Second TARGET_LIMIT"])
	var box = fighter.trace.strike_box(ahead(0.5), ahead(4), Vector3.ONE * 0.2)
	check_reasons(box, ["Masked OUTSIDE_MASK", "First HIT", "Second HIT"])
	check(
		"(instant strike)" in printed.lines[-1] and "2 hits" in printed.lines[-1], "the last line"
	)


func test_an_arc():
	var fighter = explained({"trace_filter": filter({"collision_mask": 1})})
	build.dummy("Masked", bearing(-30)).collision_layer = 2
	build.dummy("Foe", bearing(30))
	build.scenery("Pillar", ahead(1), Shapes.box(Vector3(0.4, 3, 0.1)))
	build.dummy("Hidden", ahead(2))
	build.dummy("Behind", ahead(-1))
	await ticks(2)
	var arc = fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	var reasons = {}
	for why in arc.explanations:
		reasons[str(why.collider.name)] = why.reason
	var expected = {
		"Masked": MeleeExplanation.REASON_OUTSIDE_MASK,
		"Foe": MeleeExplanation.REASON_HIT,
		"Pillar": MeleeExplanation.REASON_ARC_SCENERY,
		"Hidden": MeleeExplanation.REASON_BEHIND_WALL,
	}
	check_equal(reasons, expected, "reasons")
	check_equal(arc.explanations.size(), 4, "explanations")


func test_a_swing_that_is_not_swept_says_why():
	var fighter = explained({}, Idle)
	await thrust(fighter)
	fighter.trace.strike_line(Vector3.ZERO, ahead(1))
	check_equal(printed.lines.size(), 2, "lines")
	for line in printed.lines:
		check(line.match("*was not swept: `_should_detect_hits`*"), line)


func test_a_character_under_the_wielder_is_named():
	var fighter = explained()
	build.under(fighter).dummy("Stowaway", ahead(1))
	await thrust(fighter)
	check(printed.lines[-1].match('*touched nothing.*includes "Stowaway".'), printed.lines[-1])


func test_the_static_switch_reaches_a_swing_that_is_open():
	var fighter = boxer()
	build.area("Zone", HELD)
	await hold(fighter)
	MeleeDebug.set_explaining(true)
	check(MeleeDebug.is_explaining(), "it is on")
	await ticks(5)
	check_reasons(fighter.events.opened[0], ["Zone TRIGGER"])
