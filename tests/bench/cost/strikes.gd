extends "measurement.gd"
## Instant strikes: in every tick each resting character strikes its foe once.
##
## `plain_query` is the least that a script would do: one query, and damage to what it finds.

const Character := preload("character.gd")
const Delivery := preload("delivery.gd")

const PLAIN := "plain_query"
const KINDS: Array[String] = ["line", "box", "arc"]
const RANGE := 1.5
const BOX_SIZE := Vector3(0.5, 0.5, 0.5)
const ARC_DEGREES := 90.0

var _stage: Stage
var _space: PhysicsDirectSpaceState3D
var _origins := PackedVector3Array()
var _forwards := PackedVector3Array()
var _ray := PhysicsRayQueryParameters3D.new()
var _box := PhysicsShapeQueryParameters3D.new()
var _ball := PhysicsShapeQueryParameters3D.new()


func run() -> void:
	_stage = Stage.new(_attack, _setup)
	add_child(_stage)
	_stage.populate()
	_prepare()
	await get_tree().physics_frame
	var methods := PackedStringArray()
	for method in _options.methods:
		var counterpart := method if method == Arms.OURS else PLAIN
		if counterpart not in methods:
			methods.append(counterpart)
	if _options.soak_seconds > 0.0:
		_stage.arm(Arms.OURS if methods[0] == Arms.OURS else Arms.NONE)
		await _soak(methods[0], _play_every_kind.bind(methods[0]))
		return
	var calls := _setup.characters * _stage.cycle_ticks
	for kind in KINDS:
		await _compare("strikes_" + kind, methods, _play_round.bind(kind), "us per call", calls)


func _prepare() -> void:
	_space = _stage.get_world_3d().direct_space_state
	for character in _stage.characters:
		character.mixer.active = false
		_origins.append(character.position + Vector3.UP * Character.HEIGHT / 2.0)
		_forwards.append(character.basis * _attack.foe_offset.normalized())
	var box := BoxShape3D.new()
	box.size = BOX_SIZE + Vector3.BACK * RANGE
	_box.shape = box
	var ball := SphereShape3D.new()
	ball.radius = RANGE
	_ball.shape = ball


func _play_round(method: String, timings: Timings, kind: String) -> void:
	_stage.arm(Arms.OURS if method == Arms.OURS else Arms.NONE)
	await _play_cycle(method, kind)
	_stage.take_hit_count()
	timings.rounds.append(await _play_cycle(method, kind))
	timings.hits = _stage.take_hit_count()


func _play_every_kind(method: String) -> void:
	for kind in KINDS:
		await _play_cycle(method, kind)


func _play_cycle(method: String, kind: String) -> PackedInt64Array:
	var strike := _skip
	if method == Arms.OURS:
		strike = {line = _strike_line, box = _strike_box, arc = _strike_arc}[kind]
	elif method == PLAIN:
		strike = {line = _query_line, box = _query_box, arc = _query_arc}[kind]
	return await _time_ticks(_stage.cycle_ticks, _strike_with_all.bind(strike))


func _strike_with_all(_tick: int, strike: Callable) -> void:
	for index in _origins.size():
		strike.call(index, _origins[index], _forwards[index])


func _skip(_index: int, _origin: Vector3, _forward: Vector3) -> void:
	pass


func _strike_line(index: int, origin: Vector3, forward: Vector3) -> void:
	_stage.arms.traces[index].strike_line(origin, origin + forward * RANGE)


func _strike_box(index: int, origin: Vector3, forward: Vector3) -> void:
	_stage.arms.traces[index].strike_box(origin, origin + forward * RANGE, BOX_SIZE)


func _strike_arc(index: int, origin: Vector3, forward: Vector3) -> void:
	_stage.arms.traces[index].strike_arc(origin, forward, RANGE, ARC_DEGREES)


## A ray does not meet the body that it starts in.
func _query_line(_index: int, origin: Vector3, forward: Vector3) -> void:
	_ray.from = origin
	_ray.to = origin + forward * RANGE
	var target := _space.intersect_ray(_ray).get("collider") as Character
	if target:
		target.take_damage(Delivery.DAMAGE)


func _query_box(index: int, origin: Vector3, forward: Vector3) -> void:
	_box.transform = Transform3D(Basis.looking_at(forward), origin + forward * RANGE / 2.0)
	_box.exclude = [_stage.characters[index].get_rid()]
	for found in _space.intersect_shape(_box):
		if found.collider is Character:
			found.collider.take_damage(Delivery.DAMAGE)


## A sphere, then the angle to each body's centre, then a ray for the line of sight.
func _query_arc(index: int, origin: Vector3, forward: Vector3) -> void:
	_ball.transform = Transform3D(Basis.IDENTITY, origin)
	_ball.exclude = [_stage.characters[index].get_rid()]
	for found in _space.intersect_shape(_ball):
		var target := found.collider as Character
		if target == null:
			continue
		var centre := target.global_position + Vector3.UP * Character.HEIGHT / 2.0
		if forward.angle_to(centre - origin) <= deg_to_rad(ARC_DEGREES / 2.0):
			_query_line(index, origin, origin.direction_to(centre))
