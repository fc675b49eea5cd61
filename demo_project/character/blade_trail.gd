class_name BladeTrail
extends MeshInstance3D
## A ribbon behind the socket above it. It is only for show: `draw_debug` gives the true sweep.

const LIFETIME := 0.13
## A frame's turn is drawn in this many pieces.
const PIECES := 5

## The blade's recent poses and their ages, oldest first.
var _poses: Array[Transform3D] = []
var _ages: Array[float] = []
var _swing: MeleeSwing
var _was_swinging := false
var _last_pose: Transform3D
var _ribbon := ImmediateMesh.new()

@onready var _socket: MeleeSocket = get_parent()
@onready var _character := _find_character()


func _ready() -> void:
	mesh = _ribbon
	global_transform = Transform3D.IDENTITY
	var trace: MeleeTrace = _character.get_node(^"MeleeTrace")
	trace.window_opened.connect(_on_window_opened)
	trace.window_closed.connect(_on_window_closed)


func _process(delta: float) -> void:
	if _swing or not _poses.is_empty():
		# A BoneAttachment3D moves only after every _process.
		_update.call_deferred(delta)


func _update(delta: float) -> void:
	for index in _ages.size():
		_ages[index] += delta
	while not _ages.is_empty() and _ages[0] > LIFETIME:
		_ages.pop_front()
		_poses.pop_front()
	if _swing:
		_extend(delta)
	_was_swinging = _swing != null
	_draw_ribbon()


func _find_character() -> Character:
	var node := get_parent()
	while node is not Character:
		node = node.get_parent()
	return node


func _on_window_opened(swing: MeleeSwing) -> void:
	if String(_socket.id) in swing.window.socket_ids:
		_swing = swing


func _on_window_closed(swing: MeleeSwing) -> void:
	if swing == _swing:
		_swing = null


func _extend(delta: float) -> void:
	# The body is drawn between two physics ticks, and the bones as they are now.
	var on_body := _character.global_transform.affine_inverse() * _socket.global_transform
	var pose := _character.get_global_transform_interpolated() * on_body
	if not _was_swinging:
		_last_pose = pose
	for piece in range(1, PIECES + 1):
		var share := float(piece) / PIECES
		_poses.append(_last_pose.interpolate_with(pose, share))
		_ages.append(delta * (1.0 - share))
	_last_pose = pose


func _draw_ribbon() -> void:
	_ribbon.clear_surfaces()
	if _poses.size() < 2:
		return
	_ribbon.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP)
	for index in _poses.size():
		_ribbon.surface_set_color(Color(1.0, 1.0, 1.0, 0.0))
		_ribbon.surface_add_vertex(_poses[index] * (_socket.end_offset * 0.15))
		_ribbon.surface_set_color(Color(1.0, 1.0, 1.0, 1.0 - _ages[index] / LIFETIME))
		_ribbon.surface_add_vertex(_poses[index] * _socket.end_offset)
	_ribbon.surface_end()
