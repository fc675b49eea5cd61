extends RefCounted
## What to measure. Every combination of mixers, modes and layers is run.

const MIXERS: Array[String] = ["player", "tree"]
const MODES: Array[String] = ["idle", "physics"]
const LAYERS: Array[String] = ["none", "run", "aim", "crossfade", "ik"]
const SLOWEST_RATE := 10

var ticks := 60
## The value given to --fixed-fps, which a script cannot read or set. 0 measures it.
var fps := 0
var rig := "res://fighter/fighter_rig.tscn"
var bone := ""
var end_bone := ""
var from := 0.15
var to := 1.4
var clips := PackedStringArray()
var mixers := PackedStringArray(["player"])
var modes := PackedStringArray(["idle"])
var layers := PackedStringArray(["none"])
var with_alternatives := true
## Scattered for each strike and phase, before grazes are left out.
var targets := 40
var phases := 3
var random_seed := 1
var verbose := false


## Reads `name=value` arguments. Returns what is wrong with them, or an empty string.
func parse(arguments: PackedStringArray) -> String:
	for argument in arguments:
		var key := argument.get_slice("=", 0)
		var fault := _read(key, argument.substr(key.length() + 1))
		if not fault.is_empty():
			return "%s: %s" % [argument, fault]
	return ""


func _read(key: String, value: String) -> String:
	var fault := ""
	match key:
		"ticks", "fps":
			fault = _read_integer(key, value, SLOWEST_RATE)
		"targets", "phases":
			fault = _read_integer(key, value, 1)
		"seed":
			fault = _read_integer("random_seed", value, 0)
		"from", "to":
			set(key, value.to_float())
			fault = "" if value.is_valid_float() else "expected a distance in metres"
		"rig", "bone", "end_bone":
			set(key, value)
		"clips":
			clips = value.split(",", false)
		"mixer":
			fault = _read_list("mixers", value, MIXERS)
		"mode":
			fault = _read_list("modes", value, MODES)
		"layer":
			fault = _read_list("layers", value, LAYERS)
		"methods":
			with_alternatives = value == "all"
			fault = "" if value in ["ours", "all"] else "expected ours or all"
		"verbose":
			verbose = true
		_:
			fault = "there is no such option"
	return fault


func _read_integer(property: String, value: String, least: int) -> String:
	if not value.is_valid_int() or value.to_int() < least:
		return "expected a whole number, %d or more" % least
	set(property, value.to_int())
	return ""


func _read_list(property: String, value: String, choices: Array[String]) -> String:
	for item in value.split(","):
		if item not in choices:
			return "expected any of %s" % ",".join(choices)
	set(property, value.split(","))
	return ""
