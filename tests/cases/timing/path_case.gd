extends "res://kit/test_case.gd"
## Holds a clip played at 10 Hz against the engine's own densely sampled pose.

const BladePath = preload("res://kit/blade_path.gd")

const RATE = 10.0
const CONTACT_TOLERANCE = 0.01
const BALL_COUNT = 48


## `make(builder)` must build the same character each time, and return it. The character needs a
## "Blade", a "Trace" and an "AnimationPlayer" somewhere under it.
func check_path(make, clip, span):
	var model = make.call(build)
	var player = _find(model, "AnimationPlayer")
	_apply_root_motion(model, player)
	var length = player.get_animation(clip).length
	var balls = BladePath.new(player, clip, span, _find(model, "Blade")).scatter(BALL_COUNT)
	model.free()
	var touched = balls.filter(func(ball): return ball.touched).size()
	check(touched >= 5 and touched < balls.size(), "%s both hits and misses some balls" % clip)

	await step_at(RATE)
	var runs = {
		"player, Idle": _stage(make, clip, span, balls, IDLE, false),
		"player, Physics": _stage(make, clip, span, balls, PHYSICS, false),
		"tree, Idle": _stage(make, clip, span, balls, IDLE, true),
		"tree, Physics": _stage(make, clip, span, balls, PHYSICS, true),
	}
	await settle()
	for run in runs.values():
		run.attack.call()
	await until(
		func(): return runs.values().all(func(run): return not run.events.closed.is_empty()),
		"every window of %s closes" % clip,
		length + 1
	)
	for title in runs:
		_judge("%s, %s" % [clip, title], runs[title], balls)
		runs[title].plot.free()


func _stage(make, clip, span, balls, mode, with_tree):
	var plot = build.plot()
	var character = make.call(plot)
	var player = _find(character, "AnimationPlayer")
	player.callback_mode_process = mode
	var attack = player.play.bind(clip)
	if with_tree:
		attack = _add_tree(character, player, clip).start.bind(&"attack")
	else:
		_apply_root_motion(character, player)
	var window = MeleeTraceWindow.new()
	window.animation = clip
	window.start_time = span.x
	window.end_time = span.y
	var trace = _find(character, "Trace")
	trace.add_child(window)
	for index in balls.size():
		plot.dummy(str(index), balls[index].centre, Shapes.sphere(balls[index].radius))
	return {"plot": plot.parent, "events": Recorder.new(trace), "attack": attack}


## Returns the playback of a state machine that waits at its start.
func _add_tree(character, player, clip):
	var tree = AnimationTree.new()
	tree.tree_root = AnimationNodeStateMachine.new()
	tree.tree_root.add_node(&"attack", Graphs.leaf(clip))
	tree.callback_mode_process = player.callback_mode_process
	tree.root_motion_track = player.root_motion_track
	character.add_child(tree)
	tree.anim_player = tree.get_path_to(player)
	_apply_root_motion(character, tree)
	return tree.get("parameters/playback")


func _apply_root_motion(character, mixer):
	if not mixer.root_motion_track.is_empty():
		mixer.mixer_applied.connect(func(): character.translate(mixer.get_root_motion_position()))


func _judge(title, run, balls):
	var missed = []
	var false_hits = []
	var worst = 0.0
	for index in balls.size():
		var found = run.events.struck.find(str(index))
		if balls[index].touched and found >= 0:
			var position_in_plot = run.plot.to_local(run.events.hits[found].position)
			worst = maxf(worst, position_in_plot.distance_to(balls[index].first_contact))
		elif balls[index].touched:
			missed.append(index)
		elif found >= 0:
			false_hits.append(index)
	check_equal(missed, [], title + ", missed")
	check_equal(false_hits, [], title + ", false hits")
	check_near(worst, 0.0, CONTACT_TOLERANCE, title + ", worst contact error")


func _find(character, node_name):
	return character.find_child(node_name, true, false)
