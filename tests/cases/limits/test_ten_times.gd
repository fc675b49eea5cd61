extends "res://kit/test_case.gd"
## Ten times what a big game asks, and still every hit lands once. docs/limits.md has the sizes.


func test_eighty_sockets_each_hit_their_own_target():
	var fighter = build.fighter()
	fighter.blade.free()
	for index in 80:
		var socket = Fighter.new_blade("Blade%d" % index)
		socket.position.y = index * 0.3
		fighter.weapon.add_child(socket)
		build.dummy("Foe%d" % index, bearing(index - 40) + Vector3.UP * index * 0.3)
	await swing(fighter)
	var pairs = fighter.events.hits.map(func(hit): return [hit.socket_id, hit.target.name])
	var wanted = range(80).map(func(index): return [&"Blade%d" % index, &"Foe%d" % index])
	check_equal(str(pairs).replace("&", ""), str(wanted).replace("&", ""), "sockets and targets")


func test_one_swing_hits_a_thousand_targets_in_order():
	var fighter = build.fighter()
	var ball = Shapes.sphere(0.0005)
	var names = range(1000).map(func(index): return "Foe%d" % index)
	for index in names.size():
		build.dummy(names[index], bearing(index * 0.1 - 50), ball)
	await swing(fighter)
	check_hits(fighter, names)


func test_a_fist_at_a_thousand_metres_a_second_hits_a_sheet():
	var fighter = build.boxer()
	build.dummy("Sheet", Vector3(0, 0, -9), Shapes.sheet(1))
	await thrust(fighter, Vector3(0, 0, -0.5), Vector3(0, 0, -0.5 - 1000.0 / 60.0))
	if check_contact(fighter, Vector3(0, 0, -9), Vector3.BACK):
		check_near(fighter.events.hits[0].blade_velocity.length(), 1000.0, 1.0, "speed")


func test_a_blade_of_a_hundred_metres_hits_a_coin_at_its_tip():
	var fighter = build.fighter()
	fighter.blade.end_offset = Vector3(0, 0, -100)
	build.dummy("Coin", bearing(7, 100), Shapes.sphere(0.01))
	build.dummy("Beyond", bearing(7, 101), Shapes.sphere(0.01))
	await swing(fighter, -20, 20)
	check_hits(fighter, ["Coin"])


func test_five_hundred_fighters_swing_at_once():
	var fighters = []
	var foes = []
	for _index in 500:
		var plot = build.plot()
		fighters.append(plot.fighter())
		fighters[-1].aim(-30)
		foes.append(plot.dummy("Foe", bearing(0)))
	await ticks(2)
	for fighter in fighters:
		fighter.trace.start_tracing()
		fighter.aim(30)
	await ticks(2)
	check(foes.all(func(foe): return foe.damage_taken.size() == 1), "each foe is hit once")


func test_three_hundred_windows_on_one_trace_each_open_once():
	var fighter = build.animated_fighter()
	var windows = []
	for index in 300:
		windows.append(fighter.add_attack_window(0.05 + index * 0.003, 0.052 + index * 0.003))
	await settle()
	fighter.attack()
	await seconds(1.1)
	check_equal(fighter.events.closed.map(func(it): return it.window), windows, "windows")
