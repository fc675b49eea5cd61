extends "method.gd"
## One ShapeCast3D each tick, from where the blade's centre was to where it is. It cannot rotate.

var _cast: ShapeCast3D
var _capsule: CapsuleShape3D
var _rigid := true
var _struck: Array[RID] = []


func _physics_process(_delta: float) -> void:
	var base := _base.global_position
	var tip := _tip.global_position
	var pose := _capsule_pose(base, tip)
	var motion := Vector3.ZERO
	if _has_last_pose:
		motion = pose.origin - (_last_base + _last_tip) * 0.5
	_last_base = base
	_last_tip = tip
	_has_last_pose = true
	if not _rigid:
		_fit_to_length(_capsule)
	_cast.transform = pose.translated(-motion)
	_cast.target_position = motion * pose.basis
	_cast.force_shapecast_update()
	# A cast stops at the first body, so it is repeated to reach those behind.
	while _cast.is_colliding():
		_struck.append(_cast.get_collider_rid(0))
		_cast.add_exception_rid(_struck[-1])
		hit.emit(_cast.get_collider(0), _cast.get_collision_point(0))
		_cast.force_shapecast_update()


func open() -> void:
	super()
	for rid in _struck:
		_cast.remove_exception_rid(rid)
	_struck.clear()


func _build() -> void:
	_rigid = _is_rigid()
	_capsule = _new_capsule()
	_cast = ShapeCast3D.new()
	_cast.enabled = false
	_cast.shape = _capsule
	_cast.max_results = 1
	_cast.collision_mask = collision_mask
	_cast.collide_with_areas = collide_with_areas
	for rid in ignored:
		_cast.add_exception_rid(rid)
	add_child(_cast)
