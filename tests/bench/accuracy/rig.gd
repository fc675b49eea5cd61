extends RefCounted
## An animated skeleton from a scene or a glTF file, made cheap to copy.

var path: String
var clips := PackedStringArray()
var bones := PackedStringArray()
## The clip that an attack starts from.
var idle_clip: StringName

var _scene := PackedScene.new()


## Returns what went wrong, or an empty string.
func open(file: String) -> String:
	path = file
	if not FileAccess.file_exists(path):
		return "there is no file %s" % path
	var root := _read()
	if root == null:
		return "%s is not a 3D scene or a glTF file" % path
	var player := find_player(root)
	var skeleton := find_skeleton(root)
	if player == null or skeleton == null or player.get_animation_list().is_empty():
		root.free()
		return "%s needs a Skeleton3D, and an AnimationPlayer with clips" % path
	clips = player.get_animation_list()
	idle_clip = _choose_idle_clip()
	for bone in skeleton.get_bone_count():
		bones.append(skeleton.get_bone_name(bone))
	player.autoplay = &""
	_remove_unanimated_visuals(root, player)
	_scene.pack(root)
	root.free()
	return ""


## A copy that has only `clip` and the idle clip, since a mixer prepares every clip that it has.
func instantiate(clip: StringName) -> Node3D:
	var root: Node3D = _scene.instantiate()
	var player := find_player(root)
	for library_name in player.get_animation_library_list():
		var prefix := "" if library_name.is_empty() else "%s/" % library_name
		var library := player.get_animation_library(library_name)
		var kept := AnimationLibrary.new()
		for clip_name in library.get_animation_list():
			if StringName(prefix + clip_name) in [clip, idle_clip]:
				kept.add_animation(clip_name, library.get_animation(clip_name))
		player.remove_animation_library(library_name)
		player.add_animation_library(library_name, kept)
	return root


## The first bone to match the earliest pattern that any does, or an empty string.
func find_bone_matching(patterns: Array[String]) -> String:
	for pattern in patterns:
		var regex := RegEx.create_from_string(pattern)
		for bone in bones:
			if regex.search(bone.to_lower()):
				return bone
	return ""


## Changes when the file, or one that it names, does.
func fingerprint() -> String:
	var digest := FileAccess.get_md5(path)
	if path.get_extension() == "gltf":
		var gltf: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
		for buffer: Dictionary in gltf.get("buffers", []):
			var uri: String = buffer.get("uri", "data:")
			if not uri.begins_with("data:"):
				digest += FileAccess.get_md5(path.get_base_dir().path_join(uri.uri_decode()))
	elif path.get_extension() != "glb":
		for dependency in ResourceLoader.get_dependencies(path):
			digest += FileAccess.get_md5(dependency.rsplit("::")[-1])
	return digest


static func find_player(root: Node) -> AnimationPlayer:
	return root.find_children("*", "AnimationPlayer", true, false).pop_front()


static func find_skeleton(root: Node) -> Skeleton3D:
	return root.find_children("*", "Skeleton3D", true, false).pop_front()


func _read() -> Node3D:
	if path.get_extension() in ["tscn", "scn"]:
		var scene: PackedScene = load(path)
		return scene.instantiate() as Node3D if scene else null
	if path.get_extension() not in ["glb", "gltf"]:
		return null
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	state.handle_binary_image_mode = GLTFState.HANDLE_BINARY_IMAGE_MODE_DISCARD_TEXTURES
	if document.append_from_file(path, state) != OK:
		return null
	return document.generate_scene(state) as Node3D


func _choose_idle_clip() -> String:
	for pattern: String in ["idle", "*idle*"]:
		for clip in clips:
			if clip.matchn(pattern):
				return clip
	return clips[0]


func _remove_unanimated_visuals(root: Node, player: AnimationPlayer) -> void:
	var mixer_root := player.get_node(player.root_node)
	var animated: Dictionary[Node, bool] = {}
	for clip in clips:
		var animation := player.get_animation(clip)
		for track in animation.get_track_count():
			animated[mixer_root.get_node_or_null(animation.track_get_path(track))] = true
	var nodes := root.find_children("*", "Node3D", true, false)
	nodes.reverse()
	for node in nodes:
		if node.get_child_count() == 0 and not animated.has(node) and node is not Skeleton3D:
			node.free()
