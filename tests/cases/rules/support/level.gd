extends RefCounted
## Level geometry for a fighter at the origin.

const Shapes := preload("res://kit/shapes.gd")

const FLOOR_HEIGHT := -0.9


## One mesh of a floor and a wall. The wall passes through `wall_point` and faces the origin.
static func floor_and_wall(wall_point: Vector3) -> ConcavePolygonShape3D:
	var ground := Shapes.sheet(12, PlaneMesh.FACE_Y, 6).get_faces()
	var upright := Shapes.sheet(12, PlaneMesh.FACE_Z, 6).get_faces()
	var shape := ConcavePolygonShape3D.new()
	var faces := Transform3D(Basis(), Vector3.UP * FLOOR_HEIGHT) * ground
	shape.set_faces(faces + Transform3D(Basis.looking_at(wall_point), wall_point) * upright)
	return shape
