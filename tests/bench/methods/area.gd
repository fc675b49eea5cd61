extends "method.gd"
## An Area3D on the blade, whose shape is enabled during the strike.

var _area: Area3D
var _collision: CollisionShape3D
var _capsule: CapsuleShape3D
var _struck: Dictionary[Node3D, bool] = {}
var _closing := false


func _physics_process(_delta: float) -> void:
	if _closing:
		close()
		return
	_fit_to_length(_capsule)
	_area.global_transform = _capsule_pose(_base.global_position, _tip.global_position)


func open() -> void:
	_struck.clear()
	_closing = false
	_collision.disabled = false
	set_physics_process(not _is_rigid())


func close() -> void:
	# Overlaps are reported as the next tick starts, and disabling the shape sooner drops them.
	_closing = not Engine.is_in_physics_frame()
	if not _closing:
		_collision.disabled = true
	set_physics_process(_closing)


func _build() -> void:
	_capsule = _new_capsule()
	_collision = CollisionShape3D.new()
	_collision.shape = _capsule
	_collision.disabled = true
	_area = Area3D.new()
	_area.collision_layer = 0
	_area.collision_mask = collision_mask
	_area.body_entered.connect(_on_entered)
	if collide_with_areas:
		_area.area_entered.connect(_on_entered)
	_area.add_child(_collision)
	var pose := _capsule_pose(_base.global_position, _tip.global_position)
	_area.transform = _base.global_transform.affine_inverse() * pose
	_base.add_child(_area)


func _on_entered(body: CollisionObject3D) -> void:
	if _struck.has(body) or body.get_rid() in ignored:
		return
	_struck[body] = true
	# An area gives no contact point, so the blade's nearest point stands in.
	var point := Geometry3D.get_closest_point_to_segment(
		body.global_position, _base.global_position, _tip.global_position
	)
	hit.emit(body, point)
