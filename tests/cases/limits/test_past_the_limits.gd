extends "res://kit/test_case.gd"
## Past a limit there is one message, the rest still works, and all is well once the excess has
## gone. `cargo xtask abuse` runs these again, further past, under a cap on memory and time.

var _excess = 4.0 if "far" in OS.get_cmdline_user_args() else 1.05


func test_too_many_sockets():
	expect_message(["Trace", "has over 256 sockets"])
	var fighter = build.fighter()
	var spikes = build.under(fighter.weapon).add(Node3D.new(), "Spikes")
	for index in int(256 * _excess):
		spikes.add_child(Fighter.new_blade("Spike%d" % index))
	build.dummy("Foe", bearing(0))
	await swing(fighter)
	check_equal(fighter.trace.get_registered_socket_ids().size(), 256, "sockets")
	spikes.free()
	await swing(fighter)
	check_hits(fighter, ["Foe", "Foe"])


func test_too_many_colliders():
	expect_message(["Fighter", "has over 2048 colliders within reach"])
	var fighter = build.fighter()
	var heap = build.under(build.add(Node3D.new(), "Heap"))
	var pebble = Shapes.sphere(0.001)
	for index in int(2048 * _excess):
		var place = Vector3(index % 80 * 0.02 - 0.8, -0.3, -0.2 - floorf(index / 80.0) * 0.015)
		heap.scenery("Pebble%d" % index, place, pebble)
	await swing(fighter, -60, 60, 1)
	heap.parent.free()
	build.dummy("Foe", bearing(0))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_a_blade_that_is_too_long():
	build.scenery("Ground", Vector3(0, -2, 0), Shapes.heightmap(64, 0))
	build.dummy("Foe", bearing(0))
	var lengths = [2e4, 1e6, 1e12, 1e30]
	expect_message(["Fighter", "reaches over 10000 metres"], lengths.size())
	for length in lengths:
		var fighter = build.fighter()
		fighter.blade.end_offset = Vector3(0, 0, -length)
		await swing(fighter)
		fighter.blade.end_offset = Vector3(0, 0, -1)
		fighter.events.clear()
		await swing(fighter)
		check_hits(fighter, ["Foe"])
		fighter.free()


func test_a_fist_that_is_too_fast():
	build.dummy("Foe", bearing(0, 2))
	var distances = [2e4, 1e6, 1e12, 1e30]
	expect_message(["Fighter", "reaches over 10000 metres"], distances.size())
	for distance in distances:
		var fighter = build.boxer()
		await thrust(fighter, bearing(0, 0.5), bearing(0, distance))
		check_hits(fighter, ["Foe"])
		fighter.free()


func test_a_strike_that_is_too_long():
	expect_message(["Fighter", "reaches over 10000 metres"])
	var fighter = build.fighter()
	build.dummy("Foe", bearing(0, 2))
	await ticks(2)
	fighter.trace.strike_line(Vector3.ZERO, bearing(0, 987654.3))
	check_hits(fighter, ["Foe"])


func test_a_handler_that_strikes_again_for_ever():
	var fighter = build.fighter()
	build.dummy("Foe", bearing(0, 2))
	var strike = fighter.trace.strike_line.bind(Vector3.ZERO, bearing(0, 3))
	fighter.trace.melee_hit.connect(strike.unbind(1))
	await ticks(2)
	strike.call()
	await ticks(10)
	check(fighter.events.hits.size() in range(10, 100), "a few land in each tick")


func test_a_handler_that_strikes_twice_for_each_hit():
	expect_message(["Trace", "strikes waiting"])
	var fighter = build.fighter()
	build.dummy("Foe", bearing(0, 2))
	var strike = fighter.trace.strike_line.bind(Vector3.ZERO, bearing(0, 3))
	var twice = func(_hit): return [strike.call(), strike.call()]
	fighter.trace.melee_hit.connect(twice)
	await ticks(2)
	strike.call()
	await ticks(3)
	fighter.trace.melee_hit.disconnect(twice)
	await ticks(2)
	fighter.events.clear()
	strike.call()
	await ticks(2)
	check_hits(fighter, ["Foe"])
