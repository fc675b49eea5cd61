extends "res://cases/rules/support/rule_case.gd"
## Which sockets a window sweeps, on a weapon or registered from script.


func test_a_blade_and_a_pommel_strike_in_different_windows_of_one_clip():
	var fighter = build.animated_fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Pommel", Fighter.HILT + Vector3.UP)
	configure(fighter.add_attack_window(0.1, 0.4), {"socket_ids": ["Blade"]})
	configure(fighter.add_attack_window(0.6, 0.9), {"socket_ids": ["Pommel"]})
	for degrees in [-40, 40]:
		build.dummy("Low%d" % degrees, bearing(degrees))
		build.dummy("High%d" % degrees, bearing(degrees) + Vector3.UP)
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["Low-40", "High40"])
	check_equal(fighter.events.hits.map(func(hit): return str(hit.socket_id)), ["Blade", "Pommel"])


func test_the_sockets_of_one_window_share_its_record():
	var fighter = build.fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Pommel", Fighter.HILT + Vector3.UP * 0.3)
	build.dummy("Foe", bearing(0), Shapes.capsule(0.2, 2))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_a_window_names_a_registered_socket_as_it_would_a_weapons():
	var fighter = build.animated_fighter()
	var kick = fighter.trace.register_sphere_socket("Kick", "leg")
	check_near(kick.radius, 0.15, 0.0001, "the default radius")
	configure(fighter.add_attack_window(), {"socket_ids": ["Kick"]})
	build.dummy("Underfoot", Vector3.DOWN * 0.2)
	build.dummy("AtBladesReach", bearing(0))
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["Underfoot"])


func test_registered_ids_are_listed_until_they_are_taken_away():
	var fighter = build.animated_fighter()
	fighter.trace.register_sphere_socket("Fist", "hand")
	fighter.trace.register_capsule_socket("Kick", "leg")
	check_tags(fighter.trace.get_registered_socket_ids(), ["Blade", "Fist", "Kick"])
	fighter.trace.unregister_trace_socket("Fist")
	check_tags(fighter.trace.get_registered_socket_ids(), ["Blade", "Kick"])
	fighter.trace.unregister_all_sockets()
	check_tags(fighter.trace.get_registered_socket_ids(), [])
	check(fighter.trace.register_sphere_socket("Fist", "hand") != null, "an id can be used again")
