extends RefCounted
## Holds every swing of a brawl to what must be true whatever the game does.

const Checks := preload("res://kit/checks.gd")

## The only `multi_hit_interval` that a brawl uses, in seconds.
const INTERVAL := 0.15
const ROUNDING := 1e-4
const FLOOR_UPRIGHT := 0.7
const FLOOR_HEIGHT := 0.1
## Of a trace that has had `stop_on_scenery` on. No other tells a floor from a wall.
const KNOWS_FLOORS := &"knows_floors"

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
		_check_is_no_double(hit, struck, instance_from_id(trace))


## By the rules, a corpse that revives can still be wounded, and a floor does not spend its walls.
func _check_is_no_double(hit: MeleeHit, struck: Node, trace: Node) -> void:
	var key := "struck_%d" % struck.get_instance_id()
	var repeats := hit.damage_config != null and hit.damage_config.multi_hit_interval > 0.0
	var still_counts := func(earlier: Dictionary) -> bool:
		var revived: bool = (
			earlier.kind == MeleeHit.KIND_INERT and hit.kind == MeleeHit.KIND_DAMAGEABLE
		)
		return not revived and not (repeats and hit.time - earlier.time >= INTERVAL - ROUNDING)
	var blows: Array = hit.swing.get_meta(key, []).filter(still_counts)
	blows.append({"time": hit.time, "kind": hit.kind, "floor": _may_be_on_floor(hit, trace)})
	hit.swing.set_meta(key, blows)
	var allowed := 2 if blows.any(func(blow: Dictionary) -> bool: return blow.floor) else 1
	_hold(blows.size() <= allowed, "%s is hit once, not as %s" % [struck.name, blows])


## A fighter whose shape has been edited away has its feet at its origin.
func _may_be_on_floor(hit: MeleeHit, trace: Node) -> bool:
	if hit.kind != MeleeHit.KIND_SCENERY or not trace.has_meta(KNOWS_FLOORS):
		return false
	var wielder: Node3D = trace.get_parent()
	var is_placed := wielder.is_inside_tree()
	var is_low := is_placed and hit.position.y < wielder.global_position.y + FLOOR_HEIGHT
	return is_low or hit.normal.y > FLOOR_UPRIGHT


func _on_response(hit: MeleeHit, _result: MeleeDamageResult) -> void:
	_hold(not hit.has_meta(&"answered"), "a hit is answered once")
	hit.set_meta(&"answered", true)


func _hold(condition: bool, claim: String) -> void:
	_checks.check(
		condition, "" if condition else "%s (tick %d)" % [claim, Engine.get_physics_frames()]
	)
