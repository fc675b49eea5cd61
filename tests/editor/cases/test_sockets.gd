@tool
extends "res://editor/editor_case.gd"
## Gizmo handles, dragged in the viewport, and the button that fits a socket.

## Metres. A pixel is about 6 mm.
const AIM := 0.01


func test_the_tip_is_dragged_undone_and_redone() -> void:
	var socket := await _lone_socket()
	await desk.drag(Vector3(0, 1, 0), Vector3(0, 1.4, 0))
	check_near(socket.end_offset, Vector3(0, 1.4, 0), AIM, "the tip")
	check_equal(desk.history().get_current_action_name(), "Change Socket Tip")
	desk.history().undo()
	check_equal(socket.end_offset, Vector3.UP, "undone")
	desk.history().redo()
	check_near(socket.end_offset, Vector3(0, 1.4, 0), AIM, "redone")


func test_a_cancelled_drag_leaves_nothing_to_undo() -> void:
	var socket := await _lone_socket()
	await desk.drag(Vector3(0, 1, 0), Vector3(0, 1.4, 0), true)
	check_equal(socket.end_offset, Vector3.UP)
	check(not desk.history().has_undo(), "there is nothing to undo")


func test_handles_keep_to_world_metres_on_a_scaled_rig() -> void:
	var socket := await _lone_socket()
	socket.get_parent().scale = Vector3.ONE * 0.01
	socket.end_offset = Vector3(0, 100, 0)
	await desk.frames()
	await desk.drag(Vector3(0, 0.5, -0.05), Vector3(0, 0.5, -0.4))
	check_near(socket.radius, 0.4, AIM, "the radius")
	await desk.drag(Vector3(0, 1, 0), Vector3(0, 1.3, 0))
	check_near(socket.end_offset, Vector3(0, 130, 0), AIM * 100, "the tip")


func test_a_box_and_a_capsule_have_their_own_handles() -> void:
	var socket := await _lone_socket({"shape": MeleeSocket.SHAPE_BOX, "size": Vector3(2, 2, 2)})
	await desk.drag(Vector3(1, 0, 0), Vector3(1.5, 0, 0))
	check_near(socket.size, Vector3(3, 2, 2), 2 * AIM, "the size")
	socket.shape = MeleeSocket.SHAPE_CAPSULE
	socket.capsule_half_height = 1.0
	await desk.frames()
	await desk.drag(Vector3(0, 1, 0), Vector3(0, 1.2, 0))
	check_near(socket.capsule_half_height, 1.2, AIM, "the half height")


func test_a_blade_is_fitted_to_a_scaled_and_tilted_mesh_in_one_step() -> void:
	var socket := await _lone_socket()
	var weapon: Node3D = socket.get_parent()
	weapon.scale = Vector3.ONE * 0.01
	_add_mesh(
		weapon, Vector3(8, 120, 6), Transform3D(Basis(Vector3.BACK, PI / 2), Vector3(50, 0, 0))
	)
	_add_mesh(weapon, Vector3.ONE * 500, Transform3D()).hide()
	socket.end_node = weapon
	await desk.frames()
	await desk.press("Fit")
	check_near(socket.radius, 0.05, 0.001, "the radius")
	check_near(socket.global_position, Vector3(-0.05, 0, 0), 0.001, "the hilt")
	check_near(socket.to_global(socket.end_offset), Vector3(1.05, 0, 0), 0.001, "the tip")
	check_equal(socket.end_node, null)
	desk.history().undo()
	check_equal([socket.position, socket.end_offset], [Vector3.ZERO, Vector3.UP], "undone")
	check_equal(socket.end_node, weapon)


func test_a_box_and_a_sphere_are_fitted() -> void:
	var socket := await _lone_socket({"shape": MeleeSocket.SHAPE_BOX})
	_add_mesh(socket.get_parent(), Vector3(0.4, 0.4, 0.2), Transform3D(Basis(), Vector3.UP))
	await desk.press("Fit")
	check_equal([socket.position, socket.size], [Vector3.UP, Vector3(0.4, 0.4, 0.2)])
	socket.shape = MeleeSocket.SHAPE_SPHERE
	await desk.frames()
	await desk.press("Fit")
	check_near(socket.radius, 0.3, 0.001, "the radius")


func test_a_socket_with_no_mesh_says_so_and_stays_as_it_is() -> void:
	await _lone_socket()
	await desk.press("Fit")
	check("no mesh to fit" in summary()[0], "it says why")
	check(not desk.history().has_undo(), "nothing changed")


## A selected socket at the origin, where the editor's camera looks.
func _lone_socket(properties := {}) -> MeleeSocket:
	await desk.open()
	var weapon := desk.add(desk.scene, Node3D.new(), "Weapon")
	var socket := desk.add(weapon, MeleeSocket.new(), "Socket", properties)
	await desk.frames()
	await desk.select(socket)
	return socket


func _add_mesh(parent: Node, size: Vector3, place: Transform3D) -> Node3D:
	var box := BoxMesh.new()
	box.size = size
	return desk.add(parent, MeshInstance3D.new(), "Mesh", {"mesh": box, "transform": place})
