extends "res://cases/rules/support/rule_case.gd"
## A test case that reads what the diagnostics show.


## Collects what is printed.
class Printed:
	extends Logger
	var lines := PackedStringArray()

	func _log_message(message: String, _error: bool) -> void:
		if message.begins_with("MeleeTrace: "):
			lines.append(message.strip_edges())


var printed := Printed.new()


func _enter_tree() -> void:
	OS.add_logger(printed)


func _exit_tree() -> void:
	OS.remove_logger(printed)
	MeleeDebug.set_drawing(false)
	MeleeDebug.set_explaining(false)


## A boxer whose swings are explained.
func explained(properties := {}, script: Script = null) -> Fighter:
	return boxer(properties.merged({"explain_swings": true}), script)


## Each of `expected` is a collider's name and a reason without its prefix, such as "Foe HIT".
func check_reasons(opened: MeleeSwing, expected: Array) -> bool:
	var names := ClassDB.class_get_integer_constant_list("MeleeExplanation", true)
	var actual := []
	for explanation: MeleeExplanation in opened.explanations:
		for constant: String in names:
			if (
				ClassDB.class_get_integer_constant("MeleeExplanation", constant)
				== explanation.reason
			):
				var reason := constant.trim_prefix("REASON_")
				actual.append("%s %s" % [explanation.collider_path.get_file(), reason])
	return check_equal(actual, expected, "reasons")


## Checks that each explanation's text holds its own one of `parts`.
func check_texts(opened: MeleeSwing, parts: Array) -> void:
	if check_equal(opened.explanations.size(), parts.size(), "number of explanations"):
		for index: int in parts.size():
			var text := opened.explanations[index].text
			check(parts[index] in text, '"%s" holds "%s"' % [text, parts[index]])


## The meshes that are being drawn in a viewport, oldest first.
func drawn(viewport: Viewport = get_viewport()) -> Array:
	var is_drawing := func(node: Node) -> bool:
		return node is MeshInstance3D and not node.is_queued_for_deletion()
	return viewport.get_children(true).filter(is_drawing)
