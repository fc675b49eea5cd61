extends RefCounted
## What to measure.

const Arms := preload("arms.gd")

var scenes := PackedStringArray()
var methods := PackedStringArray(Arms.METHODS)
## 0 leaves it to each scene.
var rounds := 0
var rig := "res://fighter/fighter_rig.tscn"
var soak_seconds := 0.0
## Set in the processes that `first_swing` starts.
var is_child := false


## Reads `name=value` arguments. Returns what is wrong with them, or an empty string.
func parse(arguments: PackedStringArray, known_scenes: PackedStringArray) -> String:
	for argument in arguments:
		var key := argument.get_slice("=", 0)
		var fault := _read(key, argument.substr(key.length() + 1), known_scenes)
		if not fault.is_empty():
			return "%s: %s" % [argument, fault]
	return ""


func _read(key: String, value: String, known_scenes: PackedStringArray) -> String:
	var fault := ""
	match key:
		"scenes":
			fault = _read_list(key, value, known_scenes)
		"methods":
			fault = _read_list(key, value, Arms.METHODS)
		"rounds":
			rounds = value.to_int()
			fault = "" if value.is_valid_int() and rounds > 0 else "expected 1 or more"
		"soak":
			soak_seconds = value.to_float()
			fault = "" if value.is_valid_float() and soak_seconds > 0.0 else "expected seconds"
		"rig":
			rig = value
		"child":
			is_child = true
		_:
			fault = "there is no such option"
	return fault


func _read_list(property: String, value: String, choices: PackedStringArray) -> String:
	for item in value.split(","):
		if item not in choices:
			return "expected any of %s" % ",".join(choices)
	set(property, value.split(","))
	return ""
