extends StaticBody3D
## What the characters stand on: a box, or gentle bumps as a heightmap or a mesh.

const Setup := preload("setup.gd")

const BOX_SIZE := Vector3(200.0, 1.0, 200.0)
const BUMP_HEIGHT := 0.05
const HEIGHTMAP_SIDE := 129
## Two triangles each: 200,000.
const MESH_CELLS := Vector2i(400, 250)
const MESH_CELL_SIZE := 0.25

var _kind: Setup.Ground


func _init(kind: Setup.Ground) -> void:
	_kind = kind
	var collision := CollisionShape3D.new()
	match kind:
		Setup.Ground.BOX:
			var box := BoxShape3D.new()
			box.size = BOX_SIZE
			collision.shape = box
			collision.position.y = -BOX_SIZE.y / 2.0
		Setup.Ground.HEIGHTMAP:
			collision.shape = _heightmap()
		Setup.Ground.MESH:
			collision.shape = _mesh()
	add_child(collision)


func surface_at(x: float, z: float) -> Vector3:
	return Vector3(x, 0.0 if _kind == Setup.Ground.BOX else BUMP_HEIGHT * sin(x) * cos(z), z)


func _heightmap() -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	var half := (HEIGHTMAP_SIDE - 1) / 2.0
	for z in HEIGHTMAP_SIDE:
		for x in HEIGHTMAP_SIDE:
			heights.append(surface_at(x - half, z - half).y)
	var shape := HeightMapShape3D.new()
	shape.map_width = HEIGHTMAP_SIDE
	shape.map_depth = HEIGHTMAP_SIDE
	shape.map_data = heights
	return shape


func _mesh() -> ConcavePolygonShape3D:
	var faces := PackedVector3Array()
	var near := _mesh_row(0)
	for z in MESH_CELLS.y:
		var far := _mesh_row(z + 1)
		for x in MESH_CELLS.x:
			faces.append_array([near[x], near[x + 1], far[x], near[x + 1], far[x + 1], far[x]])
		near = far
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


func _mesh_row(z: int) -> PackedVector3Array:
	var row := PackedVector3Array()
	for x in MESH_CELLS.x + 1:
		var place := (Vector2(x, z) - MESH_CELLS / 2.0) * MESH_CELL_SIZE
		row.append(surface_at(place.x, place.y))
	return row
