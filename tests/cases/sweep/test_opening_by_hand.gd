extends "res://kit/test_case.gd"
## Windows that a script opens and closes.


func test_nothing_is_hit_while_no_window_is_open():
	var fighter = build.fighter()
	build.dummy("Before", bearing(-30))
	build.dummy("During", bearing(0))
	build.dummy("After", bearing(30))
	await turn(fighter, 0, -45, 2)
	await turn(fighter, -45, -15, 2)
	fighter.trace.start_tracing()
	check(fighter.trace.is_tracing(), "it is tracing")
	await turn(fighter, -15, 15)
	fighter.trace.stop_tracing()
	await turn(fighter, 15, 45, 2)
	check(not fighter.trace.is_tracing(), "it has stopped")
	check_hits(fighter, ["During"])


func test_only_the_movement_between_start_and_stop_is_swept():
	var fighter = build.fighter()
	build.dummy("Before", bearing(30))
	build.dummy("During", bearing(60))
	build.dummy("After", bearing(90))
	await ticks()
	fighter.aim(45)
	fighter.trace.start_tracing()
	fighter.aim(75)
	fighter.trace.stop_tracing()
	fighter.aim(105)
	await ticks(2)
	check_equal(fighter.events.story, ["opened", "hit During", "response During", "closed"])


func test_a_swing_made_in_render_frames_is_signalled_in_the_physics_step():
	var fighter = build.fighter()
	build.dummy("Foe", bearing(30))
	await frames()
	fighter.trace.start_tracing()
	await frames()
	fighter.aim(60)
	await frames()
	fighter.trace.stop_tracing()
	await settle()
	check_equal(fighter.events.story, ["opened", "hit Foe", "response Foe", "closed"])
	check_equal(fighter.events.signals_outside_physics, 0)


func test_a_window_node_opens_and_closes_with_its_own_damage():
	var fighter = build.fighter()
	var config = DamageConfig.new()
	config.damage = 25
	var window = fighter.add_window({"damage_config": config})
	var dummy = build.dummy("Foe", bearing(30))
	window.open()
	check(window.is_open(), "the window is open")
	await turn(fighter, 0, 60)
	window.close()
	await ticks()
	check(not window.is_open(), "the window is closed")
	check_equal(dummy.damage_taken, [25.0])
	if check_equal(fighter.events.interruptions(), [false]):
		var closed = fighter.events.closed[0]
		check_equal(closed.window, window, "window")
		check_equal(closed.damage_config, config, "damage_config")
		check_equal(Recorder.struck_by(closed), ["Foe"])


func test_opening_an_open_window_starts_a_new_swing():
	var fighter = build.fighter()
	var window = fighter.add_window()
	build.dummy("Foe", bearing(30))
	window.open()
	await turn(fighter, 0, 60)
	window.open()
	await turn(fighter, 60, 0)
	check_hits(fighter, ["Foe", "Foe"])
	check_equal(fighter.events.opened.size(), 2, "opened")
	check_equal(fighter.events.closed.size(), 1, "closed")


func test_closing_what_is_not_open_does_nothing():
	var fighter = build.fighter()
	fighter.add_window().close()
	fighter.trace.stop_tracing()
	await ticks(2)
	check_equal(fighter.events.story, [])


func test_a_window_elsewhere_uses_the_trace_it_is_given():
	var fighter = build.fighter()
	var window = MeleeTraceWindow.new()
	window.trace = fighter.trace
	fighter.weapon.add_child(window)
	build.dummy("Foe", bearing(30))
	window.open()
	await turn(fighter, 0, 60)
	check_hits(fighter, ["Foe"])


func test_the_wielder_and_what_it_carries_are_never_hit():
	var fighter = build.fighter()
	fighter.blade.position = Vector3.ZERO
	build.under(fighter).area("Hurtbox", bearing(-30, 0.7))
	build.under(fighter).body(AnimatableBody3D.new(), "Shield", bearing(-10, 0.7))
	build.under(fighter).dummy("Parrot", bearing(10, 0.7))
	build.dummy("Foe", bearing(40, 0.7))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_a_sensor_is_reported_once_and_takes_no_blow():
	var fighter = build.fighter()
	fighter.trace.sense_groups = PackedStringArray(["guard"])
	build.area("Guard", bearing(-20), Shapes.sphere(0.3)).add_to_group("guard")
	build.dummy("Foe", bearing(30))
	await swing(fighter, -60, 60, 12)
	check_equal(
		fighter.events.story, ["opened", "sensed Guard", "hit Foe", "response Foe", "closed"]
	)
