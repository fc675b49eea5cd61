@abstract
extends Node
## One of the usual ways to detect a blade's hits, for comparison with the addon.
##
## Add it to the tree, call attach() once, then open() and close() around each strike.
## It does no work while it is closed.

## Emitted once for each collider in a swing. The point is in world space.
signal hit(collider: Object, point: Vector3)

## Set these three before attach().
var collision_mask := 1
var collide_with_areas := false
## The wielder's own colliders, unless the mask leaves them out.
var ignored: Array[RID] = []

var _base: Node3D
var _tip: Node3D
var _radius := 0.0
var _space: PhysicsDirectSpaceState3D
var _last_base := Vector3.ZERO
var _last_tip := Vector3.ZERO
var _has_last_pose := false


func _ready() -> void:
	set_physics_process(false)


## The blade runs from base to tip, which must be in the tree. It is rigid if the tip is a child of
## the base, and a sphere if they are one node.
func attach(base: Node3D, tip: Node3D, radius: float) -> void:
	_base = base
	_tip = tip
	_radius = radius
	_space = base.get_world_3d().direct_space_state
	_build()


func open() -> void:
	_has_last_pose = false
	set_physics_process(true)


func close() -> void:
	set_physics_process(false)


@abstract func _build() -> void


func _is_rigid() -> bool:
	return _tip == _base or _tip.get_parent() == _base


func _length() -> float:
	return _base.global_position.distance_to(_tip.global_position)


func _new_capsule() -> CapsuleShape3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = _radius
	_fit_to_length(capsule)
	return capsule


func _fit_to_length(capsule: CapsuleShape3D) -> void:
	capsule.height = _length() + 2.0 * _radius


static func _capsule_pose(base: Vector3, tip: Vector3) -> Transform3D:
	if base == tip:
		return Transform3D(Basis.IDENTITY, base)
	return Transform3D(Quaternion(Vector3.UP, base.direction_to(tip)), (base + tip) * 0.5)
