extends "res://kit/test_case.gd"
## What each socket shape covers. Targets are balls 10 cm in radius.


func test_a_new_socket_is_a_blade_along_y():
	var fighter = build.boxer()
	fighter.blade.free()
	fighter.weapon.add_child(MeleeSocket.new())
	build.dummy("Tip", Vector3(0, 1.14, -1))
	build.dummy("AboveTip", Vector3(0, 1.16, -1.5))
	build.dummy("Side", Vector3(0.14, 0.5, -2))
	build.dummy("Beside", Vector3(0.16, 0.5, -2.5))
	build.dummy("BelowHilt", Vector3(0, -0.16, -3))
	await thrust(fighter)
	check_hits(fighter, ["Tip", "Side"])


func test_a_sphere_reaches_its_radius_and_no_further():
	var fighter = build.boxer()
	fighter.blade.radius = 0.3
	build.dummy("Grazed", Vector3(0.398, 0, -2))
	build.dummy("Spared", Vector3(-0.402, 0, -2))
	build.dummy("PastTheEnd", Vector3(0, 0, -4.402))
	await thrust(fighter)
	check_hits(fighter, ["Grazed"])


func test_a_capsule_lies_along_its_travel():
	var fighter = build.boxer()
	fighter.blade.shape = MeleeSocket.SHAPE_CAPSULE
	fighter.blade.capsule_half_height = 0.5
	build.dummy("Above", Vector3(0, 0.16, -2))
	build.dummy("Beside", Vector3(0, 0, -2.16))
	build.dummy("Ahead", Vector3(1.59, 0, -2))
	build.dummy("TooFarBehind", Vector3(-1.61, 0, -2))
	await thrust(fighter, Vector3(-1, 0, -2), Vector3(1, 0, -2))
	check_hits(fighter, ["Ahead"])


func test_a_two_point_blade_hits_along_its_whole_length():
	var fighter = build.fighter()
	build.dummy("Hilt", bearing(-35, 0.36))
	build.dummy("Middle", bearing(0, 1.0))
	build.dummy("Tip", bearing(35, 1.64))
	build.dummy("ShortOfHilt", bearing(35, 0.34))
	build.dummy("BeyondTip", bearing(-35, 1.66))
	await swing(fighter)
	check_hits(fighter, ["Hilt", "Middle", "Tip"])


func test_a_blade_stretches_to_its_end_node():
	var fighter = build.fighter()
	var tip = build.under(fighter.weapon).add(Marker3D.new(), "Tip", Vector3(0, 0, -1))
	fighter.blade.end_node = tip
	build.dummy("Far", bearing(0, 3))
	build.dummy("TooFar", bearing(0, 4.16))
	fighter.trace.start_tracing()
	await ticks(2)
	check_hits(fighter, [], "before it stretches")
	tip.position.z = -4
	await ticks()
	check_contact(fighter, bearing(0, 2.9), Vector3.BACK)


func test_a_box_covers_its_size_to_the_corners():
	var fighter = build.boxer()
	fighter.blade.shape = MeleeSocket.SHAPE_BOX
	fighter.blade.size = Vector3(1.0, 0.4, 0.2)
	build.dummy("Side", Vector3(0.595, 0, -1))
	build.dummy("Beside", Vector3(-0.605, 0, -1))
	build.dummy("Top", Vector3(0, 0.295, -2))
	build.dummy("Below", Vector3(0, -0.305, -2))
	build.dummy("Corner", Vector3(0.495, 0.195, -3), Shapes.sphere(0.002))
	await thrust(fighter)
	check_hits(fighter, ["Side", "Top", "Corner"])


func test_a_box_turns_with_its_socket():
	var fighter = build.boxer()
	fighter.blade.shape = MeleeSocket.SHAPE_BOX
	fighter.blade.size = Vector3(0.02, 0.02, 3.0)
	build.dummy("InTheTurn", bearing(20, 1.4))
	build.dummy("OutOfReach", bearing(-20, 1.62))
	await swing(fighter, -50, 50, 1)
	check_hits(fighter, ["InTheTurn"])


func test_scale_stretches_the_blade_but_not_its_radius():
	var fighter = build.fighter()
	fighter.weapon.scale = Vector3.ONE * 2
	build.dummy("Far", bearing(0, 2.9))
	build.dummy("Above", bearing(20, 2) + Vector3.UP * 0.16)
	await swing(fighter)
	check_hits(fighter, ["Far"])


func test_a_window_sweeps_only_the_sockets_it_names():
	var fighter = build.fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Upper", Fighter.HILT + Vector3.UP)
	build.dummy("Low", bearing(30))
	build.dummy("High", bearing(30) + Vector3.UP)
	fighter.trace.start_tracing(["Upper"])
	await turn(fighter, 0, 60)
	if check_hits(fighter, ["High"]):
		check_equal(fighter.events.hits[0].socket_id, "Upper")
