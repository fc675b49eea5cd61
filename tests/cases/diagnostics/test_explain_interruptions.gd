extends "res://cases/diagnostics/support/watched_case.gd"
## Touches that come to nothing because of what a script did in the same step.


func test_colliders_that_a_handler_frees():
	var fighter = explained()
	var foes = [build.dummy("First", ahead(1)), build.dummy("Second", ahead(2))]
	fighter.trace.melee_hit.connect(func(_hit): foes.map(func(foe): foe.free()))
	var opened = await thrust(fighter)
	check_reasons(opened, ["First HIT", "Second GONE"])
	check_equal(opened.explanations[0].collider, null, "a freed collider")


func test_a_handler_that_frees_the_wielder():
	var fighter = explained({"draw_debug": true, "debug_draw_duration": 0, "recorded_swings": 1})
	build.dummy("First", ahead(1)).on_damage = fighter.free
	build.dummy("Second", ahead(2))
	fighter.hand.position = ahead(0.5)
	await ticks(2)
	var opened = fighter.trace.start_tracing()
	fighter.hand.position = ahead(4)
	await ticks(2)
	check_reasons(opened, ["First HIT", "Second SWING_ENDED"])


func test_a_handler_that_frees_the_weapon():
	var fighter = explained()
	build.dummy("First", ahead(1)).on_damage = fighter.weapon.free
	build.dummy("Second", ahead(2))
	var opened = await thrust(fighter)
	check_reasons(opened, ["First HIT", "Second SOCKET_GONE"])
	check_equal(opened.explanations[-1].socket_id, "Blade", "the socket")


func test_a_handler_that_frees_the_wielder_of_a_strike():
	var fighter = explained()
	build.dummy("First", ahead(1)).on_damage = fighter.free
	build.dummy("Second", ahead(2))
	await frames()
	var box = fighter.trace.strike_box(ahead(0.5), ahead(4), Vector3.ONE * 0.2)
	await ticks(2)
	check_reasons(box, ["First HIT", "Second SWING_ENDED"])


func test_a_touch_at_the_instant_that_one_swing_hands_over_to_the_next():
	var fighter = explained()
	var window = fighter.add_window()
	build.dummy("Foe", ahead(2))
	await ticks(2)
	window.open()
	await ticks(2)
	fighter.trace.break_path()
	fighter.hand.position = ahead(2)
	window.open()
	await ticks(2)
	check_reasons(fighter.events.opened[0], ["Foe SWING_ENDED"])
	check_reasons(fighter.events.opened[1], ["Foe HIT"])
