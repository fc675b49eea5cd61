extends "res://kit/test_case.gd"
## A method key's call that is taken for a script's opens a swing that nothing closes, and a
## script's that is taken for a key's is lost.

const DEFERRED := AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_DEFERRED
const IMMEDIATE := AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE


func test_a_seek_and_then_a_new_parent_leave_nothing_open():
	var fighters = await _attackers(false)
	for fighter in fighters:
		fighter.player.seek(0.5)
		fighter.reparent(build.add(Node3D.new(), "Raft"))
	await _check_nothing_open(fighters)


func test_a_mixer_that_is_freed_with_a_call_on_its_way_leaves_nothing_open():
	var fighters = await _attackers(false)
	for fighter in fighters:
		fighter.player.seek(0.5, true)
		fighter.player.free()
	await _check_nothing_open(fighters)


func test_a_player_that_is_stopped_and_moved_with_a_call_on_its_way_leaves_nothing_open():
	var fighters = await _attackers(false)
	for fighter in fighters:
		fighter.player.seek(0.5, true)
		fighter.player.stop()
		fighter.reparent(build.add(Node3D.new(), "Raft"))
	await _check_nothing_open(fighters)


func test_a_clip_that_fades_out_backwards_over_its_keys_opens_nothing():
	var fighters = await _attackers(false)
	await seconds(0.7)
	for fighter in fighters:
		fighter.player.play(&"idle", 3.0)
		fighter.player.speed_scale = -1.0
	await _check_nothing_open(fighters)


func test_keys_are_still_known_after_a_long_rest():
	var fighters = await _attackers(false)
	for fighter in fighters:
		fighter.player.play(&"idle", 0.0)
		fighter.player.speed_scale = 20.0
	await seconds(0.6)
	for fighter in fighters:
		fighter.player.speed_scale = 1.0
		fighter.attack()
	await seconds(0.35)
	for fighter in fighters:
		fighter.player.play(&"idle", 0.0)
	await _check_nothing_open(fighters)
	for fighter in fighters:
		check_equal(fighter.events.opened.size(), 1, "swings of " + fighter.name)


func test_a_script_is_obeyed_from_wherever_it_calls_while_a_keyed_clip_fades():
	var earlier = build.add(Node.new(), "Earlier")
	var fighters = await _attackers(false) + await _attackers(true)
	for fighter in fighters:
		if fighter.tree == null:
			fighter.player.play(&"idle", 3.0)
		else:
			fighter.tree.set("parameters/mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT)
	await settle()
	var places = {
		"a tick's signal": func(act): get_tree().physics_frame.connect(act, CONNECT_ONE_SHOT),
		"a frame's signal": func(act): get_tree().process_frame.connect(act, CONNECT_ONE_SHOT),
		"a timer": func(act): get_tree().create_timer(0.0).timeout.connect(act),
		"a tick, before the mixer": _once.bind(earlier, true),
		"a frame, before the mixer": _once.bind(earlier, false),
		"a tick, after the mixer": _once.bind(self, true),
		"a frame, after the mixer": _once.bind(self, false),
	}
	for place in places:
		for method in ["open", "close"]:
			var windows = fighters.map(func(it): return it.trace.get_node("KeyedWindow"))
			places[place].call(func(): windows.map(func(window): window.call(method)))
			await settle()
			for fighter in fighters:
				var what = "%s of %s from %s" % [method, fighter.name, place]
				check_equal(fighter.trace.is_tracing(), method == "open", what)


func test_a_handler_closes_a_keyed_window_before_the_next_victim():
	var fighter = build.animated_fighter(PHYSICS)
	var window = fighter.add_keyed_window()
	build.dummy("A", bearing(Clips.bearing_at(0.36)))
	build.dummy("B", bearing(Clips.bearing_at(0.57)))
	fighter.trace.melee_hit.connect(window.close.unbind(1))
	fighter.player.speed_scale = 60.0
	await settle()
	fighter.attack()
	await seconds(0.2)
	check_hits(fighter, ["A"])


## One for each way to step and to call keys, each just into its attack.
func _attackers(with_tree):
	var fighters = []
	for mode in [IDLE, PHYSICS]:
		for delivery in [DEFERRED, IMMEDIATE]:
			var fighter = build.plot().animated_fighter(mode)
			fighter.name = "mode %d, delivery %d, tree %s" % [mode, delivery, with_tree]
			fighter.add_keyed_window(0.3, 0.7)
			if with_tree:
				fighter.add_tree(Graphs.one_shot())
			fighter.mixer().callback_mode_method = delivery
			fighters.append(fighter)
	await settle()
	for fighter in fighters:
		fighter.attack()
	await settle()
	return fighters


func _once(act, parent, in_physics):
	var driver = build.under(parent).driver(Callable(), in_physics)
	driver.step = func(_time):
		if not driver.is_queued_for_deletion():
			driver.queue_free()
			act.call()


func _check_nothing_open(fighters):
	await seconds(1.2)
	for fighter in fighters:
		check(not fighter.trace.is_tracing(), "nothing is open on " + fighter.name)
