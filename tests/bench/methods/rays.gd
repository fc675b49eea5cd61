extends "method.gd"
## A ray for each 10 cm of blade, from where that point was last tick to where it is.

const SPACING := 0.1

var _query := PhysicsRayQueryParameters3D.new()
var _fractions := PackedFloat32Array()
var _struck: Array[RID] = []


func _physics_process(_delta: float) -> void:
	var base := _base.global_position
	var tip := _tip.global_position
	if _has_last_pose:
		for fraction in _fractions:
			_query.from = _last_base.lerp(_last_tip, fraction)
			_query.to = base.lerp(tip, fraction)
			var found := _space.intersect_ray(_query)
			while not found.is_empty():
				_struck.append(found.rid)
				_query.exclude = _struck
				hit.emit(found.collider, found.position)
				found = _space.intersect_ray(_query)
	_last_base = base
	_last_tip = tip
	_has_last_pose = true


func open() -> void:
	super()
	_struck.assign(ignored)
	_query.exclude = _struck


func _build() -> void:
	_query.collision_mask = collision_mask
	_query.collide_with_areas = collide_with_areas
	_query.hit_from_inside = true
	var gaps := roundi(_length() / SPACING)
	for index in gaps + 1:
		_fractions.append(index / maxf(gaps, 1.0))
