extends Node3D
## One fighter that attacks once, has something done to its animation, and is judged on the swings
## that came of it. A table's row sets any of the properties above `fighter`.

enum Rig { PLAYER, MACHINE, NESTED, ONE_SHOT, TRANSITION, BLEND, ADD, LINE, PLANE }

const AnimatedFighter = preload("res://kit/animated_fighter.gd")
const Builder = preload("res://kit/builder.gd")
const Clips = preload("res://kit/clips.gd")
const Graphs = preload("res://kit/graphs.gd")
const Recorder = preload("res://kit/recorder.gd")
const Shapes = preload("res://kit/shapes.gd")
const TestCase = preload("res://kit/test_case.gd")

const START_AT = 0.15
## Game seconds from the attack to the verdict: four laps of a loop, and not the start of a fifth.
const DURATION = 3.95
const AFTERWARDS_DELAY = 0.3
const THIN = 0.002
## Degrees. One is 2 cm at the wires, or 6 ms of the clip.
const WIRE_OFFSET = 0.5

## For each swing that should come, whether it is interrupted, or null if either will do.
var swings = []
var span = Vector2(0.3, 0.6)
var loop = Animation.LOOP_NONE
var speed = 1.0
var fade = 0.0
## The attack's amount in a Blend2 or Add2, or the position in a blend space.
var weight = 1.0
## A state machine stays in the attack once it has ended.
var holds = false
## Properties for the attack's AnimationNodeAnimation.
var leaf = {}
## The one bone that the mixing node lets through.
var filter = ""
## Each of these takes the scenario. `start` replaces the usual way of starting the attack.
var prepare = Callable()
var start = Callable()
## Called once the pose has reached clip time `at`, and `afterwards` a little later.
var action = Callable()
var at = 0.39
var afterwards = Callable()
## The part of the clip that each swing covers, where it is not `span`.
var covers = null

var fighter
var player
var tree
## The node that chooses between idling and attacking.
var mix
var rig
var is_over = false

var _time = 0.0
var _started_at = INF
var _acted_at = INF


func set_up(mode, keyed):
	fighter = Builder.new(self).animated_fighter(mode)
	fighter.blade.radius = THIN
	fighter.library.get_animation(&"attack").loop_mode = loop
	player = fighter.player
	if rig == Rig.PLAYER:
		player.play(&"idle")
	else:
		tree = fighter.add_tree(_graph())
		set_parameter("mix/transition_request", "idle")
	if prepare.is_valid():
		prepare.call(self)
	if keyed:
		fighter.add_keyed_window(span.x, span.y)
	else:
		fighter.add_attack_window(span.x, span.y)
	if _is_undisturbed():
		_add_wires()
	var in_physics = mode == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	# Games drive their animation from the character's script, which runs before the mixer.
	move_child(Builder.new(self).driver(_step, in_physics), 0)


## Returns what went wrong.
func faults():
	var events = fighter.events
	if events.opened.size() != events.closed.size() or fighter.trace.is_tracing():
		return ["a window is left open"]
	if not _ended_as_expected(events.interruptions()):
		return ["interrupted is %s, not %s" % [events.interruptions(), swings]]
	if action.is_valid() and _acted_at == INF:
		return ["the pose never reached %s" % at]
	var found = []
	if events.signals_outside_physics > 0:
		found.append("a signal came outside the physics step")
	if _is_undisturbed():
		for swing in events.closed:
			found.append_array(_span_faults(swing))
	return found


func set_parameter(parameter, value):
	tree.set("parameters/" + parameter, value)


func playback():
	return tree.get("parameters/mix/playback")


func request(one_shot_request):
	set_parameter("mix/request", one_shot_request)


func _ended_as_expected(interruptions):
	if interruptions.size() != swings.size():
		return false
	return range(swings.size()).all(func(nth): return swings[nth] in [null, interruptions[nth]])


func _step(time):
	var delta = time - _time
	_time = time
	if _started_at == INF:
		if time > START_AT:
			_started_at = time
			_start()
	elif action.is_valid() and _acted_at == INF and fighter.progress() >= at:
		_acted_at = time
		action.call(self)
	elif afterwards.is_valid() and time > _acted_at + AFTERWARDS_DELAY:
		afterwards.call(self)
		afterwards = Callable()
	is_over = time > _started_at + DURATION
	var mixer = tree if tree else player
	if not is_instance_valid(mixer) or not mixer.active:
		return
	if is_over:
		# Standing still, unlike stopping, would not close a window that is stuck open.
		_set_speed(0.0)
	if mixer.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL:
		mixer.advance(delta)


func _set_speed(value):
	if tree:
		set_parameter("speed/scale", value)
	else:
		player.speed_scale = value


func _start():
	_set_speed(speed)
	if start.is_valid():
		start.call(self)
		return
	match rig:
		Rig.PLAYER:
			player.play(&"attack", fade)
		Rig.MACHINE, Rig.NESTED:
			playback().travel(&"attack")
		Rig.ONE_SHOT:
			request(AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)
		Rig.TRANSITION:
			set_parameter("mix/transition_request", "attack")
		Rig.BLEND:
			set_parameter("mix/blend_amount", weight)
		Rig.ADD:
			set_parameter("mix/add_amount", weight)
		Rig.LINE, Rig.PLANE:
			set_parameter("mix/blend_position", weight)


func _graph():
	mix = _mixing_node()
	if filter:
		mix.filter_enabled = true
		mix.set_filter_path("Skeleton:" + filter, true)
	return Graphs.around(mix) if mix is AnimationRootNode else Graphs.mixing(mix)


func _mixing_node():
	var node
	match rig:
		Rig.MACHINE:
			node = Graphs.machine(Graphs.leaf(&"attack"), fade)
			for property in leaf:
				node.get_node(&"attack").set(property, leaf[property])
			if not holds:
				node.add_transition(&"attack", &"idle", Graphs.at_end(fade))
		Rig.NESTED:
			var inner = Graphs.inner_machine(AnimationNodeStateMachine.STATE_MACHINE_TYPE_NESTED)
			node = Graphs.machine(inner, fade)
		Rig.ONE_SHOT:
			node = AnimationNodeOneShot.new()
			node.fadein_time = fade
			node.fadeout_time = fade
		Rig.TRANSITION:
			node = AnimationNodeTransition.new()
			node.add_input("idle")
			node.add_input("attack")
			node.xfade_time = fade
		Rig.BLEND:
			node = AnimationNodeBlend2.new()
		Rig.ADD:
			node = AnimationNodeAdd2.new()
		Rig.LINE:
			node = AnimationNodeBlendSpace1D.new()
			node.add_blend_point(Graphs.leaf(&"idle"), 0)
			node.add_blend_point(Graphs.leaf(&"attack"), 1)
		Rig.PLANE:
			node = AnimationNodeBlendSpace2D.new()
			node.add_blend_point(Graphs.leaf(&"idle"), Vector2(0, 0))
			node.add_blend_point(Graphs.leaf(&"attack"), Vector2(1, 0))
			node.add_blend_point(Graphs.leaf(&"hurt"), Vector2(0, 1))
	return node


## Whether the blade follows the clip alone, so that its bearing tells the clip's time.
func _is_undisturbed():
	var is_mixed = fade > 0 or rig in [Rig.ADD, Rig.LINE, Rig.PLANE]
	return not is_mixed and (covers != null or not action.is_valid())


func _covered():
	return covers if covers != null else span


## Thin upright targets, just inside and just outside each end of the span.
func _add_wires():
	var first = Clips.bearing_at(_covered().x)
	var last = Clips.bearing_at(_covered().y)
	var inset = minf(WIRE_OFFSET, (last - first) / 2)
	var bearings = {
		"Early": first - WIRE_OFFSET,
		"First": first + inset,
		"Last": last - inset,
		"Late": last + WIRE_OFFSET,
	}
	for wire in bearings:
		var place = TestCase.bearing(bearings[wire], 1.2)
		Builder.new(self).dummy(wire, place, Shapes.capsule(THIN, 0.5))


func _span_faults(swing):
	var found = []
	var struck = Recorder.struck_by(swing)
	struck.sort()
	if struck != ["First", "Last"]:
		found.append("it hit %s, not the two wires inside the span" % [struck])
	var length = _covered().y - _covered().x
	var is_real_time = speed == 1 and not leaf.get("stretch_time_scale", false)
	if is_real_time and not action.is_valid() and absf(swing.duration - length) > 0.0005:
		found.append("the swing lasted %.4f s, not %.4f" % [swing.duration, length])
	return found
