extends RefCounted
## Where the engine really puts a blade, sampled so finely that straight lines join the samples.

const Performer := preload("performer.gd")

## No animated blade is this fast, in metres a second.
const JUMP_SPEED := 600.0

var times := PackedFloat64Array()
var bases := PackedVector3Array()
var tips := PackedVector3Array()


## Steps a fresh performer from the start of its clip, and keeps exactly the span given.
func record(performer: Performer, hertz: float, start_time: float, end_time: float) -> void:
	var delta := 1.0 / hertz
	var keep_sample := _keep_sample.bind(performer)
	performer.skeleton.skeleton_updated.connect(keep_sample)
	performer.rewind(delta, 1.0)
	while performer.time < end_time:
		performer.advance(delta)
		if performer.time > start_time - delta:
			performer.skeleton.notification(Skeleton3D.NOTIFICATION_UPDATE_SKELETON)
			# A skeleton whose pose has not changed sends no signal.
			if times.is_empty() or times[-1] != performer.time:
				keep_sample.call()
	performer.skeleton.skeleton_updated.disconnect(keep_sample)
	_move_sample(0, start_time)
	_move_sample(-1, end_time)


## The blade's base and tip.
func ends_at(time: float) -> PackedVector3Array:
	var after := clampi(times.bsearch(time), 1, times.size() - 1)
	var fraction := inverse_lerp(times[after - 1], times[after], time)
	return [
		bases[after - 1].lerp(bases[after], fraction), tips[after - 1].lerp(tips[after], fraction)
	]


## For each sample, a limit on how far any point of the blade has gone since the first.
func travel() -> PackedFloat64Array:
	var totals := PackedFloat64Array([0.0])
	for index in range(1, times.size()):
		var base_step := bases[index].distance_to(bases[index - 1])
		totals.append(totals[-1] + maxf(base_step, tips[index].distance_to(tips[index - 1])))
	return totals


## A blend flips a bone that has turned half a circle, and nothing true lies across that gap.
func has_jump() -> bool:
	for index in range(1, times.size()):
		var seconds := times[index] - times[index - 1]
		if tips[index].distance_to(tips[index - 1]) > JUMP_SPEED * seconds + 0.001:
			return true
	return false


func _keep_sample(performer: Performer) -> void:
	var ends := performer.blade_ends()
	times.append(performer.time)
	bases.append(ends[0])
	tips.append(ends[1])


func _move_sample(index: int, time: float) -> void:
	var ends := ends_at(time)
	times[index] = time
	bases[index] = ends[0]
	tips[index] = ends[1]
