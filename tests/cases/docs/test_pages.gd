extends "res://cases/docs/support/example_case.gd"
## What holds for every example, and the one on the development page.

const FOLDER := "res://cases/docs"
const UNTYPED := "debug/gdscript/warnings/untyped_declaration"
const AS_AN_ERROR := 2


func test_every_example_has_a_name_of_its_own_and_a_test() -> void:
	var tests := ""
	for file: String in DirAccess.get_files_at(FOLDER):
		if file.match("test_*.gd"):
			tests += FileAccess.get_file_as_string(FOLDER.path_join(file))
	var names := Array(sources()).map(name_of)
	check(not names.is_empty(), "there are examples in " + PAGES)
	for example_name: String in names:
		check_equal(names.count(example_name), 1, "examples called " + example_name)
		var has_test := "func test_%s_" % example_name in tests and '"%s"' % example_name in tests
		check(has_test, "a test runs the example " + example_name)


func test_every_example_is_statically_typed() -> void:
	var before: int = ProjectSettings.get_setting(UNTYPED)
	await _set_untyped_warning(AS_AN_ERROR)
	for source: String in sources():
		example(name_of(source))
	await _set_untyped_warning(before)


func test_test_reach_passes() -> void:
	var test: Node = build.add(example("test_reach").new(), "Inner")
	await test.run("test_a_swing_hits_only_what_is_in_reach")
	check_equal(test.verdict(), PackedStringArray(), "its faults")


## The compiler hears of a changed setting only at the end of the frame.
func _set_untyped_warning(level: int) -> void:
	ProjectSettings.set_setting(UNTYPED, level)
	await frames(2)
