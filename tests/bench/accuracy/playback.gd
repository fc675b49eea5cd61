extends RefCounted
## Plays an attack out of a held idle pose, under an AnimationPlayer or an AnimationTree.

var mixer: AnimationMixer

var _player: AnimationPlayer
var _tree: AnimationTree
var _transition: AnimationNodeTransition
var _clip: StringName
var _player_just_started := false


func _init(player: AnimationPlayer, use_tree: bool, idle: StringName, clip: StringName) -> void:
	_player = player
	_clip = clip
	mixer = player
	if use_tree:
		_tree = AnimationTree.new()
		_tree.tree_root = _build_graph(idle)
		_tree.anim_player = NodePath("../%s" % player.name)
		_tree.set("parameters/hold/scale", 0.0)
		_tree.set("parameters/state/transition_request", "idle")
		player.add_sibling(_tree)
		mixer = _tree
	else:
		player.play(idle, 0.0, 0.0)


## The next frame, of `delta` seconds, shows the clip's time 0. Its weight is then time / `fade`.
func start(fade: float, delta: float) -> void:
	if _tree:
		# The clip waits a frame, as a player's does, since the fade is a frame behind.
		_tree.set("parameters/wait/scale", 0.0)
		_transition.xfade_time = fade
		_tree.set("parameters/state/transition_request", "attack")
	else:
		# A player takes the new clip's weight a frame before the old one's, which costs it a frame.
		_player.play(_clip, fade + delta if fade > 0.0 else 0.0)
		_player_just_started = true


func set_speed(speed: float) -> void:
	if _tree:
		_tree.set("parameters/wait/scale", 1.0)
		_tree.set("parameters/speed/scale", speed)
	else:
		_player.speed_scale = speed


## For Manual mode: does what one of the engine's own frames would.
func advance(delta: float) -> void:
	mixer.advance(delta)
	if _player_just_started:
		# The engine holds a player at time 0 for its first frame, but advance() does not.
		_player.seek(0.0, true)
		_player_just_started = false


func _build_graph(idle: StringName) -> AnimationNodeBlendTree:
	_transition = AnimationNodeTransition.new()
	_transition.add_input("idle")
	_transition.add_input("attack")
	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"idle", _leaf(idle))
	graph.add_node(&"hold", AnimationNodeTimeScale.new())
	graph.add_node(&"attack", _leaf(_clip))
	graph.add_node(&"wait", AnimationNodeTimeScale.new())
	graph.add_node(&"state", _transition)
	graph.add_node(&"speed", AnimationNodeTimeScale.new())
	graph.connect_node(&"hold", 0, &"idle")
	graph.connect_node(&"state", 0, &"hold")
	graph.connect_node(&"wait", 0, &"attack")
	graph.connect_node(&"state", 1, &"wait")
	graph.connect_node(&"speed", 0, &"state")
	graph.connect_node(&"output", 0, &"speed")
	return graph


static func _leaf(clip: StringName) -> AnimationNodeAnimation:
	var leaf := AnimationNodeAnimation.new()
	leaf.animation = clip
	return leaf
