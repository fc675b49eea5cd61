extends RefCounted
## The one attack that every character makes, timed in ticks from the start of its clip.

const Performer := preload("../accuracy/performer.gd")
const Presets := preload("../accuracy/presets.gd")
const Rig := preload("../accuracy/rig.gd")
const Span := preload("../accuracy/span.gd")
const Strike := preload("../accuracy/strike.gd")

const TICKS_PER_SECOND := 60
const WINDOW_TICKS := 16
## Spent in the idle clip between attacks.
const REST_TICKS := 2
## Keeps the window's ends off ticks, as they are in a game.
const OFF_TICK := 0.4
const LEAST_FOE_DISTANCE := 0.9

var rig := Rig.new()
var strike: Strike
var cycle_ticks := 0
var open_tick := 0
## Where a foe stands to be struck in mid-swing, in the attacker's frame.
var foe_offset := Vector3.ZERO
## The blade's ends in its bone's frame.
var base_offset := Vector3.ZERO
var tip_offset := Vector3.ZERO


## Returns what went wrong, or an empty string. `parent` must be in the tree.
func choose(parent: Node, rig_file: String) -> String:
	var fault := rig.open(_as_plain_file(rig_file))
	if not fault.is_empty():
		return fault
	for candidate in Presets.strikes_for(rig, [], "", "", Vector2(0.15, 1.4)):
		if strike == null or candidate.clip.containsn("1H_Melee_Attack_Slice_Horizontal"):
			strike = candidate
	if strike == null or String(strike.bone) not in rig.bones:
		return "%s needs a hand bone, and a clip with 'attack' in its name" % rig_file
	if not Span.choose(parent, rig, strike):
		return "%s has no strike in it" % strike.label()
	var performer := Performer.new()
	parent.add_child(performer)
	performer.set_up(rig, strike, "player", "none")
	cycle_ticks = floori(performer.clip_length * TICKS_PER_SECOND)
	var latest_open_tick := cycle_ticks - REST_TICKS - WINDOW_TICKS - 2
	var middle := (strike.start_time + strike.end_time) / 2.0
	open_tick = clampi(roundi(middle * TICKS_PER_SECOND - WINDOW_TICKS / 2.0), 1, latest_open_tick)
	strike.start_time = (open_tick + OFF_TICK) / TICKS_PER_SECOND
	strike.end_time = (open_tick + OFF_TICK + WINDOW_TICKS) / TICKS_PER_SECOND
	_survey(performer, middle)
	performer.free()
	return "" if latest_open_tick >= 1 else "%s is too short for a window" % strike.label()


func _survey(performer: Performer, time: float) -> void:
	base_offset = performer.base.position
	tip_offset = base_offset + performer.tip.position
	performer.rewind(1.0 / TICKS_PER_SECOND, 1.0)
	while performer.time < time:
		performer.advance(1.0 / TICKS_PER_SECOND)
	var ends := performer.blade_ends()
	var reach := ends[0].lerp(ends[1], 0.7).slide(Vector3.UP)
	foe_offset = reach.normalized() * maxf(reach.length(), LEAST_FOE_DISTANCE)


## An exported build holds a scene under another name, which only the resource loader follows.
static func _as_plain_file(path: String) -> String:
	if FileAccess.file_exists(path) or not ResourceLoader.exists(path):
		return path
	var copy := "user://".path_join(path.get_file())
	ResourceSaver.save(load(path), copy)
	return copy
