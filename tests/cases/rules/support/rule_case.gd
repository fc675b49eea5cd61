extends "res://kit/test_case.gd"
## A test case with the cast of the combat rules. Most scenes are a boxer and a line of things
## ahead of it, which thrust() meets nearest first.

const Defender := preload("res://cases/rules/support/defender.gd")
const Receiver := preload("res://cases/rules/support/receiver.gd")

const DAMAGEABLE := MeleeHit.KIND_DAMAGEABLE
const INERT := MeleeHit.KIND_INERT
const SCENERY := MeleeHit.KIND_SCENERY

## Where hold() keeps the fist.
const HELD := Vector3(0, 0, -1)


static func ahead(distance: float) -> Vector3:
	return Vector3.FORWARD * distance


## Sets properties from plain literals, converted to each property's type. Returns `object`.
static func configure(object: Object, properties: Dictionary) -> Variant:
	for property: String in properties:
		assert(property in object, "%s has no %s" % [object.get_class(), property])
		var value: Variant = object.get(property)
		if value is Array or value is Dictionary:
			value = value.duplicate()
			value.assign(properties[property])
		elif value == null or value is Object:
			value = properties[property]
		else:
			value = type_convert(properties[property], typeof(value))
		object.set(property, value)
	return object


static func config(properties := {}) -> DamageConfig:
	return configure(DamageConfig.new(), properties)


static func filter(properties := {}) -> MeleeTraceFilter:
	return configure(MeleeTraceFilter.new(), properties)


## Gives a character or a prop its MeleeTarget.
static func mark(node: Node, properties := {}) -> MeleeTarget:
	var target: MeleeTarget = configure(MeleeTarget.new(), properties)
	target.name = "Target"
	node.add_child(target)
	return target


## Gives a node that has no script a take_damage(). Returns `node`.
static func receiving(node: Node) -> Variant:
	node.set_script(Receiver)
	return node


## A boxer whose trace has these properties and, optionally, a script.
func boxer(properties := {}, script: Script = null) -> Fighter:
	var fighter := build.boxer()
	if script != null:
		remove_child(fighter)
		fighter.trace.set_script(script)
		add_child(fighter)
	configure(fighter.trace, properties)
	return fighter


func defender(node_name: String, at: Vector3, properties := {}) -> Defender:
	return configure(build.body(Defender.new(), node_name, at), properties)


## A character that cannot be damaged.
func corpse(node_name: String, at: Vector3) -> Dummy:
	var character := build.dummy(node_name, at)
	mark(character, {"can_be_damaged": false})
	return character


## A StaticBody3D with take_damage().
func crate(node_name: String, at: Vector3) -> StaticBody3D:
	return build.body(receiving(StaticBody3D.new()), node_name, at)


## A weightless RigidBody3D with no script.
func barrel(node_name: String, at: Vector3, shape: Shape3D = null) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.gravity_scale = 0.0
	return build.body(body, node_name, at, shape)


## A wall across the way ahead, 10 cm thick.
func wall(distance: float) -> StaticBody3D:
	return build.scenery("Wall", ahead(distance), Shapes.box(Vector3(6, 3, 0.1)))


## An instance of one of the files in scenes/.
func spawn(file: String, at := Vector3.ZERO) -> Variant:
	var root: Node = load("res://cases/rules/scenes/%s.tscn" % file).instantiate()
	return build.add(root, root.name, at)


## Like thrust(), but `open` starts the swing.
func thrust_with(fighter: Fighter, open: Callable) -> void:
	fighter.hand.position = ahead(0.5)
	await ticks(2)
	open.call()
	await ticks()
	fighter.hand.position = ahead(4)
	await ticks()
	fighter.trace.stop_tracing()
	await ticks()


## Opens a swing with the fist resting at HELD, and leaves it open for at least two sweeps.
func hold(fighter: Fighter, duration := 0.0) -> void:
	fighter.hand.position = HELD
	await ticks(2)
	fighter.trace.start_tracing()
	await seconds(duration)


func check_kinds(fighter: Fighter, kinds: Array) -> bool:
	var actual := fighter.events.hits.map(func(hit: MeleeHit) -> int: return hit.kind)
	return check_equal(actual, kinds, "kinds")


## Compares in any order.
func check_tags(actual: PackedStringArray, expected: PackedStringArray, what := "tags") -> bool:
	var lists: Array[PackedStringArray] = [actual.duplicate(), expected.duplicate()]
	for list: PackedStringArray in lists:
		list.sort()
	return check_equal(lists[0], lists[1], what)


## Demands exactly one of the addon's messages that holds all of `texts`.
func expect_fault(texts: PackedStringArray) -> void:
	expect_message(PackedStringArray(["MeleeTrace:"]) + texts)
