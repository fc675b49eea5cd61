extends SceneTree
## Makes docs/images/swept-volume.png, in whichever renderer Godot is started with.
##
## godot --path tests --fixed-fps 60 --resolution 960x540 -s pictures/swept_volume.gd -- FILE

const Builder := preload("res://kit/builder.gd")
const Fighter := preload("res://kit/fighter.gd")
const Shapes := preload("res://kit/shapes.gd")

const TICKS := 9

var _build := Builder.new(root)


func _initialize() -> void:
	await physics_frame
	_light()
	var fighter := _build.fighter()
	_show(fighter, _capsule(0.2, 1.8), Color.SLATE_GRAY)
	_show(_build.scenery("Floor", Vector3.DOWN), _slab(), Color(0.2, 0.22, 0.25))
	_add_dummy("Ally", Vector3(1.05, 0, -0.75), Color.SEA_GREEN).add_to_group("melee_ignore")
	_add_dummy("Foe", Vector3(-0.45, 0, -1.35), Color.BURLYWOOD)
	fighter.trace.draw_debug = true
	fighter.trace.explain_swings = true
	fighter.trace.debug_draw_duration = 10.0
	await _slash(fighter)
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))


func _slash(fighter: Fighter) -> void:
	for tick: int in TICKS + 1:
		var done := smoothstep(0.0, TICKS, tick)
		fighter.hand.rotation_degrees = Vector3(lerpf(25, -15, done), lerpf(-95, 85, done), 0)
		if tick == 0:
			fighter.trace.start_tracing()
		await physics_frame
	fighter.trace.stop_tracing()
	await physics_frame


func _light() -> void:
	var camera: Camera3D = _build.add(Camera3D.new(), "Camera")
	camera.look_at_from_position(Vector3(0.5, 2.9, -3.1), Vector3(0, 0, -0.6))
	camera.fov = 38.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	var sun: DirectionalLight3D = _build.add(DirectionalLight3D.new(), "Sun")
	sun.rotation_degrees = Vector3(-55, 150, 0)


func _add_dummy(dummy_name: String, at: Vector3, color: Color) -> Node3D:
	var dummy := _build.dummy(dummy_name, at + Vector3.DOWN * 0.2, Shapes.capsule(0.16, 1.4))
	_show(dummy, _capsule(0.16, 1.4), color)
	return dummy


func _show(body: Node3D, mesh: PrimitiveMesh, color: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	mesh.material = material
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	body.add_child(instance)


func _capsule(radius: float, height: float) -> CapsuleMesh:
	var mesh := CapsuleMesh.new()
	mesh.radius = radius
	mesh.height = height
	return mesh


func _slab() -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = Vector3(30, 0.2, 30)
	return mesh
