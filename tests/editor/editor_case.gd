@tool
extends "res://kit/checks.gd"
## A test that runs in the editor.

const Desk := preload("res://editor/desk.gd")

var desk := Desk.new()


## The editor looks again only a few times a second, so this waits for the value.
func check_becomes(read: Callable, expected: Variant, what := "value") -> bool:
	var is_it := func(value: Variant) -> bool: return str(value) == str(expected)
	return check_equal(str(await desk.until(read, is_it)), str(expected), what)


## With no text, checks that `node` has no warning.
func check_warns(node: Node, text: String) -> bool:
	var fits := func(said: String) -> bool: return text in said if text else said.is_empty()
	var warning: String = await desk.until(desk.warning_of.bind(node), fits)
	return check(fits.call(warning), '%s warns "%s", in "%s"' % [node.name, text, warning])


## The lines under a window's buttons.
func summary() -> PackedStringArray:
	return (desk.in_inspector("Summary") as Label).text.split("\n")


## Those lines without their times.
func outcomes() -> Array:
	return Array(summary()).map(func(line: String) -> String: return line.split(" s  ")[-1])


func property_of(object: Object, property: String) -> Dictionary:
	var is_it := func(info: Dictionary) -> bool: return info.name == property
	return object.get_property_list().filter(is_it)[0]


## Which of `properties` the inspector shows.
func shown(object: Object, properties: Array) -> Array:
	var is_shown := func(property: String) -> bool:
		return property_of(object, property).usage & PROPERTY_USAGE_EDITOR != 0
	return properties.filter(is_shown)


## The choices in a property's dropdown.
func offered(object: Object, property: String) -> Array:
	var hint: String = property_of(object, property).hint_string
	var prefix := "%d/%d:" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION]
	return Array(hint.trim_prefix(prefix).split(",", false))


## Gives the scene's player its own copy of a clip, which a test may edit.
func own_clip(clip_name: String) -> Animation:
	var player: AnimationPlayer = desk.find("AnimationPlayer")
	var library: AnimationLibrary = player.get_animation_library(&"").duplicate()
	var clip: Animation = library.get_animation(clip_name).duplicate()
	library.add_animation(clip_name, clip)
	player.remove_animation_library(&"")
	player.add_animation_library(&"", library)
	return clip


func add_box(body: CollisionObject3D, body_name: String, at: Vector3, size: Vector3) -> Node:
	var box := BoxShape3D.new()
	box.size = size
	desk.add(desk.scene, body, body_name, {"position": at})
	desk.add(body, CollisionShape3D.new(), "Shape", {"shape": box})
	return body
