extends RefCounted
## Counts one method's errors against the truth.

const Lane := preload("lane.gd")
const Target := preload("target.gd")

const POINT_TOLERANCE := 0.01

## One line for each error.
var details := PackedStringArray()
var totals := {
	contacts = 0,
	missed = 0,
	false_hits = 0,
	worst_point_error = 0.0,
	points_over_1cm = 0,
	near_misses = 0,
	left_out = 0,
}


func add(lane: Lane, method: String) -> void:
	var points: Dictionary[Target, Vector3] = {}
	for report: Dictionary in lane.reports[method]:
		var target: Target = report.target
		if target == null or target.verdict == Target.Verdict.MISSED or points.has(target):
			totals.false_hits += 1
			_note(lane, "second hit" if points.has(target) else "false hit", target, report.point)
		else:
			points[target] = report.point
	totals.left_out += lane.truth.targets_by_phase[lane.phase_index].size() - lane.targets.size()
	for target in lane.targets:
		if target.verdict == Target.Verdict.MISSED:
			totals.near_misses += 1
			continue
		totals.contacts += 1
		if not points.has(target):
			totals.missed += 1
			_note(lane, "missed", target, null)
		elif target.verdict == Target.Verdict.TOUCHED:
			_add_point(lane, target, points[target])


func _add_point(lane: Lane, target: Target, point: Vector3) -> void:
	var error := point.distance_to(target.point) if point.is_finite() else INF
	totals.worst_point_error = maxf(totals.worst_point_error, snappedf(error, 0.00001))
	if error > POINT_TOLERANCE:
		totals.points_over_1cm += 1
		_note(lane, "point off by %.4f m" % error, target, point)


func _note(lane: Lane, fault: String, target: Target, reported: Variant) -> void:
	var strike := lane.truth.strike
	var parts := PackedStringArray([fault, strike.label(), "phase %d" % lane.phase_index])
	parts.append("window %.4f to %.4f" % [strike.start_time, strike.end_time])
	parts.append(target.describe() if target else "not one of its targets")
	if target and target.verdict == Target.Verdict.TOUCHING_AT_START:
		parts.append("touching at the start")
	elif target and target.verdict == Target.Verdict.TOUCHED:
		var ends := lane.truth.path.ends_at(target.time)
		parts.append("true touch at %.5f s, %.4v" % [target.time, target.point])
		parts.append("blade then %.4v to %.4v" % [ends[0], ends[1]])
	if reported != null:
		parts.append("reported %.4v" % reported)
	details.append("; ".join(parts))
