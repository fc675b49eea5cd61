@tool
extends SceneTree
## Takes the editor's pictures for the docs, into the folder that is the second user argument.

const Desk := preload("res://editor/desk.gd")

const INSPECTOR_WIDTH := 340

var _desk := Desk.new()


func _initialize() -> void:
	await Desk.start(self)
	await _desk.open()
	_arrange_docks()
	await _socket()
	await _window()
	await _warning()
	quit()


func _socket() -> void:
	var socket: MeleeSocket = _desk.find("*", "MeleeSocket")
	for part: Node in _desk.find("Skeleton3D").get_children():
		_desk.row_of(part).collapsed = true
	await _desk.select(socket)
	await _desk.press("Fit")
	await _look(socket.to_global(socket.end_offset * 0.4), Vector2(0.25, -0.9), 1.5)
	await _save("editor-socket")


func _window() -> void:
	await _desk.select(_desk.find("Slash"))
	await _desk.press("ShowClip")
	await _desk.press("Propose")
	var panel: Node = root.find_children("*", "AnimationPlayerEditor", true, false)[0]
	var seconds: SpinBox = panel.find_children("*", "SpinBox", true, false)[0]
	seconds.value = 0.39
	_desk.row_of(_desk.find("Rig")).collapsed = true
	await _look(Vector3(0.2, 0.9, -0.3), Vector2(0.8, -0.15), 2.6)
	await _save("editor-window")


func _warning() -> void:
	var window: MeleeTraceWindow = _desk.find("Spin")
	window.animation = &"whirl"
	await _desk.until(_desk.warning_of.bind(window), func(text: String) -> bool: return text != "")
	var row := _desk.row_of(window)
	_desk.scene_dock().button_clicked.emit(row, 0, row.get_button_id(0, 0), MOUSE_BUTTON_LEFT)
	await _desk.frames()
	var dialog: Window = root.get_embedded_subwindows()[-1]
	var dock := _desk.scene_dock().get_global_rect()
	dialog.position = Vector2(dock.end.x + 24, dock.position.y + 64)
	var corner := Vector2(dialog.position + dialog.size) + Vector2(16, 16)
	await _save("editor-warning", Rect2(dock.position, corner - dock.position))


func _arrange_docks() -> void:
	EditorInterface.get_file_system_dock().get_parent().hide()
	var dock: Control = EditorInterface.get_inspector()
	dock.custom_minimum_size.x = INSPECTOR_WIDTH


## `turn` is the camera's pitch and yaw.
func _look(at: Vector3, turn: Vector2, distance: float) -> void:
	await _desk.frames()
	var basis := Basis(Vector3.DOWN, turn.y) * Basis(Vector3.LEFT, turn.x)
	_desk.camera().global_transform = Transform3D(basis, at + basis.z * distance)


func _save(picture: String, part := Rect2()) -> void:
	await create_timer(1.0).timeout
	await _desk.frames(5)
	RenderingServer.force_draw()
	var image := root.get_texture().get_image()
	image = image.get_region(part) if part.has_area() else image
	image.convert(Image.FORMAT_RGB8)
	var path := OS.get_cmdline_user_args()[1].path_join(picture + ".png")
	if image.save_png(path) == OK:
		print("saved ", path)
