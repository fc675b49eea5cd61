extends "res://kit/test_case.gd"
## One tick may sweep several frames, and a handler in the first may change the socket.


func test_a_handler_that_reshapes_the_socket_loses_no_later_hit():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.1, 0.9)
	var names = range(40).map(func(index): return "Foe%d" % index)
	for index in names.size():
		build.dummy(names[index], bearing(index * 1.3 - 26, 0.5), Shapes.sphere(0.002))
	var reshape = func(_hit):
		var is_box = fighter.blade.shape == MeleeSocket.SHAPE_BOX
		fighter.blade.shape = MeleeSocket.SHAPE_SPHERE if is_box else MeleeSocket.SHAPE_BOX
		fighter.trace.strike_line(Vector3.UP * 5, Vector3.UP * 6)
	fighter.blade.shape = MeleeSocket.SHAPE_SPHERE
	fighter.blade.size = Vector3.ONE * 0.1
	fighter.trace.melee_hit.connect(reshape)
	fighter.attack()
	await seconds(1.1)
	check_hits(fighter, names)
