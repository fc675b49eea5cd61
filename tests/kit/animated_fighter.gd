extends "res://kit/fighter.gd"
## A fighter whose hand is a bone, laid out like an imported character, with the clips of
## clips.gd. All bones rest at the fighter's middle.
##
## Fighter
##   Model
##     Skeleton         root > hand > slot, and root > leg
##       Hand           a BoneAttachment3D that holds the weapon
##     AnimationPlayer
##   Trace
##   AnimationTree      after add_tree()

const Clips := preload("res://kit/clips.gd")

const BONE_PARENTS: Dictionary[String, String] = {
	"root": "", "hand": "root", "slot": "hand", "leg": "root"
}

var model: Node3D
var skeleton: Skeleton3D
var player: AnimationPlayer
var tree: AnimationTree
var library := Clips.library()


func aim(degrees: float) -> void:
	skeleton.set_bone_pose_rotation(skeleton.find_bone("hand"), Clips.yaw(degrees))


## How far through the attack the hand's pose is, in clip seconds.
func progress() -> float:
	var pose := skeleton.get_bone_pose_rotation(skeleton.find_bone("hand"))
	return inverse_lerp(Clips.FIRST_BEARING, Clips.LAST_BEARING, rad_to_deg(pose.get_euler().y))


## Puts a tree in charge of the player's clips.
func add_tree(graph: AnimationRootNode) -> AnimationTree:
	tree = AnimationTree.new()
	tree.name = "AnimationTree"
	tree.tree_root = graph
	tree.anim_player = NodePath("../Model/AnimationPlayer")
	tree.callback_mode_process = player.callback_mode_process
	add_child(tree)
	return tree


func mixer() -> AnimationMixer:
	return tree if tree != null else player


func add_attack_window(start := 0.3, end := 0.6) -> MeleeTraceWindow:
	return add_window({"animation": &"attack", "start_time": start, "end_time": end})


## A window that method keys in the attack open and close.
func add_keyed_window(start := 0.3, end := 0.6) -> MeleeTraceWindow:
	var clip := library.get_animation(&"attack")
	var track := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "../Trace/KeyedWindow")
	clip.track_insert_key(track, start, {"method": &"open", "args": []})
	clip.track_insert_key(track, end, {"method": &"close", "args": []})
	return add_window({"name": "KeyedWindow"})


## Plays the attack, on the player or on a tree made by Graphs.one_shot().
func attack() -> void:
	if tree == null:
		player.play(&"attack")
	else:
		tree.set("parameters/mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)


func _add_hand() -> Node3D:
	model = Node3D.new()
	model.name = "Model"
	add_child(model)
	skeleton = Skeleton3D.new()
	skeleton.name = "Skeleton"
	for bone: String in BONE_PARENTS:
		skeleton.set_bone_parent(skeleton.add_bone(bone), skeleton.find_bone(BONE_PARENTS[bone]))
	model.add_child(skeleton)
	aim(Clips.FIRST_BEARING)
	player = AnimationPlayer.new()
	player.name = "AnimationPlayer"
	player.add_animation_library(&"", library)
	model.add_child(player)
	var attachment := BoneAttachment3D.new()
	attachment.name = "Hand"
	attachment.bone_name = "hand"
	skeleton.add_child(attachment)
	return attachment
