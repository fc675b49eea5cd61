extends RefCounted
## Chooses a strike's window as an animator would: the part of the clip in which the tip is fast.

const BladePath := preload("blade_path.gd")
const Performer := preload("performer.gd")
const Rig := preload("rig.gd")
const Strike := preload("strike.gd")

const SURVEY_HERTZ := 120.0
const SHARE_OF_PEAK_SPEED := 0.2
## A shorter slow spell does not end the strike.
const LONGEST_LULL_SECONDS := 0.1
## After the frame that is cut short to set the phase, at 10 Hz and above.
const EARLIEST_START_SECONDS := 0.1
## Keeps the window's ends off keys and frames, which would hide errors.
const OFF_KEY_SECONDS := 0.0031


## Returns false if the clip is too short to hold a window, or the tip never moves.
static func choose(parent: Node, rig: Rig, strike: Strike) -> bool:
	var performer := Performer.new()
	parent.add_child(performer)
	performer.set_up(rig, strike, "player", "none")
	var latest_end := performer.clip_length - 2.0 / SURVEY_HERTZ
	var path := BladePath.new()
	if latest_end > EARLIEST_START_SECONDS + 2.0 / SURVEY_HERTZ:
		path.record(performer, SURVEY_HERTZ, EARLIEST_START_SECONDS, latest_end)
	performer.free()
	var steps := PackedFloat64Array()
	var peak := 0
	for index in path.tips.size() - 1:
		steps.append(path.tips[index].distance_to(path.tips[index + 1]))
		if steps[index] > steps[peak]:
			peak = index
	if steps.is_empty() or is_zero_approx(steps[peak]):
		return false
	strike.start_time = path.times[_last_fast_step(steps, peak, -1)] + OFF_KEY_SECONDS
	strike.end_time = path.times[_last_fast_step(steps, peak, 1) + 1] + OFF_KEY_SECONDS
	return true


static func _last_fast_step(steps: PackedFloat64Array, peak: int, direction: int) -> int:
	var last := peak
	for index in range(peak, steps.size() if direction > 0 else -1, direction):
		if absi(index - last) > LONGEST_LULL_SECONDS * SURVEY_HERTZ:
			break
		if steps[index] >= steps[peak] * SHARE_OF_PEAK_SPEED:
			last = index
	return last
