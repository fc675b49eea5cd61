extends "res://cases/bad_input/support/fault_case.gd"
## Methods called with arguments that make no sense. Each call is made twice.

const NOWHERE = Vector3(NAN, 0, 0)
const ENDLESS = Vector3(0, 0, -INF)


func test_a_line():
	var calls = [[NOWHERE, ahead(2)], [Vector3.ZERO, ENDLESS]]
	for radius in BAD_NUMBERS:
		calls.append([Vector3.ZERO, ahead(2), null, PackedStringArray(), radius])
	await _check_calls("strike_line", calls)


func test_a_box():
	var calls = [[NOWHERE, ahead(2), Vector3.ONE], [Vector3.ZERO, ENDLESS, Vector3.ONE]]
	for length in BAD_NUMBERS:
		calls.append([Vector3.ZERO, ahead(2), Vector3(1, length, 1)])
	await _check_calls("strike_box", calls)


func test_an_arc():
	var calls = [[NOWHERE, Vector3.FORWARD, 2.0, 90.0]]
	for forward in [NOWHERE, Vector3.ZERO]:
		calls.append([Vector3.ZERO, forward, 2.0, 90.0])
	for number in BAD_NUMBERS:
		calls.append([Vector3.ZERO, Vector3.FORWARD, number, 90.0])
		calls.append([Vector3.ZERO, Vector3.FORWARD, 2.0, number])
	await _check_calls("strike_arc", calls)


func test_a_registered_sockets_radius():
	var calls = []
	for radius in BAD_NUMBERS:
		calls.append(["Kick", "leg", radius])
	await _check_calls("register_sphere_socket", calls, "radius")


func test_ignoring_no_node():
	await _check_calls("add_trace_ignored_actor", [[null]])


func test_a_simple_damage_figure():
	var foe = build.dummy("Foe", ahead(2))
	for damage in [NAN, INF]:
		var fighter = boxer()
		fighter.name = "With_%s" % damage
		expect_blame(fighter, ["damage"])
		for _attempt in 2:
			await thrust_with(fighter, func(): fighter.trace.start_tracing_simple([], damage))
	check(foe.damage_taken.all(func(amount): return is_finite(amount)), "the damage is finite")


func test_a_trace_that_is_not_in_the_tree():
	var fighter = boxer()
	remove_child(fighter)
	expect_fault(["Trace", "tree"])
	for _attempt in 2:
		check_equal(fighter.trace.start_tracing(), null)
	add_child(fighter)
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Foe"], "once it is back")


func test_stopping_another_traces_swing_stops_nothing():
	tolerate_message(["MeleeTrace:", "stop_tracing"])
	var fighters = [build.plot().boxer(), build.plot().boxer()]
	var swings = fighters.map(func(fighter): return fighter.trace.start_tracing())
	fighters[0].trace.stop_tracing(swings[1])
	await ticks(2)
	check(fighters.all(func(fighter): return fighter.trace.is_tracing()), "both are open")


func test_dealing_damage_with_no_target_or_no_info():
	var foe = build.dummy("Foe", ahead(2))
	expect_fault(["deal_damage"])
	expect_fault(["deal_point_damage"])
	var info = MeleeDamageInfo.from_config(config())
	check_equal(MeleeDamage.deal_damage(null, info).damage_applied, 0, "with no target")
	check_equal(MeleeDamage.deal_point_damage(foe, null).damage_applied, 0, "with no info")
	check_equal(foe.damage_taken, [])


func test_dealing_damage_that_is_not_a_number():
	var foe = build.dummy("Foe", ahead(2))
	expect_fault(["damage"])
	var info = configure(MeleeDamageInfo.new(), {"damage": NAN})
	for _attempt in 2:
		check_equal(MeleeDamage.deal_damage(foe, info).damage_applied, 0, "damage_applied")
	check(foe.damage_taken.all(func(amount): return is_finite(amount)), "the damage is finite")


## Each list of arguments goes to a culprit of its own, whose attacks must still land.
func _check_calls(method, calls, text = method):
	var fighters = []
	for arguments in calls:
		var fighter = culprit()
		expect_blame(fighter, [text])
		for _attempt in 2:
			fighter.trace.callv(method, arguments)
		fighters.append(fighter)
	await attack_twice()
	for fighter in fighters:
		check_hits(fighter, ["Foe", "Foe"], fighter.name)


func test_a_hooks_default_given_null():
	var fighter = culprit()
	var trace: MeleeTrace = fighter.trace
	for method in ["default_classify_hit", "default_handle_damage_result", "is_trigger_contact"]:
		expect_blame(fighter, [method])
	check_equal(trace.default_classify_hit(null), MeleeHit.KIND_SCENERY)
	check_equal(trace.is_trigger_contact(null), false)
	trace.default_handle_damage_result(null, null)
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])
