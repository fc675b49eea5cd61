extends "res://cases/docs/support/example_case.gd"


func test_claws_registers_three_sockets_that_strike() -> void:
	var fighter: AnimatedFighter = fighter_with("claws", AnimatedFighter.new())
	var ids := fighter.trace.get_registered_socket_ids()
	ids.sort()
	check_equal(ids, PackedStringArray(["Blade", "arm", "fist", "foot"]), "ids")
	build.dummy("Dummy", bearing(0.0, 0.12))
	for id: String in ["fist", "foot", "arm"]:
		fighter.trace.start_tracing([id])
		await settle()
		fighter.trace.stop_tracing()
		await settle()
	var strikers := fighter.events.hits.map(func(hit): return hit.socket_id)
	check_equal(strikers, [&"fist", &"foot", &"arm"], "sockets that struck")


func test_charge_swings_for_its_time_with_its_config_and_tag() -> void:
	var fighter := fighter_with("charge")
	var dummy := build.dummy("Dummy", bearing(0.0))
	var tags := []
	var target: MeleeTarget = build.under(dummy).add(MeleeTarget.new(), "Target")
	target.damage_received.connect(func(info, _result): tags.assign(info.damage_tags))
	fighter.trace.charge(0.5, preset("piercing"))
	await seconds(0.2)
	check(fighter.trace.is_tracing(), "it is open meanwhile")
	await seconds(0.4)
	check_equal(fighter.events.story, ["opened", "hit Dummy", "response Dummy", "closed"])
	check_equal(tags, ["damage.physical.piercing", "attack.charge"], "tags")


func test_whiff_counter_counts_neither_hits_nor_cancels() -> void:
	var fighter: AnimatedFighter = fighter_with("whiff_counter", AnimatedFighter.new())
	fighter.add_attack_window()
	fighter.attack()
	await seconds(1.1)
	check_equal(fighter.trace.whiffs, 1, "after a miss")
	fighter.attack()
	await until(fighter.trace.is_tracing, "the window opens")
	fighter.player.stop()
	await settle()
	build.dummy("Dummy", bearing(0.0))
	fighter.attack()
	await seconds(1.1)
	check_equal(fighter.events.interruptions(), [false, true, false], "interruptions")
	check_equal(fighter.trace.whiffs, 1, "after a cancel and a hit")


func test_blink_sweeps_nothing_on_the_way_and_stays_open() -> void:
	var fighter := fighter_with("blink")
	build.dummy("Between", Vector3(0.5, 0, -1))
	build.dummy("Beyond", Vector3(1, 0, -1))
	fighter.trace.start_tracing()
	await ticks(2)
	fighter.trace.blink_to(Vector3(1, 0, 0))
	await settle()
	check_hits(fighter, ["Beyond"])
