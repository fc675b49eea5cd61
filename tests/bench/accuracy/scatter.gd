extends RefCounted
## Scatters targets about a blade's path, and works out what the blade does to each.

const BladePath := preload("blade_path.gd")
const Target := preload("target.gd")

const MIN_RADIUS := 0.02
const MAX_RADIUS := 0.3
const MAX_AXIS_LENGTH := 0.8
## How far beyond touching distance of the path a target's centre may be.
const SPREAD := 0.3
## A pass that is within this of just touching is neither a hit nor a miss.
const GRAZE := 0.01
## A gap that widens by less than this is only rounding.
const NOISE := 0.00001
const BISECTIONS := 12

var _path: BladePath
var _travel: PackedFloat64Array
var _blade_radius: float
var _random := RandomNumberGenerator.new()


func _init(path: BladePath, blade_radius: float, random_seed: int) -> void:
	_path = path
	_travel = path.travel()
	_blade_radius = blade_radius
	_random.seed = random_seed


## Targets are spread evenly over the blade's travel, and their radii over a logarithmic scale.
func next_target() -> Target:
	var target := Target.new()
	target.radius = MIN_RADIUS * pow(MAX_RADIUS / MIN_RADIUS, _random.randf())
	var sample := _travel.bsearch(_random.randf() * _travel[-1])
	var centre := _path.bases[sample].lerp(_path.tips[sample], _random.randf())
	centre += _random_direction() * _random.randf() * (target.radius + _blade_radius + SPREAD)
	var half_axis := Vector3.ZERO
	if _random.randf() < 0.5:
		half_axis = _random_direction() * _random.randf_range(0.1, 1.0) * MAX_AXIS_LENGTH / 2.0
	target.end_a = centre - half_axis
	target.end_b = centre + half_axis
	judge(target)
	return target


## A clean touch closes from GRAZE outside the target to GRAZE inside it without backing off.
func judge(target: Target) -> void:
	var gap := _gap(target, 0)
	if gap <= GRAZE:
		target.verdict = Target.Verdict.TOUCHING_AT_START if gap < -GRAZE else Target.Verdict.GRAZED
		target.time = _path.times[0]
		return
	var index := 0
	while gap > GRAZE:
		# The gap cannot close faster than the blade moves.
		index = maxi(index + 1, _travel.bsearch(_travel[index] + gap - GRAZE))
		if index >= _travel.size():
			target.verdict = Target.Verdict.MISSED
			return
		gap = _gap(target, index)
	target.verdict = Target.Verdict.GRAZED
	var first_touching := -1
	var least_gap := gap
	for sample in range(index, _travel.size()):
		gap = _gap(target, sample)
		if gap > least_gap + NOISE:
			return
		least_gap = minf(least_gap, gap)
		if gap <= 0.0 and first_touching < 0:
			first_touching = sample
		if gap < -GRAZE:
			_find_first_touch(target, _path.times[first_touching - 1], _path.times[first_touching])
			return


func _find_first_touch(target: Target, apart: float, touching: float) -> void:
	var ends := PackedVector3Array()
	for _bisection in BISECTIONS:
		target.time = (apart + touching) / 2.0
		ends = _path.ends_at(target.time)
		if target.distance_to_axis(ends[0], ends[1]) > _blade_radius:
			apart = target.time
		else:
			touching = target.time
	var nearest := target.nearest_points(ends[0], ends[1])
	target.point = nearest[0] + nearest[0].direction_to(nearest[1]) * target.radius
	target.verdict = Target.Verdict.TOUCHED


func _gap(target: Target, sample: int) -> float:
	return target.distance_to_axis(_path.bases[sample], _path.tips[sample]) - _blade_radius


func _random_direction() -> Vector3:
	return Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
