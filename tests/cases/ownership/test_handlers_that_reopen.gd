extends "res://kit/test_case.gd"
## Handlers that open and close windows in the middle of a sweep. The blade passes through
## First and Second within one tick.

var _fighter
var _trace


func _ready():
	_fighter = build.fighter()
	_trace = _fighter.trace
	_fighter.aim(-60)
	build.dummy("First", bearing(-30))
	build.dummy("Second", bearing(30))


func test_nothing_lands_after_a_hit_handler_stops_the_swing():
	_trace.melee_hit.connect(func(hit): _trace.stop_tracing(hit.swing))
	await swing(_fighter, -60, 60, 1)
	check_hits(_fighter, ["First"])
	check_equal(_fighter.events.closed.size(), 1, "closed")


func test_nothing_lands_after_the_victim_closes_the_window():
	var window = _fighter.add_window()
	get_node("First").on_damage = window.close
	window.open()
	await turn(_fighter, -60, 60)
	await ticks()
	check_hits(_fighter, ["First"])
	check(not window.is_open(), "the window is closed")


func test_a_hit_handler_can_start_a_new_swing():
	var restart = func(_hit):
		_trace.stop_tracing()
		_trace.start_tracing()
	_trace.melee_hit.connect(restart, CONNECT_ONE_SHOT)
	_trace.start_tracing()
	await turn(_fighter, -60, 60)
	await turn(_fighter, 60, -60)
	_trace.stop_tracing()
	await ticks()
	check_equal(_hits_by_swing(), [["First"], ["Second", "First"]])


func test_a_handler_that_always_reopens_does_not_hang_the_tick():
	var window = _fighter.add_window()
	_trace.melee_hit.connect(func(_hit): window.open())
	_fighter.aim(-30)
	window.open()
	await ticks(5)
	var count = _fighter.events.hits.size()
	check(count >= 2 and count <= 50, "the blade at rest lands a few hits, not %d" % count)


func test_a_swing_can_be_stopped_as_it_opens():
	_trace.window_opened.connect(func(opened): _trace.stop_tracing(opened))
	_trace.start_tracing()
	await ticks()
	await turn(_fighter, -60, 60)
	check_equal(_fighter.events.story, ["opened", "closed"])


func test_the_next_swing_can_start_as_one_closes():
	_trace.window_closed.connect(func(_swing): _trace.start_tracing(), CONNECT_ONE_SHOT)
	await swing(_fighter, -60, 60, 1)
	await turn(_fighter, 60, -60)
	_trace.stop_tracing()
	await ticks()
	check_equal(_hits_by_swing(), [["First", "Second"], ["Second", "First"]])


func test_a_victim_can_start_a_swing_of_its_own():
	var plot = build.plot()
	var avenger = plot.fighter()
	plot.dummy("Foe", bearing(0))
	get_node("First").on_damage = func(): avenger.trace.start_tracing()
	await swing(_fighter, -60, 60, 1)
	check_hits(_fighter, ["First", "Second"])
	check_hits(avenger, ["Foe"])


func test_a_hit_handler_can_cancel_the_clip():
	_fighter.free()
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.1, 0.9)
	fighter.trace.melee_hit.connect(func(_hit): fighter.player.play(&"hurt"))
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["First"])
	check_equal(fighter.events.interruptions(), [true])


func _hits_by_swing():
	return _fighter.events.closed.map(Recorder.struck_by)
