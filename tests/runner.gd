extends SceneTree
## Runs every `test_*` method of cases/**/test_*.gd, each in a scene of its own.
##
## godot --headless --fixed-fps 60 --path tests -s runner.gd -- [filter=TEXT] [rigs=DIR] [fps=N]
##
## filter: run only the tests whose `file::method` holds this text.
## rigs: the folder with the outside glTF characters. Without it, their tests are skipped.
## fps: the value given to --fixed-fps, which a script cannot read.

const Checks := preload("res://kit/checks.gd")
const MessageLog := preload("res://kit/message_log.gd")

const CASES := "res://cases"
const TICK_RATE := 60
## A test's cap on frames, as unscaled seconds at the higher of the frame and tick rates.
const PATIENCE_SECONDS := 60

var _filter := ""
var _rigs_dir := ""
var _fps := 60
var _log := MessageLog.new()
var _passed := 0
var _failed := 0
var _skipped := 0


func _initialize() -> void:
	_read_arguments()
	_run_all()


func _read_arguments() -> void:
	for argument: String in OS.get_cmdline_user_args():
		var value := argument.substr(argument.find("=") + 1)
		match argument.get_slice("=", 0):
			"filter":
				_filter = value
			"rigs":
				_rigs_dir = value
			"fps":
				_fps = value.to_int()


func _run_all() -> void:
	OS.add_logger(_log)
	await process_frame
	for path: String in _find_files(CASES):
		await _run_file(path)
	# A filter may be meant for another suite.
	if _passed + _failed + _skipped == 0 and _filter.is_empty():
		_fail("runner.gd", ["there are no tests"])
	OS.remove_logger(_log)
	print("godot: %d passed, %d failed, %d skipped" % [_passed, _failed, _skipped])
	quit(1 if _failed > 0 else 0)


func _find_files(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.match("test_*.gd"):
			paths.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		paths.append_array(_find_files(folder.path_join(child)))
	return paths


func _run_file(path: String) -> void:
	var file := path.trim_prefix("res://")
	var script := load(path) as GDScript
	var faults := _log.settle([])
	if script == null or not script.can_instantiate() or not faults.is_empty():
		_fail(file + "::load", ["the script does not load"] + Array(faults.slice(0, 1)))
		return
	for method: Dictionary in script.get_script_method_list():
		var method_name: String = method.name
		var title := "%s::%s" % [file, method_name]
		if method_name.begins_with("test_") and (_filter.is_empty() or _filter in title):
			await _run_test(script, method_name, title)


func _run_test(script: GDScript, method: String, title: String) -> void:
	var orphans := Node.get_orphan_node_ids().size()
	var test := script.new() as Checks
	if test == null:
		_fail(title, ["the script does not extend kit/test_case.gd"])
		return
	test.name = "Test"
	test.fps = _fps
	test.rigs_dir = _rigs_dir
	await physics_frame
	root.add_child(test)
	test.run(method)
	var frames_left := PATIENCE_SECONDS * maxi(_fps, TICK_RATE)
	while not test.finished and frames_left > 0:
		frames_left -= 1
		await process_frame

	var faults := test.verdict()
	var skip_reason := test.skip_reason
	var declared := test.declared_messages
	await _tear_down(test)
	# Logged faults go first: a script error explains whatever else went wrong.
	faults = _log.settle(declared) + faults
	if Node.get_orphan_node_ids().size() > orphans:
		faults.append("it leaked nodes outside the tree")

	if not faults.is_empty():
		_fail(title, faults)
	elif not skip_reason.is_empty():
		_skipped += 1
		print("SKIP %s: %s" % [title, skip_reason])
	else:
		_passed += 1


## Waits out a tick and a frame, so that late messages count against the test that caused them.
func _tear_down(test: Node) -> void:
	test.free()
	paused = false
	physics_interpolation = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = TICK_RATE
	await physics_frame
	await process_frame
	await physics_frame


func _fail(title: String, faults: PackedStringArray) -> void:
	_failed += 1
	print("FAIL %s: %s" % [title, "\n     ".join(faults)])
