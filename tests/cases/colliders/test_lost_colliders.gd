extends "res://kit/test_case.gd"
## A simulation that blows up leaves bodies whose place or speed is NaN.


func test_a_body_whose_speed_is_nan_spoils_no_swing():
	var fighter = build.fighter()
	var crate = build.body(RigidBody3D.new(), "Crate", bearing(-30))
	crate.gravity_scale = 0
	build.dummy("Foe", bearing(30))
	fighter.aim(-60)
	await ticks(2)
	crate.linear_velocity = Vector3(NAN, 0, 0)
	fighter.trace.start_tracing()
	fighter.aim(60)
	# Gone once the tick has been swept, before the engine can step it.
	crate.free.call_deferred()
	await ticks(2)
	check_hits(fighter, ["Crate", "Foe"])


func test_a_target_whose_place_is_nan_is_nowhere_until_it_has_one():
	tolerate_message(["is_finite"])
	var fighter = build.fighter()
	var foe = build.dummy("Foe", bearing(0))
	fighter.aim(-40)
	fighter.trace.start_tracing()
	await ticks(2)
	foe.set_notify_transform(false)
	foe.position = Vector3(NAN, 0, 0)
	await turn(fighter, -40, 40)
	check_hits(fighter, [])
	foe.position = bearing(0)
	await turn(fighter, 40, -40)
	check_hits(fighter, ["Foe"])
