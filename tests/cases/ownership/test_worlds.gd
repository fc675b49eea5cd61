extends "res://kit/test_case.gd"
## Split screens, previews and servers keep several World3Ds, with things at the same places.


func test_a_blade_hits_only_what_is_in_its_own_world():
	var worlds = {"Main": build, "Left": _add_world(), "Right": _add_world()}
	var fighters = {}
	for world in worlds:
		fighters[world] = worlds[world].fighter()
		worlds[world].dummy(world + "Foe", bearing(30))
	await ticks()
	for fighter in fighters.values():
		fighter.trace.start_tracing()
		fighter.aim(60)
	await ticks(2)
	for world in worlds:
		check_hits(fighters[world], [world + "Foe"])


func test_a_wielder_can_move_to_another_world():
	var other = _add_world()
	var fighter = build.fighter()
	build.dummy("Here", bearing(0))
	other.dummy("There", bearing(0))
	await swing(fighter)
	fighter.reparent(other.parent)
	await swing(fighter)
	check_hits(fighter, ["Here", "There"])


func test_a_target_that_left_for_another_world_is_not_hit():
	var other = _add_world()
	var fighter = build.fighter()
	var foe = build.dummy("Foe", bearing(15))
	fighter.trace.start_tracing()
	await ticks(2)
	foe.reparent(other.parent)
	await turn(fighter, 0, 60)
	check_hits(fighter, [])


func test_a_world_can_be_freed_in_mid_swing():
	var doomed = _add_world()
	doomed.fighter().trace.start_tracing()
	doomed.dummy("Doomed", bearing(15))
	var fighter = build.fighter()
	build.dummy("Foe", bearing(30))
	fighter.trace.start_tracing()
	await ticks(2)
	doomed.parent.free()
	await turn(fighter, 0, 60)
	check_hits(fighter, ["Foe"])


func _add_world():
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	return build.under(build.add(viewport, "World"))
