extends "res://cases/rules/support/rule_case.gd"
## Socket ids, clip names, markers and groups ignore case and surrounding spaces.


func test_a_socket_id():
	var fighter = boxer()
	fighter.blade.id = "Fist "
	build.dummy("Foe", ahead(2))
	await thrust_with(fighter, func(): fighter.trace.start_tracing([" fIST"]))
	await thrust_with(fighter, configure(fighter.add_window(), {"socket_ids": ["FIST"]}).open)
	check_hits(fighter, ["Foe", "Foe"])


func test_a_socket_id_that_is_unregistered():
	var fighter = build.animated_fighter()
	fighter.trace.register_sphere_socket("Kick", "leg")
	fighter.trace.unregister_trace_socket(" kick ")
	check_equal(fighter.trace.get_registered_socket_ids(), ["Blade"])


func test_a_clip_and_its_markers():
	var fighter = build.animated_fighter()
	fighter.library.get_animation(&"attack").add_marker(&"Strike", 0.4)
	fighter.library.get_animation(&"attack").add_marker(&"rest ", 0.6)
	fighter.add_window({"animation": " Attack ", "start_marker": "strike ", "end_marker": "REST"})
	for degrees in [-40, 0, 40]:
		build.dummy("At%d" % degrees, bearing(degrees))
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["At0"])


func test_a_sense_group():
	var fighter = boxer({"sense_groups": [" PARRY"]})
	build.area("Guard", ahead(1)).add_to_group("Parry ")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "sensed Guard", "closed"])


func test_the_ignore_group():
	var fighter = boxer()
	wall(1).add_to_group(" Melee_Ignore")
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Foe"])
