extends RefCounted
## A sphere or a capsule near a blade's path, and what truly happens to it.

enum Verdict { MISSED, TOUCHED, TOUCHING_AT_START, GRAZED }

const FIELDS: Array[StringName] = [&"end_a", &"end_b", &"radius", &"verdict", &"time", &"point"]

## The ends of the axis; equal for a sphere.
var end_a := Vector3.ZERO
var end_b := Vector3.ZERO
var radius := 0.0
var verdict := Verdict.MISSED
## The clip time of the first touch, and its point on the target. Only TOUCHED has a point.
var time := 0.0
var point := Vector3.ZERO


## The point of the axis that is nearest to the blade's, then the blade's.
func nearest_points(base: Vector3, tip: Vector3) -> PackedVector3Array:
	if end_a == end_b:
		return [end_a, Geometry3D.get_closest_point_to_segment(end_a, base, tip)]
	if base == tip:
		return [Geometry3D.get_closest_point_to_segment(base, end_a, end_b), base]
	return Geometry3D.get_closest_points_between_segments(end_a, end_b, base, tip)


## From the surface to the blade's axis; negative inside.
func distance_to_axis(base: Vector3, tip: Vector3) -> float:
	var points := nearest_points(base, tip)
	return points[0].distance_to(points[1]) - radius


func describe() -> String:
	if end_a == end_b:
		return "sphere r=%.3f at %.4v" % [radius, end_a]
	return "capsule r=%.3f from %.4v to %.4v" % [radius, end_a, end_b]


func to_array() -> Array:
	return FIELDS.map(func(field: StringName) -> Variant: return get(field))


func from_array(values: Array) -> void:
	for index in FIELDS.size():
		set(FIELDS[index], values[index])
