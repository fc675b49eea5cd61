extends StaticBody3D
## A target in the physics world.

const Target := preload("target.gd")

var target: Target


func _init(source: Target) -> void:
	target = source
	position = (target.end_a + target.end_b) / 2.0
	var collision := CollisionShape3D.new()
	if target.end_a == target.end_b:
		var sphere := SphereShape3D.new()
		sphere.radius = target.radius
		collision.shape = sphere
	else:
		var capsule := CapsuleShape3D.new()
		capsule.radius = target.radius
		capsule.height = target.end_a.distance_to(target.end_b) + 2.0 * target.radius
		collision.shape = capsule
		quaternion = Quaternion(Vector3.UP, target.end_a.direction_to(target.end_b))
	add_child(collision)


## Without this it would be scenery, and would shield its neighbours.
func take_damage(_amount: float) -> void:
	pass
