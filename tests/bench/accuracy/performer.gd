extends CharacterBody3D
## A wielder that performs one strike. Its whole pose, layer included, is a function of `time`, so
## one that is stepped finely gives the truth for one that is stepped by frames.

const AimOffset := preload("aim_offset.gd")
const Modifiers := preload("modifiers.gd")
const Playback := preload("playback.gd")
const Rig := preload("rig.gd")
const Strike := preload("strike.gd")

## Frames before the clip's first advance. The last of them shows its time 0.
const LEAD_FRAMES := 4
const RUN_SPEED := 5.0
const TURN_RADIANS_PER_SECOND := 2.0
## Apart from the targets' layer.
const BODY_LAYER := 2

## Seconds of the clip; negative before it starts.
var time := 0.0
var skeleton: Skeleton3D
var mixer: AnimationMixer
var clip_length := 0.0
## The ends of the blade, on bone attachments. For a sphere they are one node.
var base: Node3D
var tip: Node3D

var _strike: Strike
var _layer: String
var _playback: Playback
var _aim: AimOffset
var _frame := 0
var _base_bone := -1
var _tip_bone := -1
var _base_offset := Vector3.ZERO
var _tip_offset := Vector3.ZERO


## Call once it is in the tree. The mixer is left in Manual mode.
func set_up(rig: Rig, strike: Strike, mixer_kind: String, layer: String) -> void:
	_strike = strike
	_layer = layer
	_add_body_shape()
	var model := rig.instantiate(strike.clip)
	add_child(model)
	skeleton = Rig.find_skeleton(model)
	_add_blade()
	var player := Rig.find_player(model)
	clip_length = player.get_animation(strike.clip).length
	if layer == "aim":
		_aim = Modifiers.add_aim(skeleton, _base_bone)
	elif layer == "ik":
		Modifiers.add_ik(skeleton, _tip_bone)
	_playback = Playback.new(player, mixer_kind == "tree", rig.idle_clip, strike.clip)
	mixer = _playback.mixer
	mixer.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL


## Sets the clock so that frames fall at (phase + n) * delta seconds, for a phase in (0, 1].
func rewind(delta: float, phase: float) -> void:
	time = (phase - LEAD_FRAMES - 1) * delta
	place(time)


## Call before each advance of the mixer.
func step(delta: float) -> void:
	time += delta
	_frame += 1
	if _frame == LEAD_FRAMES:
		_playback.start(_strike.end_time if _layer == "crossfade" else 0.0, delta)
	elif _frame == LEAD_FRAMES + 1:
		# A clip always starts on a frame, so its phase comes from cutting the first advance short.
		_playback.set_speed(time / delta)
	elif _frame == LEAD_FRAMES + 2:
		_playback.set_speed(1.0)
	if _aim:
		_aim.time = time


## One whole frame, for a mixer in Manual mode.
func advance(delta: float) -> void:
	step(delta)
	place(time)
	_playback.advance(delta)


## Moves the body to where it is at `at_time`: round a circle, if it is running.
func place(at_time: float) -> void:
	if _layer == "run":
		var turn := Basis(Vector3.UP, TURN_RADIANS_PER_SECOND * at_time)
		var centre := Vector3.RIGHT * RUN_SPEED / TURN_RADIANS_PER_SECOND
		transform = Transform3D(turn, centre - turn * centre)


## The blade's base and tip in world space. Modifiers count only during `skeleton_updated`.
func blade_ends() -> PackedVector3Array:
	var world := skeleton.global_transform
	return [
		world * (skeleton.get_bone_global_pose(_base_bone) * _base_offset),
		world * (skeleton.get_bone_global_pose(_tip_bone) * _tip_offset),
	]


func _add_body_shape() -> void:
	collision_layer = BODY_LAYER
	collision_mask = 0
	var collision := CollisionShape3D.new()
	collision.shape = CapsuleShape3D.new()
	collision.position.y = 1.0
	add_child(collision)


func _add_blade() -> void:
	_base_bone = skeleton.find_bone(_strike.bone)
	_tip_bone = skeleton.find_bone(_strike.tip_bone())
	if not _strike.end_bone.is_empty():
		base = _add_point(_add_attachment(_strike.bone), Vector3.ZERO)
		tip = _add_point(_add_attachment(_strike.end_bone), Vector3.ZERO)
		return
	var rest := skeleton.global_basis * skeleton.get_bone_global_rest(_base_bone).basis
	var one_metre := Vector3.UP / rest.y.length()
	_base_offset = one_metre * _strike.from
	_tip_offset = one_metre * _strike.to
	base = _add_point(_add_attachment(_strike.bone), _base_offset)
	tip = base if _strike.is_sphere() else _add_point(base, _tip_offset - _base_offset)


func _add_attachment(bone: StringName) -> BoneAttachment3D:
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone
	skeleton.add_child(attachment)
	return attachment


static func _add_point(parent: Node3D, offset: Vector3) -> Node3D:
	var point := Node3D.new()
	point.position = offset
	parent.add_child(point)
	return point
