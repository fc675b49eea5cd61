@tool
extends "res://runner.gd"
## Runs the tests of editor/cases/ inside the real editor. They edit and save files, so run it on a
## copy of the project.
##
## `cargo xtask test editor/` does that.

const EditorCase := preload("res://editor/editor_case.gd")

const EDITOR_CASES := "res://editor/cases"
const PATIENCE_MSEC := 90_000


func _run_all() -> void:
	await EditorCase.Desk.start(self)
	await super()


func _find_files(_folder: String) -> PackedStringArray:
	return super(EDITOR_CASES)


func _run_test(script: GDScript, method: String, title: String) -> void:
	var test := script.new() as EditorCase
	root.add_child(test)
	test.run(method)
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not test.finished and Time.get_ticks_msec() < deadline:
		await process_frame
	var faults := test.verdict()
	await test.desk.close()
	faults = _log.settle(test.declared_messages) + faults
	test.free()
	if faults.is_empty():
		_passed += 1
	else:
		_fail(title, faults)
