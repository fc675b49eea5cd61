extends RefCounted
## Collision shapes in one call.


static func sphere(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


static func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


static func capsule(radius: float, height: float) -> CapsuleShape3D:
	var shape := CapsuleShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


static func cylinder(radius: float, height: float) -> CylinderShape3D:
	var shape := CylinderShape3D.new()
	shape.radius = radius
	shape.height = height
	return shape


## A box as a convex hull.
static func hull(size: Vector3) -> ConvexPolygonShape3D:
	var points := PackedVector3Array()
	for corner: int in 8:
		points.append(AABB(-size / 2.0, size).get_endpoint(corner))
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	return shape


## A box as one-sided triangles that face outwards.
static func crate(size: Vector3) -> ConcavePolygonShape3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh.create_trimesh_shape()


## A one-sided square of 2 * cells * cells triangles.
static func sheet(width: float, facing := PlaneMesh.FACE_Z, cells := 1) -> ConcavePolygonShape3D:
	var mesh := PlaneMesh.new()
	mesh.size = Vector2(width, width)
	mesh.orientation = facing
	mesh.subdivide_width = cells - 1
	mesh.subdivide_depth = cells - 1
	return mesh.create_trimesh_shape()


## Level ground, with `points` heights along each side, 1 m apart.
static func heightmap(points: int, height: float) -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	heights.resize(points * points)
	heights.fill(height)
	var shape := HeightMapShape3D.new()
	shape.map_width = points
	shape.map_depth = points
	shape.map_data = heights
	return shape


## Gives a body or an area one more shape.
static func attach(body: Node3D, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var holder := CollisionShape3D.new()
	holder.name = "Shape"
	holder.shape = shape
	holder.position = at
	body.add_child(holder, true)
	return holder
