@tool
extends "res://editor/editor_case.gd"
## What every class of the addon must have, including any that is added later.

const EXTENSION := "res://addons/melee_trace/melee_trace.gdextension"
## Parts of the editor's own tools, which no dialog lists.
const HIDDEN := ["MeleeSwingPreview", "MeleeWindowPanel", "MeleeWindowTimeline"]


func test_every_class_has_an_icon_of_its_own() -> void:
	var extension := ConfigFile.new()
	extension.load(EXTENSION)
	var drawings := {}
	for type in _classes():
		var path: String = extension.get_value("icons", type, "")
		if check(not path.is_empty(), type + " is under [icons]"):
			path = EXTENSION.get_base_dir().path_join(path)
			check_equal(load(path).get_size(), Vector2(16, 16), path)
			drawings[FileAccess.get_file_as_string(path)] = true
	check_equal(drawings.size(), _classes().size(), "different icons")
	await desk.open()
	var icon := desk.row_of(desk.find("Slash")).get_icon(0)
	check_equal(icon.resource_path.get_file(), "melee_trace_window.svg", "the dock's icon")


func test_every_class_and_member_has_help() -> void:
	for type in _classes():
		var page := await _help_page(type)
		check(page.get_slice("Inherits", 1).contains("."), type + " has a page, with a sentence")
		var lacking := page.find("currently no description")
		check(lacking < 0, "%s is all described: %s" % [type, page.substr(lacking - 160, 200)])
		check(not "[member" in page and not "[method" in page, type + " has no broken link")
		var rows := Array(page.split("\n", false)).map(func(row): return row.strip_edges())
		rows = rows.filter(func(row): return not row.is_empty())
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var row := rows.find_custom(func(it): return it.contains("● " + constant))
			check(row >= 0 and rows[row + 1].ends_with("."), "%s is described" % constant)
		for member in _members(type):
			check(member in page, "%s.%s is in the help" % [type, member])


func test_every_node_and_resource_is_a_tool_class() -> void:
	var orphans := Node.get_orphan_node_ids().size()
	for type in _classes():
		if ClassDB.can_instantiate(type) and ClassDB.get_parent_class(type) != "RefCounted":
			var object: Object = ClassDB.instantiate(type)
			# A placeholder logs an error when one of its methods is called.
			for property in ClassDB.class_get_property_list(type, true):
				var getter := ClassDB.class_get_property_getter(type, property.name)
				if getter:
					check_equal(object.call(getter), object.get(property.name), getter)
			if object is Node:
				object.free()
	check_equal(Node.get_orphan_node_ids().size(), orphans, "orphans")


func test_every_number_in_the_inspector_has_a_range_or_choices() -> void:
	for type in _classes():
		for property in ClassDB.class_get_property_list(type, true):
			if property.usage & PROPERTY_USAGE_EDITOR and property.type in [TYPE_INT, TYPE_FLOAT]:
				check(property.hint != PROPERTY_HINT_NONE, "%s.%s" % [type, property.name])


func _classes() -> Array:
	var is_ours := func(type):
		var api := ClassDB.class_get_api_type(type)
		return api == ClassDB.API_EXTENSION and not type in HIDDEN
	var classes := Array(ClassDB.get_class_list()).filter(is_ours)
	check("MeleeTrace" in classes and "HitEffect" in classes, "the classes are found")
	return classes


func _members(type: String) -> Array:
	var properties := ClassDB.class_get_property_list(type, true)
	properties = properties.filter(func(it): return it.usage & PROPERTY_USAGE_GROUP == 0)
	var members := properties + ClassDB.class_get_signal_list(type, true)
	members += ClassDB.class_get_method_list(type, true)
	return members.map(func(it): return it.name)


## The text that F1 shows.
func _help_page(type: String) -> String:
	var scripts := EditorInterface.get_script_editor()
	EditorInterface.set_main_screen_editor("Script")
	scripts.goto_help("class_name:" + type)
	var read := func():
		var help := scripts.find_children(type, "EditorHelp", true, false)
		return help[0].get_child(0).get_parsed_text() if help else ""
	return await desk.until(read, func(text): return "Inherits" in text)
