extends "res://kit/test_case.gd"
## A steady tick without hits leaves the heap alone. Only a development build counts.

const ALLOCATIONS := "MeleeTrace/Allocations"


func test_a_swing_on_a_player_that_passes_a_moving_target():
	await _check_steady(build.animated_fighter(PHYSICS))


func test_a_swing_in_idle_mode():
	await _check_steady(build.animated_fighter(IDLE))


func test_a_swing_on_a_tree():
	var fighter = build.animated_fighter(PHYSICS)
	fighter.add_tree(Graphs.one_shot())
	await _check_steady(fighter)


func _check_steady(fighter):
	fighter.add_attack_window(0.1, 0.9)
	build.scenery("Floor", Vector3.DOWN, Shapes.box(Vector3(20, 0.2, 20)))
	# So close over the blade that only the exact sweep can tell that it misses.
	var foe = build.dummy("Foe", bearing(Clips.bearing_at(0.6)), Shapes.sphere(0.2))
	foe.position.y = 0.252
	build.driver(
		func(_delta):
			foe.rotate_y(0.1)
			fighter.position.x += 0.001
	)
	await settle()
	if not Performance.has_custom_monitor(ALLOCATIONS):
		skip("only a development build counts allocations")
		return
	# The first swing sizes the shared buffers.
	fighter.attack()
	await seconds(1.5)
	fighter.attack()
	await seconds(0.35)
	var before = Performance.get_custom_monitor(ALLOCATIONS)
	await seconds(0.4)
	check_equal(Performance.get_custom_monitor(ALLOCATIONS) - before, 0.0, "allocations")
	check(fighter.trace.is_tracing(), "the window is still open")
	check_hits(fighter, [])
