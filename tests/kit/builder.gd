extends RefCounted
## Puts characters and props into a scene. Each is placed before it enters the tree, and
## positions are in its parent's space.

const AnimatedFighter := preload("res://kit/animated_fighter.gd")
const Driver := preload("res://kit/driver.gd")
const Dummy := preload("res://kit/dummy.gd")
const Fighter := preload("res://kit/fighter.gd")
const Shapes := preload("res://kit/shapes.gd")

## Metres between scenes that run side by side: more than two blades can reach.
const PLOT_SPACING := 8.0
const PLOTS_PER_ROW := 10

var parent: Node

var _plot_count := 0


func _init(scene: Node) -> void:
	parent = scene


## Packs a node with all that is under it, as saving its scene would.
static func pack(root: Node) -> PackedScene:
	for node: Node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	return scene


## A builder for the children of `node`.
func under(node: Node) -> RefCounted:
	return get_script().new(node)


## A builder for a new patch of ground, out of reach of all others. Its `parent` is their origin.
func plot() -> RefCounted:
	_plot_count += 1
	var row := floori(float(_plot_count) / PLOTS_PER_ROW)
	var at := Vector3(_plot_count % PLOTS_PER_ROW, 0, row) * PLOT_SPACING
	return under(add(Node3D.new(), "Plot", at))


func add(node: Node, node_name: String, at := Vector3.ZERO) -> Node:
	node.name = node_name
	if node is Node3D:
		node.position = at
	parent.add_child(node, true)
	return node


func fighter(at := Vector3.ZERO, node_name := "Fighter") -> Fighter:
	var swordsman := Fighter.new()
	swordsman.assemble()
	return add(swordsman, node_name, at)


## A fighter whose socket is a ball, 5 cm in radius, on the hand itself. Made for thrust().
func boxer(at := Vector3.ZERO) -> Fighter:
	var puncher := Fighter.new()
	puncher.assemble()
	puncher.blade.shape = MeleeSocket.SHAPE_SPHERE
	puncher.blade.position = Vector3.ZERO
	return add(puncher, "Fighter", at)


func animated_fighter(
	mode := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE, at := Vector3.ZERO
) -> AnimatedFighter:
	var swordsman := AnimatedFighter.new()
	swordsman.assemble()
	swordsman.player.callback_mode_process = mode
	return add(swordsman, "Fighter", at)


## A character with take_damage(). By default it is a ball, 10 cm in radius.
func dummy(node_name: String, at: Vector3, shape: Shape3D = null) -> Dummy:
	return body(Dummy.new(), node_name, at, shape)


## A StaticBody3D.
func scenery(node_name: String, at: Vector3, shape: Shape3D = null) -> StaticBody3D:
	return body(StaticBody3D.new(), node_name, at, shape)


func area(node_name: String, at: Vector3, shape: Shape3D = null) -> Area3D:
	return body(Area3D.new(), node_name, at, shape)


## Any body or area, with one child "Shape".
func body(node: CollisionObject3D, node_name: String, at: Vector3, shape: Shape3D = null) -> Node:
	Shapes.attach(node, shape if shape != null else Shapes.sphere(0.1))
	return add(node, node_name, at)


## A character that is struck only on its child "Hurtbox".
func dummy_with_hurtbox(node_name: String, at: Vector3, shape: Shape3D = null) -> Dummy:
	var character := Dummy.new()
	under(character).area("Hurtbox", Vector3.ZERO, shape)
	return add(character, node_name, at)


## A character with a skeleton, whose one bone "head" carries a "Hurtbox".
func dummy_with_bone(node_name: String, at: Vector3, shape: Shape3D = null) -> Dummy:
	var character := Dummy.new()
	var skeleton: Skeleton3D = under(character).add(Skeleton3D.new(), "Skeleton")
	skeleton.add_bone("head")
	var attachment: BoneAttachment3D = under(skeleton).add(BoneAttachment3D.new(), "Head")
	attachment.bone_name = "head"
	under(attachment).area("Hurtbox", Vector3.ZERO, shape)
	return add(character, node_name, at)


## A character with "Skeleton/Simulator", and a ball of a PhysicalBone3D for each of `bones`,
## which maps names to positions.
func ragdoll(node_name: String, bones: Dictionary) -> Dummy:
	var character := Dummy.new()
	var skeleton: Skeleton3D = under(character).add(Skeleton3D.new(), "Skeleton")
	var simulator: Node = under(skeleton).add(PhysicalBoneSimulator3D.new(), "Simulator")
	for bone: String in bones:
		skeleton.set_bone_rest(skeleton.add_bone(bone), Transform3D(Basis(), bones[bone]))
		under(simulator).body(PhysicalBone3D.new(), bone, bones[bone]).set("bone_name", bone)
	skeleton.reset_bone_poses()
	return add(character, node_name)


## Cubes of 1 m, centred on whole coordinates. Their item is 0.
func grid_map(node_name: String, cells: Array) -> GridMap:
	var grid := GridMap.new()
	grid.cell_size = Vector3.ONE
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [Shapes.box(Vector3.ONE), Transform3D()])
	for cell: Vector3i in cells:
		grid.set_cell_item(cell, 0)
	return add(grid, node_name, -grid.cell_size / 2.0)


## Calls `step(time)` from _physics_process, or else from _process, with the game time since now.
func driver(step: Callable, in_physics := true) -> Driver:
	var node := Driver.new()
	node.step = step
	node.in_physics = in_physics
	return add(node, "Driver")
