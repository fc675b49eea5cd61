extends "res://kit/test_case.gd"
## Game code runs in the middle of a sweep, and may free anything. Each swing passes through
## First, Second and Third within one tick.

var _fighter
var _events
var _first
var _second


func _ready():
	_fighter = build.fighter()
	_events = _fighter.events
	_first = build.dummy("First", bearing(-30))
	_second = build.dummy("Second", bearing(0))
	build.dummy("Third", bearing(30))


func test_freeing_each_target_as_it_is_hit():
	_fighter.trace.melee_hit.connect(func(hit): hit.target.free())
	await _check_swing_hits(["First", "Second", "Third"])
	check(not is_instance_valid(_events.hits[0].target), "the hit no longer has a target")


func test_freeing_each_target_after_its_response():
	_fighter.trace.melee_hit_response.connect(func(hit, _result): hit.target.free())
	await _check_swing_hits(["First", "Second", "Third"])


func test_a_target_that_queues_its_own_death():
	_first.on_damage = _first.queue_free
	await _check_swing_hits(["First", "Second", "Third"])


func test_freeing_a_target_that_is_yet_to_be_hit():
	_first.on_damage = func(): _second.free()
	await _check_swing_hits(["First", "Third"])


func test_freeing_the_shape_that_was_hit():
	_fighter.trace.melee_hit.connect(func(hit): hit.collider.get_node("Shape").free())
	await _check_swing_hits(["First", "Second", "Third"])


func test_freeing_the_weapon():
	_on_first_hit(func(): _fighter.weapon.free())
	await _check_swing_hits(["First"])
	check_equal(_fighter.trace.get_registered_socket_ids(), [])
	check_equal(_events.closed.size(), 1, "closed")


func test_freeing_the_window():
	var window = _fighter.add_window()
	_on_first_hit(func(): window.free())
	_fighter.aim(-60)
	window.open()
	await turn(_fighter, -60, 60)
	await ticks()
	check_hits(_fighter, ["First"])
	check_equal(_events.interruptions(), [true])
	check(not _fighter.trace.is_tracing(), "the swing is over")


# The engine refuses free() on an object within its own signal, so the victim strikes back.
func test_freeing_the_trace():
	_first.on_damage = func(): _fighter.trace.free()
	await _check_swing_hits(["First"])


func test_freeing_the_wielder():
	_first.on_damage = func(): _fighter.free()
	await _check_swing_hits(["First"])


func test_freeing_the_wielder_within_its_own_signal():
	tolerate_message(["while a signal is being emitted"])
	_on_first_hit(func(): _fighter.free())
	await _check_swing_hits(["First"])


func test_taking_the_wielder_out_of_the_tree():
	_on_first_hit(func(): remove_child(_fighter))
	await _check_swing_hits(["First"])
	check(not _fighter.trace.is_tracing(), "the swing is over")
	add_child(_fighter)
	_events.clear()
	await _check_swing_hits(["First", "Second", "Third"])


func test_freeing_the_whole_level():
	var level = build.add(Node3D.new(), "Level")
	for node in [_fighter, _first, _second]:
		node.reparent(level)
	var trigger = build.dummy("Trigger", bearing(-45, 1.4))
	trigger.on_damage = func(): level.free()
	await _check_swing_hits(["Trigger"])


func test_freeing_a_wielder_spares_the_swings_of_others():
	var plot = build.plot()
	var bystander = plot.fighter()
	plot.dummy("Foe", bearing(30))
	_first.on_damage = func(): _fighter.free()
	_fighter.aim(-60)
	_fighter.trace.start_tracing()
	bystander.trace.start_tracing()
	_fighter.aim(60)
	await turn(bystander, 0, 60)
	check_equal(_events.struck, ["First"])
	check_hits(bystander, ["Foe"])


func test_freeing_another_wielder_in_mid_swing():
	var rival = build.plot().fighter()
	var rival_events = rival.events
	_first.on_damage = func(): rival.free()
	rival.trace.start_tracing()
	await _check_swing_hits(["First", "Second", "Third"])
	check_equal(rival_events.struck, [])


func test_freeing_the_weapon_as_the_window_opens():
	_fighter.trace.window_opened.connect(func(_swing): _fighter.weapon.free())
	await _check_swing_hits([])


func test_freeing_the_skeleton_and_its_player_in_mid_clip():
	_fighter.free()
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.1, 0.9)
	_first.on_damage = func(): fighter.model.free()
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["First"])
	check_equal(fighter.events.interruptions(), [true])


func test_a_swing_can_be_read_after_everyone_is_gone():
	var opened = await swing(_fighter)
	for node in get_children():
		node.free()
	if check_equal(opened.hits.size(), 3, "hits"):
		check(not is_instance_valid(opened.hits[0].collider), "the collider reads as gone")
		check_equal(opened.hits[0].socket_id, "Blade")


func _on_first_hit(action):
	_fighter.trace.melee_hit.connect(func(_hit): action.call(), CONNECT_ONE_SHOT)


func _check_swing_hits(names):
	await swing(_fighter, -60, 60, 1)
	check_equal(_events.struck, names, "hits")


func test_bodies_that_one_fighters_victim_frees_are_gone_for_the_next_fighter() -> void:
	var here = build.plot()
	var plot = build.plot()
	var first = here.fighter()
	var second = plot.fighter()
	var victim = here.dummy("Victim", bearing(0.0))
	var others = range(40).map(func(_index): return plot.dummy("Other", bearing(0.0)))
	victim.on_damage = func(): others.map(func(other): other.free())
	for fighter in [first, second]:
		fighter.aim(0.0)
	await settle()
	for fighter in [first, second]:
		fighter.trace.start_tracing()
	await settle()
	check_hits(first, ["Victim"])
	check_hits(second, [])
