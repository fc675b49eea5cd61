extends RefCounted
## Holds every swing of a brawl to what must be true whatever the game does.

const Checks := preload("res://kit/checks.gd")

## The only `multi_hit_interval` that a brawl uses, in seconds.
const INTERVAL := 0.15
const ROUNDING := 1e-4
const FLOOR_UPRIGHT := 0.7

var swing_count := 0
var hit_count := 0

var _checks: Checks
## The instance id of the trace of each swing that has opened and not closed.
var _open: Dictionary[MeleeSwing, int] = {}


func _init(checks: Checks) -> void:
	_checks = checks


func watch(trace: MeleeTrace) -> void:
	trace.window_opened.connect(_on_opened.bind(trace.get_instance_id()))
	trace.window_closed.connect(_on_closed)
	trace.melee_hit.connect(_on_hit.bind(trace.get_instance_id()))
	trace.melee_hit_response.connect(_on_response)


func stop_swings_with_no_window() -> void:
	for swing: MeleeSwing in _open.keys():
		var trace: MeleeTrace = instance_from_id(_open[swing])
		if trace != null and swing.has_meta(&"windowless"):
			trace.stop_tracing(swing)


func check_all_is_over(stage: RefCounted) -> void:
	for swing: MeleeSwing in _open:
		var trace: Node = instance_from_id(_open[swing])
		_hold(trace == null, "the swing of %s, under %s, was closed" % [swing.window, trace])
	for trace: MeleeTrace in stage.all("MeleeTrace"):
		_hold(not trace.is_tracing(), "%s has stopped tracing" % trace.get_path())
	for target: MeleeTarget in stage.all("MeleeTarget"):
		var tags := target.get_active_tags()
		_hold(tags == target.state_tags, "%s has lost %s" % [target.get_path(), tags])
		_hold(not MeleeDamage.is_in_hit_stop(target.get_parent()), "hit-stop has ended")
	# Godot Physics spoils bodies by itself at time scale 0, so only Jolt shows a bad impulse.
	if ProjectSettings.get_setting("physics/3d/physics_engine") == "Jolt Physics":
		for body: Node3D in stage.all("PhysicsBody3D"):
			_hold(body.global_transform.is_finite(), "%s has a place" % body.get_path())
	_hold(not stage.tree.has_group(&"cues"), "every cue has been freed")
	_hold(Performance.get_custom_monitor("MeleeTrace/Open windows") == 0, "no window is open")


func _on_opened(swing: MeleeSwing, trace: int) -> void:
	swing_count += 1
	_hold(Engine.is_in_physics_frame(), "a window opens in the physics step")
	_hold(not swing.has_meta(&"opened"), "a swing opens once")
	swing.set_meta(&"opened", true)
	_open[swing] = trace


func _on_closed(swing: MeleeSwing) -> void:
	_hold(Engine.is_in_physics_frame(), "a window closes in the physics step")
	_hold(_open.erase(swing), "a swing closes once, after it has opened")
	_hold(is_finite(swing.duration) and swing.duration >= -ROUNDING, "a swing has a duration")


func _on_hit(hit: MeleeHit, trace: int) -> void:
	hit_count += 1
	var numbers := hit.position + hit.direction + hit.blade_velocity + Vector3.ONE * hit.time
	_hold(numbers.is_finite() and hit.normal.is_normalized(), "a hit's numbers are sound")
	_hold(Engine.is_in_physics_frame(), "a hit lands in the physics step")
	_hold(_open.has(hit.swing) or not hit.swing.has_meta(&"opened"), "a closed swing hits nothing")
	_hold(is_instance_id_valid(trace), "a freed trace hits nothing")
	var struck: Object = hit.target if is_instance_valid(hit.target) else hit.collider
	if is_instance_valid(struck):
		_check_is_no_double(hit, struck)


func _check_is_no_double(hit: MeleeHit, struck: Node) -> void:
	# By the rules, a corpse that revives can still be wounded, and a floor does not spend its walls.
	var is_floor := hit.kind == MeleeHit.KIND_SCENERY and hit.normal.y > FLOOR_UPRIGHT
	var key := "struck_%d_%s" % [struck.get_instance_id(), is_floor]
	var was_inert: bool = hit.swing.get_meta(key + "_inert", false)
	hit.swing.set_meta(key + "_inert", hit.kind == MeleeHit.KIND_INERT)
	if hit.swing.has_meta(key) and not (was_inert and hit.kind == MeleeHit.KIND_DAMAGEABLE):
		var repeats := hit.damage_config != null and hit.damage_config.multi_hit_interval > 0.0
		var gap: float = hit.time - hit.swing.get_meta(key)
		var claim := (
			"%s is hit once, not again after %.3f s as kind %d" % [struck.name, gap, hit.kind]
		)
		_hold(repeats and gap >= INTERVAL - ROUNDING, claim)
	hit.swing.set_meta(key, hit.time)


func _on_response(hit: MeleeHit, _result: MeleeDamageResult) -> void:
	_hold(not hit.has_meta(&"answered"), "a hit is answered once")
	hit.set_meta(&"answered", true)


func _hold(condition: bool, claim: String) -> void:
	_checks.check(
		condition, "" if condition else "%s (tick %d)" % [claim, Engine.get_physics_frames()]
	)
