extends RefCounted
## The current scene of a brawl: three World3Ds with a crowd in them, all at the same place.

const Armoury := preload("armoury.gd")
const Builder := preload("res://kit/builder.gd")
const Dice := preload("dice.gd")

const FIGHTERS := 8
const TARGETS := 12
## Of a fighter that has lost a part of its body for good.
const MAIMED := &"maimed"
const FIGHTER_GROUP := &"fighters"
const TARGET_GROUP := &"targets"
const WORLD_GROUP := &"worlds"
const GROUND_GROUP := &"grounds"

var tree: SceneTree
var dice: Dice
var armoury: Armoury
## The nodes of the hit or swing that game code is being told of.
var involved := []
## The objects whose methods are running, which the engine refuses to free.
var running := []
## Nodes that are out of the tree for now.
var benched := []


func _init(scene_tree: SceneTree, seeded: Dice, maker: Armoury) -> void:
	tree = scene_tree
	dice = seeded
	armoury = maker


## False between one scene and the next.
func is_set() -> bool:
	return tree.current_scene != null


## The old scene leaves the tree at once, and the new one comes at the end of the frame.
func change_scene() -> void:
	var level := Node3D.new()
	level.name = "Level"
	for place: String in ["Ground", "Raft", "Deck"]:
		Builder.new(level).add(Node3D.new(), place).add_to_group(GROUND_GROUP, true)
	tree.change_scene_to_packed(Builder.pack(level))
	level.free()


func fill_ranks() -> void:
	if not is_set():
		return
	for _missing: int in 2 - tree.get_node_count_in_group(WORLD_GROUP):
		_add_world()
	for fighter: Node in tree.get_nodes_in_group(FIGHTER_GROUP):
		if fighter.has_meta(MAIMED) and dice.chance(0.02):
			fighter.queue_free()
	for _missing: int in FIGHTERS - tree.get_node_count_in_group(FIGHTER_GROUP):
		enlist(armoury.fighter(), FIGHTER_GROUP)
	for _missing: int in TARGETS - tree.get_node_count_in_group(TARGET_GROUP):
		enlist(armoury.target(), TARGET_GROUP)


func enlist(node: Node3D, group: StringName) -> void:
	node.position = dice.spot()
	node.add_to_group(group)
	ground().add_child(node, true)


func clear() -> void:
	for node: Variant in benched:
		if is_instance_valid(node):
			node.free()
	tree.unload_current_scene()


func all(type: String) -> Array[Node]:
	return tree.current_scene.find_children("*", type, true, false)


## A fighter's or target's node of this class, or null.
func any(type: String) -> Node:
	for _attempt: int in 3:
		var holder := body()
		var found: Array[Node] = []
		if holder != null:
			found = holder.find_children("*", type, true, false)
			if holder.is_class(type):
				found.append(holder)
		if not found.is_empty():
			return dice.pick(found)
	return null


func fighter() -> Node3D:
	return _any_in([FIGHTER_GROUP])


## A fighter or a target. In a handler it is often one of those involved.
func body() -> Node3D:
	return _any_in([FIGHTER_GROUP, TARGET_GROUP])


func ground() -> Node3D:
	return dice.pick(tree.get_nodes_in_group(GROUND_GROUP))


func whole_fighters() -> Array[Node]:
	var is_whole := func(node: Node) -> bool: return not node.has_meta(MAIMED)
	return tree.get_nodes_in_group(FIGHTER_GROUP).filter(is_whole)


## Notes that the fighter which has `part` cannot be expected to hit again.
func maim(part: Node) -> void:
	while part != null:
		if part.is_in_group(FIGHTER_GROUP):
			part.set_meta(MAIMED, true)
		part = part.get_parent()


## Whether `node` is, or is above, an object whose method is running.
func holds_running(node: Node) -> bool:
	var is_held := func(object: Variant) -> bool:
		var is_node := is_instance_valid(object) and object is Node
		return is_node and (object == node or node.is_ancestor_of(object))
	return running.any(is_held)


func _any_in(groups: Array[StringName]) -> Node3D:
	var near: Variant = dice.pick(involved)
	if is_instance_valid(near) and near.is_inside_tree() and dice.chance(0.5):
		if groups.any(near.is_in_group):
			return near
	return dice.pick(tree.get_nodes_in_group(dice.pick(groups)))


func _add_world() -> void:
	var viewport := SubViewport.new()
	viewport.own_world_3d = true
	viewport.add_to_group(WORLD_GROUP)
	Builder.new(viewport).add(Node3D.new(), "Ground").add_to_group(GROUND_GROUP)
	Builder.new(tree.current_scene).add(viewport, "World")
