extends RefCounted
## AnimationTree graphs over the clips of clips.gd.
##
## In each blend tree, "mix" chooses between idling and attacking, and the attack passes through
## a TimeSeek called "seek" and a TimeScale called "speed".


static func leaf(clip: StringName) -> AnimationNodeAnimation:
	var node := AnimationNodeAnimation.new()
	node.animation = clip
	return node


static func one_shot(fade := 0.0, clip := &"attack") -> AnimationNodeBlendTree:
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = fade
	shot.fadeout_time = fade
	return mixing(shot, clip)


## For a node with inputs: the attack goes into the last, and "idle" into the others.
static func mixing(mix: AnimationNode, clip := &"attack") -> AnimationNodeBlendTree:
	var graph := _timed(&"attack", leaf(clip))
	graph.add_node(&"mix", mix)
	var last := mix.get_input_count() - 1
	for input: int in last:
		graph.add_node("idle%d" % input, leaf(&"idle"))
		graph.connect_node(&"mix", input, "idle%d" % input)
	graph.connect_node(&"mix", last, &"speed")
	graph.connect_node(&"output", 0, &"mix")
	return graph


## For a state machine or a blend space, which holds its own clips.
static func around(mix: AnimationRootNode) -> AnimationNodeBlendTree:
	var graph := _timed(&"mix", mix)
	graph.connect_node(&"output", 0, &"speed")
	return graph


## Starts in "idle", and can travel idle > attack > hurt. `attack` may be a machine itself.
static func machine(attack: AnimationRootNode, fade := 0.0) -> AnimationNodeStateMachine:
	var states := AnimationNodeStateMachine.new()
	states.allow_transition_to_self = true
	states.add_node(&"idle", leaf(&"idle"))
	states.add_node(&"attack", attack)
	states.add_node(&"hurt", leaf(&"hurt"))
	states.add_transition(&"Start", &"idle", automatic())
	states.add_transition(&"idle", &"attack", on_request(fade))
	states.add_transition(&"attack", &"hurt", on_request(fade))
	return states


## A machine of one state, "swing", to go inside another.
static func inner_machine(
	type: AnimationNodeStateMachine.StateMachineType
) -> AnimationNodeStateMachine:
	var states := AnimationNodeStateMachine.new()
	states.state_machine_type = type
	states.add_node(&"swing", leaf(&"attack"))
	states.add_transition(&"Start", &"swing", automatic())
	return states


static func on_request(fade := 0.0) -> AnimationNodeStateMachineTransition:
	var transition := AnimationNodeStateMachineTransition.new()
	transition.xfade_time = fade
	return transition


static func automatic(fade := 0.0) -> AnimationNodeStateMachineTransition:
	var transition := on_request(fade)
	transition.advance_mode = AnimationNodeStateMachineTransition.ADVANCE_MODE_AUTO
	return transition


static func at_end(fade := 0.0) -> AnimationNodeStateMachineTransition:
	var transition := automatic(fade)
	transition.switch_mode = AnimationNodeStateMachineTransition.SWITCH_MODE_AT_END
	return transition


static func _timed(source_name: StringName, source: AnimationNode) -> AnimationNodeBlendTree:
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(source_name, source)
	graph.add_node(&"seek", AnimationNodeTimeSeek.new())
	graph.add_node(&"speed", AnimationNodeTimeScale.new())
	graph.connect_node(&"seek", 0, source_name)
	graph.connect_node(&"speed", 0, &"seek")
	return graph
