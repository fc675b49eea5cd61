@tool
extends RefCounted
## Works the editor as a person would: its scenes, docks, buttons and viewport.

const WINDOW_SIZE := Vector2i(1400, 860)
const PATIENCE_MSEC := 10_000

var scene: Node

var _tree: SceneTree = Engine.get_main_loop()


## Waits until the editor has read the project and laid itself out.
static func start(tree: SceneTree) -> void:
	tree.node_added.connect(_shape_on_main_thread)
	tree.root.find_children("*", "RichTextLabel", true, false).map(_shape_on_main_thread)
	await tree.process_frame
	var files := EditorInterface.get_resource_filesystem()
	while files.is_scanning() or files.get_filesystem().get_subdir_count() == 0:
		await tree.process_frame
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 1000)
	tree.root.mode = Window.MODE_WINDOWED
	tree.root.size = WINDOW_SIZE
	await tree.create_timer(1.0).timeout


## The editor's help and log shape their text on a thread, which writes to the SceneTree with no
## lock. Opening page after page then corrupts the engine's memory.
static func _shape_on_main_thread(node: Node) -> void:
	if node is RichTextLabel:
		node.threaded = false


func open(path := "res://editor/scenes/yard.tscn") -> void:
	EditorInterface.open_scene_from_path(path)
	await frames()
	scene = EditorInterface.get_edited_scene_root()
	EditorInterface.set_main_screen_editor("3D")


## Drops any changes.
func close() -> void:
	EditorInterface.get_selection().clear()
	await frames()
	while EditorInterface.close_scene() == OK:
		await frames()


func frames(count := 3) -> void:
	for _frame: int in count:
		await _tree.physics_frame
		await _tree.process_frame


## Returns what `read` gives once `is_done` accepts that, or else at the end of its patience.
func until(read: Callable, is_done: Callable) -> Variant:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not is_done.call(read.call()) and Time.get_ticks_msec() < deadline:
		await _tree.process_frame
	return read.call()


## The node of the scene that has this name and, if one is given, this class.
func find(node_name: String, type := "") -> Node:
	return scene.find_children(node_name, type)[0]


func add(parent: Node, node: Node, node_name: String, properties := {}) -> Node:
	node.name = node_name
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	node.owner = scene
	return node


func select(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await frames()


func in_inspector(control_name: String) -> Control:
	return EditorInterface.get_inspector().find_child(control_name, true, false)


func press(button_name: String) -> void:
	var button: Button = in_inspector(button_name)
	if button.toggle_mode:
		button.button_pressed = not button.button_pressed
	elif button.is_visible_in_tree() and not button.disabled:
		button.pressed.emit()
	await frames()


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene))


## The nodes that the preview draws with: "Swing" and "Playhead".
func drawn(part: String) -> Node:
	return _tree.root.find_child("MeleeSwingPreview", true, false).get_node_or_null(part)


func scene_dock() -> Tree:
	var dock := _tree.root.find_children("*", "SceneTreeDock", true, false)[0]
	for editor: Node in dock.find_children("*", "SceneTreeEditor", true, false):
		if editor.get_window() == _tree.root:
			return editor.find_children("*", "Tree", false, false)[0]
	return null


func row_of(node: Node) -> TreeItem:
	var row := scene_dock().get_root()
	while row != null and row.get_metadata(0) != node.get_path():
		row = row.get_next_in_tree()
	return row


## What the yellow triangle beside `node` says, on one line.
func warning_of(node: Node) -> String:
	var row := row_of(node)
	for button: int in row.get_button_count(0) if row != null else 0:
		var text := row.get_button_tooltip_text(0, button)
		if text.begins_with("Node configuration warning"):
			return RegEx.create_from_string(r"\s+").sub(text, " ", true)
	return ""


func camera() -> Camera3D:
	return EditorInterface.get_editor_viewport_3d().get_camera_3d()


## Drags in the viewport, from over one point in the world to over another.
func drag(from: Vector3, to: Vector3, cancel := false) -> void:
	var start_at := camera().unproject_position(from)
	var end_at := camera().unproject_position(to)
	await _move(start_at, 0)
	await _click(start_at, MOUSE_BUTTON_LEFT, true)
	await _move(end_at, MOUSE_BUTTON_MASK_LEFT)
	if cancel:
		await _click(end_at, MOUSE_BUTTON_RIGHT, true)
		await _click(end_at, MOUSE_BUTTON_RIGHT, false)
	await _click(end_at, MOUSE_BUTTON_LEFT, false)


## Clicks at a share of the way along `control`.
func click_along(control: Control, share: float) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.button_mask = MOUSE_BUTTON_MASK_LEFT if pressed else 0
		event.pressed = pressed
		event.position = control.global_position + control.size * Vector2(share, 0.5)
		_tree.root.push_input(event)
	await frames()


func viewport_editor() -> Control:
	return EditorInterface.get_editor_viewport_3d().get_parent().get_parent()


func _move(at: Vector2, buttons: int) -> void:
	var event := InputEventMouseMotion.new()
	event.button_mask = buttons
	await _send(event, at)


func _click(at: Vector2, button: MouseButton, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = pressed
	await _send(event, at)


func _send(event: InputEventMouse, at: Vector2) -> void:
	event.position = at
	viewport_editor().get_child(1).gui_input.emit(event)
	await frames(1)
