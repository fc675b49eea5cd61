extends RefCounted
## One scene of scenes.json, built from nodes. rust/rapier/tests/parity writes that file, and its
## scene.rs describes the fields.

const Builder := preload("res://kit/builder.gd")
const Dummy := preload("res://kit/dummy.gd")
const Fighter := preload("res://kit/fighter.gd")
const Shapes := preload("res://kit/shapes.gd")

var fighter: Fighter

var _scene: Dictionary
var _bodies: Array[PhysicsBody3D] = []
var _tip := Node3D.new()


static func load_scenes() -> Array:
	return JSON.parse_string(FileAccess.get_file_as_string("res://parity/scenes.json"))


static func vector(triple: Array) -> Vector3:
	return Vector3(triple[0], triple[1], triple[2])


func _init(scene: Dictionary, build: Builder) -> void:
	_scene = scene
	fighter = build.fighter()
	fighter.blade.add_child(_tip)
	fighter.blade.transform = Transform3D(_rotation(vector(scene.grip[1])), vector(scene.grip[0]))
	_shape_socket(fighter.blade, scene.socket)
	for collider: Dictionary in scene.colliders:
		var body: PhysicsBody3D = StaticBody3D.new() if collider.wall else Dummy.new()
		_attach(body, collider.shape)
		body.basis = _rotation(vector(collider.rotation))
		_bodies.append(build.add(body, collider.name, vector(collider.position)))
	pose(0)


## Puts everything where it is after so many ticks.
func pose(tick: int) -> void:
	fighter.position = vector(_scene.run) * tick
	fighter.hand.basis = _turned(_scene.hand, _scene.turn, tick)
	if _scene.socket.kind == "two_point":
		_tip.position.y = _scene.socket.length + _scene.socket.growth * tick
	for index: int in _bodies.size():
		var collider: Dictionary = _scene.colliders[index]
		var at := vector(collider.position) + vector(collider.velocity) * tick
		_bodies[index].transform = Transform3D(_turned(collider.rotation, collider.spin, tick), at)


func _shape_socket(blade: MeleeSocket, socket: Dictionary) -> void:
	blade.radius = socket.get("radius", blade.radius)
	match socket.kind:
		"sphere":
			blade.shape = MeleeSocket.SHAPE_SPHERE
		"capsule":
			blade.shape = MeleeSocket.SHAPE_CAPSULE
			blade.capsule_half_height = socket.half_length + socket.radius
		"two_point":
			blade.end_node = _tip
		"box":
			blade.shape = MeleeSocket.SHAPE_BOX
			blade.size = vector(socket.half_extents) * 2.0


static func _attach(body: PhysicsBody3D, shape: Dictionary) -> void:
	var points := PackedVector3Array(shape.get("points", []).map(vector))
	match shape.kind:
		"sphere":
			Shapes.attach(body, Shapes.sphere(shape.radius))
		"capsule":
			var height: float = 2.0 * (shape.half_length + shape.radius)
			Shapes.attach(body, Shapes.capsule(shape.radius, height))
		"box":
			Shapes.attach(body, Shapes.box(vector(shape.half_extents) * 2.0))
		"cylinder":
			Shapes.attach(body, Shapes.cylinder(shape.radius, 2.0 * shape.half_length))
		"hull":
			var hull := ConvexPolygonShape3D.new()
			hull.points = points
			Shapes.attach(body, hull)
		"mesh":
			var mesh := ConcavePolygonShape3D.new()
			mesh.set_faces(points)
			Shapes.attach(body, mesh)
		"heightmap":
			var map := Shapes.heightmap(int(shape.width), 0.0)
			map.map_data = PackedFloat32Array(shape.heights)
			Shapes.attach(body, map).scale = Vector3.ONE * shape.scale
		"half_space":
			Shapes.attach(body, WorldBoundaryShape3D.new())
		"compound":
			for point: Vector3 in points:
				Shapes.attach(body, Shapes.sphere(shape.radius), point)


static func _rotation(turn: Vector3) -> Basis:
	return Basis() if turn == Vector3.ZERO else Basis(turn.normalized(), turn.length())


static func _turned(start: Array, turn: Array, ticks: int) -> Basis:
	return _rotation(vector(turn) * ticks) * _rotation(vector(start))
