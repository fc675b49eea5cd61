extends RefCounted
## One clip, the part of the rig that strikes in it, and the span in which it does.

var clip: StringName
var bone: StringName
## If set, the blade runs from `bone` to this one, and `from` and `to` are unused.
var end_bone: StringName
## The blade's ends, in metres along the bone's +Y. If they are equal it is a sphere.
var from := 0.15
var to := 1.4
var radius := 0.05
var start_time := 0.0
var end_time := 0.0


func label() -> String:
	return "%s (%s)" % [clip, bone]


func is_sphere() -> bool:
	return end_bone.is_empty() and from == to


func tip_bone() -> StringName:
	return bone if end_bone.is_empty() else end_bone
