extends "res://kit/test_case.gd"
## Compiles the GDScript examples of the manual, each found by the name in its first line.

const PAGES := "res://docs"
const BLOCK := "(?ms)^```gdscript\\n(.*?)^```"


## The source of every example, in every page.
static func sources() -> PackedStringArray:
	var found := PackedStringArray()
	for file: String in DirAccess.get_files_at(PAGES):
		if file.get_extension() == "md":
			var page := FileAccess.get_file_as_string(PAGES.path_join(file)).replace("\r", "")
			for block: RegExMatch in RegEx.create_from_string(BLOCK).search_all(page):
				found.append(block.get_string(1))
	return found


static func name_of(source: String) -> String:
	return source.get_slice("\n", 0).trim_prefix("# ").trim_suffix(".gd")


func example(example_name: String) -> GDScript:
	for source: String in sources():
		if name_of(source) == example_name:
			var script := GDScript.new()
			script.source_code = source
			check_equal(script.reload(), OK, "compiling " + example_name)
			return script
	check(false, "the manual has an example called " + example_name)
	return null


## A fighter whose trace has the example as its script.
func fighter_with(example_name: String, fighter: Fighter = Fighter.new()) -> Fighter:
	fighter.assemble()
	fighter.trace.set_script(example(example_name))
	return build.add(fighter, "Fighter")


## A small ball of a body, with the example as its script.
func body_with(example_name: String, at: Vector3) -> CharacterBody3D:
	return build.body(example(example_name).new(), example_name.to_pascal_case(), at)


func preset(preset_name: String) -> DamageConfig:
	return load("res://addons/melee_trace/presets/%s.tres" % preset_name)
