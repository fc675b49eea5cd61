extends Logger
## Collects the engine's errors and warnings, and holds them against what a test declared.


## A message that a test knows of: one that holds all of `texts`.
class Declared:
	var texts: PackedStringArray
	var at_least: int
	var at_most: int

	func _init(parts: PackedStringArray, least: int, most: int) -> void:
		texts = parts
		at_least = least
		at_most = most

	func matches(message: String) -> bool:
		return Array(texts).all(func(text: String) -> bool: return text in message)


## Jolt says this when a headless run steps faster than its workers clean up.
const HARMLESS := "exceeded the maximum number of jobs"

## The engine logs from any thread.
var _mutex := Mutex.new()
var _messages := PackedStringArray()
var _script_errors := PackedStringArray()


## Empties the log and returns the faults in it. A script error cannot be declared.
func settle(declared: Array[Declared]) -> PackedStringArray:
	_mutex.lock()
	var messages := _messages
	var faults := _script_errors
	_messages = PackedStringArray()
	_script_errors = PackedStringArray()
	_mutex.unlock()

	var counts: Dictionary[Declared, int] = {}
	for message: String in messages:
		var first_line := message.get_slice("\n", 0)
		var index := declared.find_custom(func(it: Declared) -> bool: return it.matches(message))
		if index >= 0:
			counts[declared[index]] = counts.get(declared[index], 0) + 1
			print("allowed: ", first_line)
		elif not faults.has("undeclared message: " + first_line):
			faults.append("undeclared message: " + first_line)
	for it: Declared in declared:
		var count: int = counts.get(it, 0)
		if count < it.at_least or count > it.at_most:
			faults.append("the message %s came %d times, not %d" % [it.texts, count, it.at_least])
	return faults


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var message := code if rationale.is_empty() else rationale
	if HARMLESS in message:
		return
	_mutex.lock()
	if error_type == ERROR_TYPE_SCRIPT:
		_script_errors.append("script error at %s:%d: %s" % [file, line, message])
	else:
		_messages.append(message)
	_mutex.unlock()
