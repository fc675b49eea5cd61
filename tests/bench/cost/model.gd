extends RefCounted
## Packs the rig as a scene needs it: no meshes, a blade's two ends, a mixer and any hurtboxes.

const Attack := preload("attack.gd")
const Rig := preload("../accuracy/rig.gd")
const Setup := preload("setup.gd")

const HURTBOX_RADIUS := 0.12
const FADE_SECONDS := 0.1


static func pack(attack: Attack, setup: Setup) -> PackedScene:
	var root := attack.rig.instantiate(attack.strike.clip)
	for kind: String in ["VisualInstance3D", "ImporterMeshInstance3D", "BoneAttachment3D"]:
		for node in root.find_children("*", kind, true, false):
			if is_instance_valid(node):
				node.free()
	var skeleton := Rig.find_skeleton(root)
	var player := Rig.find_player(root)
	_replace_clips(player, skeleton, attack, setup)
	var base := _add_point(_attach(skeleton, attack.strike.bone), "Base", attack.base_offset)
	_add_point(base, "Tip", attack.tip_offset - attack.base_offset)
	_add_hurtboxes(skeleton, setup.hurtboxes)
	var mixer: AnimationMixer = _add_tree(player) if setup.tree else player
	mixer.name = "Mixer"
	mixer.callback_mode_process = (
		AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
		if setup.idle_mode
		else AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	)
	for node in root.find_children("*", "", true, false):
		node.owner = root
		node.unique_name_in_owner = node.unique_name_in_owner or node in [base, mixer]
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


## The clip of each window. Only the first is ever played.
static func window_clip(index: int) -> StringName:
	return &"attack" if index == 0 else StringName("attack_%d" % index)


static func _replace_clips(
	player: AnimationPlayer, skeleton: Skeleton3D, attack: Attack, setup: Setup
) -> void:
	var bones := attack.rig.bones if setup.whole_body else _chain(skeleton, attack.strike.bone)
	var library := AnimationLibrary.new()
	var idle := _keep_bones(player.get_animation(attack.rig.idle_clip), bones)
	idle.loop_mode = Animation.LOOP_LINEAR
	library.add_animation(&"idle", idle)
	for index in setup.windows:
		var clip := _keep_bones(player.get_animation(attack.strike.clip), bones)
		clip.loop_mode = Animation.LOOP_NONE
		library.add_animation(window_clip(index), clip)
	for library_name in player.get_animation_library_list():
		player.remove_animation_library(library_name)
	player.add_animation_library(&"", library)


static func _chain(skeleton: Skeleton3D, last_bone: StringName) -> PackedStringArray:
	var names := PackedStringArray()
	var bone := skeleton.find_bone(last_bone)
	while bone >= 0:
		names.append(skeleton.get_bone_name(bone))
		bone = skeleton.get_bone_parent(bone)
	return names


static func _keep_bones(source: Animation, bones: PackedStringArray) -> Animation:
	var clip: Animation = source.duplicate()
	for track in range(clip.get_track_count() - 1, -1, -1):
		if String(clip.track_get_path(track).get_concatenated_subnames()) not in bones:
			clip.remove_track(track)
	return clip


static func _add_tree(player: AnimationPlayer) -> AnimationTree:
	var graph := AnimationNodeBlendTree.new()
	var shot := AnimationNodeOneShot.new()
	shot.fadein_time = FADE_SECONDS
	shot.fadeout_time = FADE_SECONDS
	graph.add_node(&"shot", shot)
	graph.connect_node(&"output", 0, &"shot")
	var clips: Array[StringName] = [&"idle", &"attack"]
	for input in clips.size():
		var leaf := AnimationNodeAnimation.new()
		leaf.animation = clips[input]
		graph.add_node(clips[input], leaf)
		graph.connect_node(&"shot", input, clips[input])
	var tree := AnimationTree.new()
	tree.tree_root = graph
	player.add_sibling(tree)
	tree.anim_player = tree.get_path_to(player)
	return tree


static func _add_hurtboxes(skeleton: Skeleton3D, count: int) -> void:
	var sphere := SphereShape3D.new()
	sphere.radius = HURTBOX_RADIUS
	for index in count:
		var collision := CollisionShape3D.new()
		collision.shape = sphere
		var hurtbox := Area3D.new()
		hurtbox.name = "Hurtbox"
		hurtbox.monitoring = false
		hurtbox.collision_mask = 0
		hurtbox.add_child(collision)
		var bone := skeleton.get_bone_name(index % skeleton.get_bone_count())
		_attach(skeleton, bone).add_child(hurtbox)


static func _attach(skeleton: Skeleton3D, bone: StringName) -> BoneAttachment3D:
	var attachment := BoneAttachment3D.new()
	attachment.bone_name = bone
	skeleton.add_child(attachment, true)
	return attachment


static func _add_point(parent: Node3D, point_name: String, offset: Vector3) -> Node3D:
	var point := Node3D.new()
	point.name = point_name
	point.position = offset
	parent.add_child(point)
	return point
