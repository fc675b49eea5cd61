extends "res://kit/test_case.gd"
## The blade turns 120 degrees in one tick. Followed as a curve it passes "OnTheArc"; cut short in
## a straight line it passes "OnTheChord".

var _fighter


func _ready():
	_fighter = build.fighter()
	_fighter.blade.radius = 0.01


func test_the_defaults_follow_the_curve():
	await _check_passes(["OnTheArc"])


func test_one_sub_step_is_a_straight_line():
	_fighter.trace.max_sub_steps = 1
	await _check_passes(["OnTheChord"])


func test_a_piece_shorter_than_sub_step_distance_is_not_cut():
	_fighter.trace.sub_step_distance = 10
	await _check_passes(["OnTheChord"])


func test_a_few_sub_steps_come_near_the_curve():
	_fighter.trace.max_sub_steps = 4
	await _check_passes(["OnTheArc"])


func test_the_defaults_keep_within_2_mm_of_the_curve():
	var grazed = []
	for degrees in range(-55, 56, 7):
		grazed.append("Grazed%d" % degrees)
		build.dummy(grazed[-1], bearing(degrees, 1.5175), Shapes.sphere(0.01))
		build.dummy("Outside", bearing(degrees + 3, 1.5225), Shapes.sphere(0.01))
		build.dummy("Inside", bearing(degrees + 3, 0.4775), Shapes.sphere(0.01))
	await swing(_fighter, -60, 60, 1)
	check_hits(_fighter, grazed)


func test_no_setting_lets_a_blade_tunnel():
	_fighter.trace.max_sub_steps = 1
	_fighter.trace.sub_step_distance = 100
	_fighter.blade.radius = 0.001
	build.dummy("Wire", bearing(11, 0.6), Shapes.capsule(0.001, 1))
	await swing(_fighter, -60, 60, 1)
	check_hits(_fighter, ["Wire"])


func _check_passes(names):
	build.dummy("OnTheArc", bearing(10, 1.35), Shapes.sphere(0.02))
	build.dummy("OnTheChord", bearing(0, 0.35), Shapes.sphere(0.02))
	await swing(_fighter, -60, 60, 1)
	check_hits(_fighter, names)
