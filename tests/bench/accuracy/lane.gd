extends Node3D
## One strike at one start phase, played live among its targets with every method watching.

const Method := preload("../methods/method.gd")
const Options := preload("options.gd")
const Performer := preload("performer.gd")
const Rig := preload("rig.gd")
const Target := preload("target.gd")
const TargetBody := preload("target_body.gd")
const Truth := preload("truth.gd")

const OURS := "melee_trace"
## Not a simple fraction, which would put frames on keys.
const FIRST_PHASE := 0.618
const ALTERNATIVES: Dictionary[String, GDScript] = {
	"area": preload("../methods/area.gd"),
	"shape_cast": preload("../methods/shape_cast.gd"),
	"rays": preload("../methods/rays.gd"),
	"sub_steps": preload("../methods/sub_steps.gd"),
}

var truth: Truth
var phase_index := 0
## Those in the world: all but the grazes.
var targets: Array[Target] = []
## For each method, its reports: `target` (null for any other collider), and `point` in this node's
## frame.
var reports: Dictionary[String, Array] = {}
## The furthest that the live blade was from the true path. It should be no more than rounding.
var pose_error := 0.0

var _performer := Performer.new()
var _alternatives: Array[Method] = []
var _in_physics := false
var _moves_in_physics := false
var _alternatives_open := false


func _init(of_truth: Truth, phase: int) -> void:
	truth = of_truth
	phase_index = phase


func _process(delta: float) -> void:
	if not _in_physics:
		_performer.step(delta)
	if not _moves_in_physics:
		_performer.place(_performer.time)


func _physics_process(delta: float) -> void:
	if _in_physics:
		_performer.step(delta)
	if _moves_in_physics:
		# An Idle mixer reaches this time later in the same frame.
		_performer.place(_performer.time + (0.0 if _in_physics else delta))


## Call once it is in the tree.
func set_up(rig: Rig, options: Options, mixer: String, mode: String, layer: String) -> void:
	_in_physics = mode == "physics"
	_moves_in_physics = _in_physics or options.ticks == options.fps
	var delta := 1.0 / (options.ticks if _in_physics else options.fps)
	add_child(_performer)
	_performer.set_up(rig, truth.strike, mixer, layer)
	_performer.rewind(delta, (phase_index + FIRST_PHASE) / options.phases)
	_performer.mixer.callback_mode_process = (
		AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
		if _in_physics
		else AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	)
	_performer.mixer.mixer_applied.connect(_key_alternatives, CONNECT_DEFERRED)
	_performer.skeleton.skeleton_updated.connect(_check_pose.bind(delta))
	for target: Target in truth.targets_by_phase[phase_index]:
		if target.verdict != Target.Verdict.GRAZED:
			targets.append(target)
			add_child(TargetBody.new(target))
	_add_melee_trace()
	if options.with_alternatives:
		for method_name in ALTERNATIVES:
			_add_alternative(method_name)


func is_past_window() -> bool:
	return _performer.time > truth.strike.end_time


func _add_melee_trace() -> void:
	var socket := MeleeSocket.new()
	socket.radius = truth.strike.radius
	if truth.strike.is_sphere():
		socket.shape = MeleeSocket.SHAPE_SPHERE
	elif truth.strike.end_bone.is_empty():
		socket.end_offset = _performer.tip.position
	else:
		socket.end_node = _performer.tip
	_performer.base.add_child(socket)
	var window := MeleeTraceWindow.new()
	window.animation_mixer = _performer.mixer
	window.animation = truth.strike.clip
	window.start_time = truth.strike.start_time
	window.end_time = truth.strike.end_time
	var trace := MeleeTrace.new()
	trace.add_child(window)
	reports[OURS] = []
	trace.melee_hit.connect(func(hit: MeleeHit) -> void: _report(hit.collider, hit.position, OURS))
	_performer.add_child(trace)


func _add_alternative(method_name: String) -> void:
	var method: Method = ALTERNATIVES[method_name].new()
	# Before the body moves, so that it sees the body and the bones at one and the same time.
	method.process_physics_priority = -1
	add_child(method)
	method.attach(_performer.base, _performer.tip, truth.strike.radius)
	reports[method_name] = []
	method.hit.connect(_report.bind(method_name))
	_alternatives.append(method)


## As method keys would: on the first frame at or after each end of the window.
func _key_alternatives() -> void:
	var inside := _performer.time >= truth.strike.start_time and not is_past_window()
	if inside == _alternatives_open:
		return
	_alternatives_open = inside
	for method in _alternatives:
		if inside:
			method.open()
		else:
			method.close()


func _check_pose(delta: float) -> void:
	# A modifier's own update in the other kind of frame can see a body that has moved on.
	if Engine.is_in_physics_frame() != _in_physics or is_past_window():
		return
	# A cross-fade's weight is off in the frame that is cut short.
	if _performer.time < maxf(truth.strike.start_time, delta * 1.001):
		return
	var live := _performer.blade_ends()
	var expected := truth.path.ends_at(_performer.time)
	for end in live.size():
		pose_error = maxf(pose_error, to_local(live[end]).distance_to(expected[end]))


func _report(collider: Object, point: Vector3, method_name: String) -> void:
	var body := collider as TargetBody
	var target := body.target if body and body.get_parent() == self else null
	reports[method_name].append({target = target, point = to_local(point)})
