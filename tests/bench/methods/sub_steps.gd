extends "method.gd"
## Overlap tests every 10 cm, 20 at most, as the blade's ends move straight from last tick's places.

const STEP_DISTANCE := 0.1
const MAX_STEPS := 20

var _query := PhysicsShapeQueryParameters3D.new()
var _capsule: CapsuleShape3D
var _rigid := true
var _struck: Array[RID] = []


func _physics_process(_delta: float) -> void:
	var base := _base.global_position
	var tip := _tip.global_position
	if not _has_last_pose:
		_last_base = base
		_last_tip = tip
		_has_last_pose = true
	if not _rigid:
		_fit_to_length(_capsule)
	var travel := maxf(base.distance_to(_last_base), tip.distance_to(_last_tip))
	var steps := clampi(ceili(travel / STEP_DISTANCE), 1, MAX_STEPS)
	for step in steps:
		var fraction := (step + 1.0) / steps
		_query.transform = _capsule_pose(
			_last_base.lerp(base, fraction), _last_tip.lerp(tip, fraction)
		)
		var found := _space.get_rest_info(_query)
		while not found.is_empty():
			_struck.append(found.rid)
			_query.exclude = _struck
			hit.emit(instance_from_id(found.collider_id), found.point)
			found = _space.get_rest_info(_query)
	_last_base = base
	_last_tip = tip


func open() -> void:
	super()
	_struck.assign(ignored)
	_query.exclude = _struck


func _build() -> void:
	_rigid = _is_rigid()
	_capsule = _new_capsule()
	_query.shape = _capsule
	_query.collision_mask = collision_mask
	_query.collide_with_areas = collide_with_areas
