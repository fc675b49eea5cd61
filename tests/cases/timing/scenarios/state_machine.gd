extends "res://cases/timing/scenarios/table.gd"


func _init():
	rig = Scenario.Rig.MACHINE
	_add_plain_play()
	_add_timelines()
	_add_interruptions()
	_add_copies_and_edits()
	rig = Scenario.Rig.NESTED
	_add_inner_machines()


func _add_plain_play():
	add("plain", [WHOLE])
	add("a 2 ms window", [WHOLE], {span = TWO_MS})
	add("TimeScale 20", [WHOLE], {speed = 20.0})
	add("TimeScale 0.5", [WHOLE], {speed = 0.5})
	add("the whole clip", [WHOLE], {span = WHOLE_CLIP})
	add("the last 5 ms", [WHOLE], {span = LAST_5_MS})
	add("an early window while fading in", [WHOLE], {span = EARLY, fade = 0.3})
	add("a late window in the fade at the end", [WHOLE], {span = LATE, fade = 0.3})

	var four_laps = [WHOLE, WHOLE, WHOLE, WHOLE]
	var looping = {loop = Animation.LOOP_LINEAR, holds = true}
	add("a loop", four_laps, looping)
	add("a loop, 2 ms after the wrap", four_laps, looping.merged({span = Vector2(0.001, 0.003)}))
	add("ping-pong", four_laps, {loop = Animation.LOOP_PINGPONG, holds = true})


func _add_timelines():
	add("advance_on_start", [WHOLE], {span = Vector2(0, 0.002), leaf = {advance_on_start = true}})

	var backward = {play_mode = AnimationNodeAnimation.PLAY_MODE_BACKWARD}
	add("backward", [WHOLE], {leaf = backward})
	add("backward, its first 2 ms", [WHOLE], {span = Vector2(0.997, 0.999), leaf = backward})

	add("a stretched timeline", [WHOLE], {leaf = _timeline(2.0, true)})
	var offset = _timeline(0.6, false).merged({start_offset = 0.4})
	add("a timeline that starts inside", [WHOLE], {leaf = offset, covers = Vector2(0.4, 0.6)})
	var short = {leaf = _timeline(0.45, false), holds = true, covers = Vector2(0.3, 0.45)}
	add("a timeline that ends inside", [EITHER], short)


func _add_interruptions():
	var hurt = _travelling(&"hurt")
	add("travel", [CUT], {span = LONG, action = hurt})
	add("travel with a fade", [CUT], {span = LONG, fade = 0.2, action = hurt})
	add("cancelled before it", [], {span = Vector2(0.67, 0.95), fade = 0.3, action = hurt})
	add("start() elsewhere", [CUT], {action = _starting(&"hurt")})
	add("restarted", [CUT, WHOLE], {action = _starting(&"attack")})
	add("made inactive", [CUT], {action = func(it): it.tree.active = false})
	# The engine drops the clip for one frame and then carries on.
	add("stop()", [CUT, WHOLE], {action = func(it): it.playback().stop()})

	var at_held_end = {holds = true, at = 0.999, action = _starting(&"attack")}
	add("restarted from its held end", [WHOLE, WHOLE], at_held_end)

	var freeze = setting("speed/scale", 0.0)
	add(
		"TimeScale 0 and back", [WHOLE], {action = freeze, afterwards = setting("speed/scale", 1.0)}
	)


func _add_copies_and_edits():
	var add_copies = func(it):
		for pair in [[&"attack", &"second"], [&"second", &"third"]]:
			it.mix.add_node(pair[1], Graphs.leaf(&"attack"))
			it.mix.add_transition(pair[0], pair[1], Graphs.on_request(it.fade))
	var combo = {
		span = Vector2(0.05, 0.12),
		fade = 0.3,
		holds = true,
		prepare = add_copies,
		action = _travelling(&"second"),
	}
	add("two states with one clip", [WHOLE, WHOLE], combo)
	var third = {afterwards = _travelling(&"third")}
	add("three states with one clip", [WHOLE, WHOLE, WHOLE], combo.merged(third))

	var add_state = func(it):
		it.mix.add_node(&"learnt", Graphs.leaf(&"attack"))
		it.mix.add_transition(&"idle", &"learnt", Graphs.on_request())
	var learn = {at = -1.0, start = add_state, action = _travelling(&"learnt")}
	add("a state added at run time", [WHOLE], learn)

	var new_graph = func(it): it.tree.tree_root = Graphs.one_shot()
	var fire = func(it): it.request(AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
	add("the whole graph replaced", [CUT, WHOLE], {action = new_graph, afterwards = fire})


func _add_inner_machines():
	var hurt = _travelling(&"hurt")
	add("plain", [WHOLE])
	add("the outer machine leaves", [CUT], {span = LONG, action = hurt})

	var root_type = func(it):
		it.mix.get_node(&"attack").state_machine_type = (
			AnimationNodeStateMachine.STATE_MACHINE_TYPE_ROOT
		)
	var fading = {span = LONG, fade = 0.2, prepare = root_type, action = hurt}
	add("of root type, and the outer machine fades out", [CUT], fading)

	var grouped = func(it):
		var inner = it.mix.get_node(&"attack")
		inner.state_machine_type = AnimationNodeStateMachine.STATE_MACHINE_TYPE_GROUPED
		inner.add_transition(&"swing", &"End", Graphs.on_request())
	var group = {prepare = grouped, start = _travelling(&"attack/swing")}
	add("grouped", [WHOLE], group)
	add("grouped, and left", [CUT], group.merged({span = LONG, action = hurt}))


static func _timeline(length, stretched):
	return {use_custom_timeline = true, timeline_length = length, stretch_time_scale = stretched}


static func _travelling(state):
	return func(it): it.playback().travel(state)


static func _starting(state):
	return func(it): it.playback().start(state)
