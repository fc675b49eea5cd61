extends "res://kit/test_case.gd"
## Whatever happens to time or to drawing, the attack hits the same two dummies in one whole swing.
## Each test runs a player and a tree, in Idle and in Physics mode.

var _fighters = {}


func _ready():
	for mode in [IDLE, PHYSICS]:
		for mixer in ["player", "tree"]:
			var plot = build.plot()
			var fighter = plot.animated_fighter(mode)
			if mixer == "tree":
				fighter.add_tree(Graphs.one_shot())
			fighter.add_attack_window(0.2, 0.8)
			var clip_times = {"Early": 0.15, "First": 0.22, "Last": 0.82, "Late": 0.85}
			for dummy in clip_times:
				plot.dummy(dummy, bearing(Clips.bearing_at(clip_times[dummy]), 1.4))
			_fighters["%s, %s" % [mixer, "Idle" if mode == IDLE else "Physics"]] = fighter


func test_slow_motion():
	Engine.time_scale = 0.1
	await _attack()
	await _check_one_whole_swing()


func test_time_scale_10():
	Engine.time_scale = 10
	await _attack()
	await _check_one_whole_swing()


func test_time_scale_0_holds_the_swing_open():
	await _attack_until_open()
	Engine.time_scale = 0
	await frames(20)
	_check_all_open()
	Engine.time_scale = 1
	await _check_one_whole_swing()


func test_a_pause_holds_the_swing_open():
	await _attack_until_open()
	get_tree().paused = true
	await frames(20)
	_check_all_open()
	get_tree().paused = false
	await _check_one_whole_swing()


func test_nothing_is_hit_during_a_pause():
	var fighter = build.fighter()
	fighter.trace.start_tracing()
	await ticks()
	get_tree().paused = true
	build.dummy("Foe", bearing(0))
	await settle()
	check_hits(fighter, [], "paused")
	get_tree().paused = false
	await settle()
	check_hits(fighter, ["Foe"], "running again")


func test_ten_ticks_a_second():
	Engine.physics_ticks_per_second = 10
	await _attack()
	await _check_one_whole_swing()


func test_240_ticks_a_second():
	Engine.physics_ticks_per_second = 240
	await _attack()
	await _check_one_whole_swing()


func test_a_tick_rate_that_changes_in_mid_swing():
	await _attack_until_open()
	Engine.physics_ticks_per_second = 24
	await _check_one_whole_swing()


func test_physics_interpolation():
	get_tree().physics_interpolation = true
	await _attack()
	await _check_one_whole_swing()


func test_hidden_characters():
	hide()
	await _attack()
	await _check_one_whole_swing()


func test_a_mixer_that_stops_processing_leaves_nothing_open():
	await _attack_until_open()
	for fighter in _fighters.values():
		fighter.mixer().process_mode = PROCESS_MODE_DISABLED
	await settle()
	for title in _fighters:
		check_equal(_fighters[title].events.interruptions(), [true], title)


func _attack():
	await settle()
	for fighter in _fighters.values():
		fighter.attack()


func _attack_until_open():
	await _attack()
	await until(
		func(): return _fighters.values().all(func(it): return it.trace.is_tracing()), "all open"
	)


func _check_all_open():
	for title in _fighters:
		check(_fighters[title].trace.is_tracing(), title + " is still open")


func _check_one_whole_swing():
	await until(
		func(): return _fighters.values().all(func(it): return it.events.closed.size() > 0),
		"all close",
		6
	)
	await settle()
	for title in _fighters:
		var events = _fighters[title].events
		check_equal(events.struck, ["First", "Last"], title)
		if check_equal(events.interruptions(), [false], title):
			check_near(events.closed[0].duration, 0.6, 0.001, title + ", duration")
