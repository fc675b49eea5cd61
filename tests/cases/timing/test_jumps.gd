extends "res://kit/test_case.gd"
## A jump is not swept, and the swing carries on from where it lands.

const STEP_ASIDE = Vector3(1, 0, 0)

var _fighter


func _ready():
	_fighter = build.fighter()


func test_a_fast_step_is_swept():
	await _check_sidestep(STEP_ASIDE, ["Between", "Beyond"])


func test_moving_faster_than_teleport_speed_is_a_jump():
	await _check_sidestep(STEP_ASIDE * 2, ["Beyond"])


func test_teleport_speed_can_be_lowered():
	_fighter.trace.teleport_speed = 30
	await _check_sidestep(STEP_ASIDE, ["Beyond"])


func test_teleport_speed_can_be_raised():
	_fighter.trace.teleport_speed = 1000
	await _check_sidestep(STEP_ASIDE * 10, ["Between", "Beyond"])


func test_break_path_makes_a_jump():
	await _check_sidestep(STEP_ASIDE, ["Beyond"], _fighter.trace.break_path)


func test_resetting_physics_interpolation_makes_a_jump():
	get_tree().physics_interpolation = true
	await _check_sidestep(STEP_ASIDE, ["Beyond"], _fighter.reset_physics_interpolation)


func test_a_turn_under_90_degrees_is_swept():
	await _check_turn(85, ["Between", "Beyond"])


func test_a_turn_over_90_degrees_is_a_jump():
	await _check_turn(95, ["Beyond"])


# One frame's movement all arrives in a single tick, which must not make it look faster.
func test_a_sprint_in_render_frames_is_not_a_jump():
	_fighter.trace.start_tracing()
	var names = []
	for index in 8:
		names.append("Foe%d" % index)
		build.dummy(names[-1], Vector3(1 + index * 0.7, 0, -1))
	build.driver(func(time): _fighter.position.x = 30 * time, false)
	await seconds(0.3)
	check_hits(_fighter, names)


func test_a_weapon_moved_to_the_other_hand_jumps():
	var offhand = build.under(_fighter).add(Node3D.new(), "Offhand")
	offhand.rotation_degrees.y = 60
	build.dummy("Between", bearing(30))
	_fighter.trace.start_tracing()
	await settle()
	_fighter.weapon.reparent(offhand, false)
	await settle()
	check_hits(_fighter, [], "on the way")
	build.dummy("Beyond", bearing(90))
	offhand.rotation_degrees.y = 110
	await settle()
	check_hits(_fighter, ["Beyond"])


func test_a_seek_within_a_window_sweeps_nothing_between():
	var fighter = _seeker(IDLE)
	fighter.attack()
	await until(fighter.trace.is_tracing, "it opens")
	fighter.player.seek(0.7, true)
	await seconds(0.5)
	check_hits(fighter, ["Beyond"])


func test_a_seek_under_a_swing_opened_by_hand_sweeps_nothing_between():
	var fighter = _seeker(PHYSICS, false)
	fighter.attack()
	await until(func(): return fighter.progress() > 0.05, "the clip plays")
	fighter.trace.start_tracing()
	await ticks(2)
	fighter.player.seek(0.7, true)
	await seconds(0.5)
	check_hits(fighter, ["Beyond"])


func test_break_path_marks_a_seek_in_manual_mode():
	var fighter = _seeker(MANUAL)
	fighter.attack()
	for step in [0.0, 0.1, 0.1]:
		fighter.player.advance(step)
		await ticks()
	fighter.trace.break_path()
	fighter.player.seek(0.7, true)
	for step in [0.0, 0.1, 0.1]:
		fighter.player.advance(step)
		await ticks()
	check_hits(fighter, ["Beyond"])


func test_a_turn_over_90_degrees_by_root_motion_is_swept():
	_fighter.free()
	var fighter = build.animated_fighter(PHYSICS)
	var spin = Clips.turning(0, 0)
	var turn_at = func(time): return Clips.yaw(120 * clampf((time - 0.3) / 0.1, 0, 1))
	Clips.bake(spin, Animation.TYPE_ROTATION_3D, "Skeleton:root", turn_at)
	fighter.library.add_animation(&"spin", spin)
	fighter.player.root_motion_track = "Skeleton:root"
	var follow = func(): fighter.quaternion *= fighter.player.get_root_motion_rotation()
	fighter.player.mixer_applied.connect(follow)
	fighter.add_window({"animation": &"spin", "start_time": 0.15, "end_time": 0.65})
	build.dummy("Between", bearing(60))
	await step_at(10)
	fighter.player.play(&"spin")
	await seconds(1)
	check_near(fighter.rotation_degrees.y, 120.0, 0.1, "the wielder's turn")
	check_hits(fighter, ["Between"])


## Moves the wielder in one tick, past "Between", and then on at a walk through "Beyond".
func _check_sidestep(step, names, after_step = Callable()):
	build.dummy("Between", bearing(0) + step / 2)
	build.dummy("Beyond", bearing(0) + step + Vector3.RIGHT * 0.3)
	_fighter.trace.start_tracing()
	await settle()
	_fighter.position += step
	if after_step.is_valid():
		after_step.call()
	await settle()
	for _stride in 5:
		_fighter.position.x += 0.1
		await ticks()
	check_hits(_fighter, names)


func _check_turn(degrees, names):
	build.dummy("Between", bearing(degrees / 2.0))
	build.dummy("Beyond", bearing(degrees + 20))
	_fighter.trace.start_tracing()
	await settle()
	_fighter.rotation_degrees.y = degrees
	await settle()
	_fighter.rotation_degrees.y += 40
	await settle()
	check_hits(_fighter, names)


func _seeker(mode, with_window = true):
	_fighter.free()
	var fighter = build.animated_fighter(mode)
	if with_window:
		fighter.add_attack_window(0.05, 0.95)
	build.dummy("Between", bearing(Clips.bearing_at(0.55)))
	build.dummy("Beyond", bearing(Clips.bearing_at(0.85)))
	return fighter
