extends "res://kit/test_case.gd"
## Contact is found in relative motion. A small ball drops through the plane of the swing, 1 m
## ahead of the fighter, at the instant that the blade passes or a little off it.

const DROP_SPEED = 20.0
## Radians a second, and so metres a second where the ball drops.
const TURN_SPEED = 10.0
const BLADE_RADIUS = 0.02
const BALL_RADIUS = 0.03
## Seconds. At these speeds it leaves 2 cm of air between blade and ball.
const NEAR_MISS = 0.008
## When the blade passes, in seconds: spread so as to fall at every phase of a frame.
const INSTANTS = [0.403, 0.426, 0.449, 0.472, 0.495]


func test_a_body_moved_in_physics():
	await _check_crossings(_drop_body.bind(true))


func test_a_body_moved_in_render_frames():
	await _check_crossings(_drop_body.bind(false))


func test_a_character_that_moves_and_slides():
	await _check_crossings(_drop_character)


func test_a_hurtbox_on_a_bone_animated_in_physics_mode():
	await _check_crossings(_drop_bone.bind(PHYSICS))


func test_a_hurtbox_on_a_bone_animated_in_idle_mode():
	await _check_crossings(_drop_bone.bind(IDLE))


func test_a_target_that_runs_through_a_still_blade():
	var fighters = {}
	for in_physics in [true, false]:
		for speed in [3.0, 10.0, 20.0]:
			var plot = build.plot()
			var fighter = _thin_bladed(plot.fighter())
			var ball = plot.dummy("Ball", _place(0, 0.413, speed), Shapes.sphere(BALL_RADIUS))
			plot.driver(func(time): ball.position = _place(time, 0.413, speed), in_physics)
			fighter.trace.start_tracing()
			fighters["%d m/s, in physics: %s" % [speed, in_physics]] = fighter
	await seconds(0.6)
	for title in fighters:
		var top_of_blade = fighters[title].to_global(Vector3(0, BLADE_RADIUS, -1))
		check_contact(fighters[title], top_of_blade, Vector3.DOWN, title)


func test_a_target_that_crosses_in_the_first_tick_of_a_window():
	var fighter = _thin_bladed(build.fighter())
	var stride = DROP_SPEED * get_physics_process_delta_time()
	var ball = build.dummy("Ball", Vector3(0, stride * 3.5, -1), Shapes.sphere(BALL_RADIUS))
	ball.velocity = Vector3.DOWN * DROP_SPEED
	await ticks()
	for tick in 5:
		if tick == 3:
			fighter.trace.start_tracing()
		ball.move_and_slide()
		await ticks()
	check_hits(fighter, ["Ball"])


func test_a_rigid_body_that_flies_through_a_still_blade():
	var fighter = _thin_bladed(build.fighter())
	var ball = RigidBody3D.new()
	ball.linear_velocity = Vector3.DOWN * DROP_SPEED
	build.body(ball, "Ball", Vector3(0, 4.1, -1), Shapes.sphere(BALL_RADIUS))
	fighter.trace.start_tracing()
	await seconds(0.4)
	check_hits(fighter, ["Ball"])


func test_a_target_that_keeps_ahead_of_the_blade_is_not_hit():
	var fighter = build.boxer()
	var runner = build.dummy("Runner", bearing(0, 0.7))
	fighter.hand.position = bearing(0, 0.5)
	await settle()
	fighter.trace.start_tracing()
	await ticks(2)
	var chase = func(time):
		fighter.hand.position = bearing(0, 0.5 + DROP_SPEED * time)
		runner.position = bearing(0, 0.7 + DROP_SPEED * time)
	build.driver(chase)
	await seconds(0.3)
	check_hits(fighter, [])


func test_a_target_that_teleports_across_the_blade_is_not_hit():
	var fighter = build.fighter()
	var blinker = build.dummy("Blinker", Vector3(0.3, 0, -1))
	fighter.trace.start_tracing()
	await settle()
	blinker.position.x = -30
	await settle()
	check_hits(fighter, [])


## `stage(plot, blade_instant, ball_instant)` builds one crossing and returns its fighter.
func _check_crossings(stage):
	var crossings = []
	for instant in INSTANTS:
		for lateness in [0.0, NEAR_MISS, -NEAR_MISS]:
			var fighter = stage.call(build.plot(), instant, instant + lateness)
			fighter.trace.start_tracing()
			crossings.append({"fighter": fighter, "instant": instant, "lateness": lateness})
	await seconds(0.6)
	for crossing in crossings:
		var title = "at %s s, %s s late" % [crossing.instant, crossing.lateness]
		check_hits(crossing.fighter, ["Ball"] if crossing.lateness == 0 else [], title)


func _drop_body(plot, blade_instant, ball_instant, in_physics):
	var ball = plot.dummy("Ball", _place(0, ball_instant), Shapes.sphere(BALL_RADIUS))
	plot.driver(func(time): ball.position = _place(time, ball_instant), in_physics)
	return _turning_fighter(plot, blade_instant, in_physics)


func _drop_character(plot, blade_instant, ball_instant):
	var ball = plot.dummy("Ball", _place(0, ball_instant), Shapes.sphere(BALL_RADIUS))
	ball.velocity = Vector3.DOWN * DROP_SPEED
	# With threaded physics, a new body cannot slide until a getter has flushed its arrival.
	PhysicsServer3D.body_get_space(ball.get_rid())
	plot.driver(func(_time): ball.move_and_slide())
	return _turning_fighter(plot, blade_instant, true)


func _drop_bone(plot, blade_instant, ball_instant, mode):
	var foe = plot.dummy_with_bone("Ball", Vector3.ZERO, Shapes.sphere(BALL_RADIUS))
	foe.get_node("Skeleton").set_bone_pose_position(0, _place(0, ball_instant))
	var drop = Animation.new()
	Clips.bake(drop, Animation.TYPE_POSITION_3D, "Skeleton:head", _place.bind(ball_instant))
	var player = plot.under(foe).add(AnimationPlayer.new(), "AnimationPlayer")
	player.callback_mode_process = mode
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"drop", drop)
	player.play(&"drop")

	var fighter = _thin_bladed(plot.animated_fighter(mode))
	var spin = Clips.turning(_blade_bearing(0, blade_instant), _blade_bearing(1, blade_instant))
	fighter.library.add_animation(&"spin", spin)
	fighter.aim(_blade_bearing(0, blade_instant))
	fighter.player.play(&"spin")
	return fighter


func _turning_fighter(plot, instant, in_physics):
	var fighter = _thin_bladed(plot.fighter())
	fighter.aim(_blade_bearing(0, instant))
	plot.driver(func(time): fighter.aim(_blade_bearing(time, instant)), in_physics)
	return fighter


func _thin_bladed(fighter):
	fighter.blade.radius = BLADE_RADIUS
	return fighter


func _blade_bearing(time, instant):
	return rad_to_deg(TURN_SPEED * (time - instant))


func _place(time, instant, speed = DROP_SPEED):
	return Vector3(0, speed * (instant - time), -1)
