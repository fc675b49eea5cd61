extends Node3D
## The half of a test that the runner sees: its checks and their outcome.
##
## A failed check does not stop the test. Each returns whether it held, so that a test can
## leave before it reads something that is not there.

const MessageLog := preload("res://kit/message_log.gd")

const UNLIMITED := 1 << 30

## Render frames per unscaled second.
var fps := 60
var rigs_dir := ""
var finished := false
var skip_reason := ""
var declared_messages: Array[MessageLog.Declared] = []

var _check_count := 0
var _faults := PackedStringArray()


func run(method: String) -> void:
	await call(method)
	finished = true


func verdict() -> PackedStringArray:
	var faults := _faults.duplicate()
	if not finished:
		faults.append("it did not finish within the cap on frames")
	elif _check_count == 0 and skip_reason.is_empty():
		faults.append("it checked nothing")
	return faults


func check(condition: bool, claim: String) -> bool:
	return _record(condition, "not true: " + claim)


## Compares printed forms where types differ, so a String equals a StringName and an Array
## equals a packed one.
func check_equal(actual: Variant, expected: Variant, what := "value") -> bool:
	var same: bool
	if typeof(actual) == typeof(expected):
		same = actual == expected
	elif actual is float or actual is int:
		same = (expected is float or expected is int) and actual == expected
	else:
		same = str(actual) == str(expected)
	return _record(same, "%s: got %s, expected %s" % [what, actual, expected])


## For floats and Vector3s. NaN is near nothing.
func check_near(actual: Variant, expected: Variant, tolerance: float, what := "value") -> bool:
	var gap: Variant = actual - expected
	var distance: float = gap.length() if gap is Vector3 else absf(gap)
	var fault := "%s: got %s, expected %s within %s" % [what, actual, expected, tolerance]
	return _record(distance <= tolerance, fault)


## Demands exactly `times` errors or warnings that hold all of `texts`, at any point in the test.
func expect_message(texts: PackedStringArray, times := 1) -> void:
	_check_count += 1
	declared_messages.append(MessageLog.Declared.new(texts, times, times))


## Lets pass a message of the engine's own, which only some physics engines or versions log.
func tolerate_message(texts: PackedStringArray) -> void:
	declared_messages.append(MessageLog.Declared.new(texts, 0, UNLIMITED))


## The test should return after this.
func skip(reason: String) -> void:
	skip_reason = reason


func _record(held: bool, fault: String) -> bool:
	_check_count += 1
	if not held:
		_faults.append(fault + _line_in_test())
	return held


func _line_in_test() -> String:
	for trace: ScriptBacktrace in Engine.capture_script_backtraces():
		for frame: int in trace.get_frame_count():
			if trace.get_frame_file(frame).get_file().begins_with("test_"):
				if not trace.get_frame_file(frame).begins_with("res://kit/"):
					return " (line %d)" % trace.get_frame_line(frame)
	return ""
