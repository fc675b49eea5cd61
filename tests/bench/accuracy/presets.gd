extends RefCounted
## Decides which strikes are measured on a rig.

const Rig := preload("rig.gd")
const Strike := preload("strike.gd")

const FIST_RADIUS := 0.15
const CLAW_RADIUS := 0.08
const TAIL_RADIUS := 0.12
## Tried in order, on bone names in lower case.
const WEAPON_BONE_PATTERNS: Array[String] = [
	"(weapon|sword|slot|socket|grip).*(right|[._ ]r$)",
	"(right|^r[._ ]).*(weapon|sword|slot|socket|grip)",
	"weapon|sword",
	"hand[._ ]?(right|r)$|(right|(^|[._ ])r)[._ ]?hand$",
	"hand",
]


## The strikes have no spans yet. Empty `clips` means every attack; an empty `bone` means the rig's
## preset, or else a guess. `blade` holds the distances along the bone.
static func strikes_for(
	rig: Rig, clips: PackedStringArray, bone: String, end_bone: String, blade: Vector2
) -> Array[Strike]:
	var strikes: Array[Strike] = []
	var preset := _preset(rig)
	if bone.is_empty():
		for strike in preset:
			if clips.is_empty() or String(strike.clip) in clips:
				strikes.append(strike)
		if not preset.is_empty() and clips.is_empty():
			return strikes
		bone = rig.find_bone_matching(WEAPON_BONE_PATTERNS)
	for clip in _attack_clips(rig, preset) if clips.is_empty() else clips:
		if not strikes.any(func(strike: Strike) -> bool: return strike.clip == clip):
			strikes.append(_blade(clip, bone, blade.x, blade.y))
			strikes[-1].end_bone = end_bone
	return strikes


static func _attack_clips(rig: Rig, preset: Array[Strike]) -> PackedStringArray:
	var clips := PackedStringArray()
	for clip in rig.clips:
		var in_preset := preset.any(func(strike: Strike) -> bool: return strike.clip == clip)
		if in_preset or clip.containsn("attack"):
			clips.append(clip)
	return clips


static func _preset(rig: Rig) -> Array[Strike]:
	match rig.path.get_file():
		"fighter_rig.tscn":
			return _fighter()
		"Knight.glb":
			return _knight(rig)
		"kaiju-animations.glb":
			return _kaiju()
	return []


static func _fighter() -> Array[Strike]:
	var strikes: Array[Strike] = []
	for clip: String in ["slash", "chop", "stab", "spin"]:
		strikes.append(_blade(clip, "hand_r", 0.1, 1.0))
	strikes.append(_sphere("kick", "foot_r", 0.0))
	return strikes


static func _knight(rig: Rig) -> Array[Strike]:
	var strikes: Array[Strike] = []
	for clip in rig.clips:
		if clip.contains("Attack_Kick"):
			strikes.append(_sphere(clip, "foot.r", 0.15))
		elif clip.contains("Attack_Punch"):
			strikes.append(_sphere(clip, "hand.r", 0.1))
		elif clip == "Block_Attack":
			strikes.append(_sphere(clip, "hand.l", 0.1))
		elif clip.contains("Melee_Attack"):
			strikes.append(_blade(clip, "handslot.r", 0.15, 1.4))
			if clip.begins_with("Dualwield"):
				strikes.append(_blade(clip, "handslot.l", 0.15, 1.4))
	return strikes


static func _kaiju() -> Array[Strike]:
	var strikes: Array[Strike] = []
	for hand: String in ["Hand_R", "Hand_L"]:
		strikes.append(_blade("Attack", hand, 0.0, 0.26))
		strikes[-1].radius = CLAW_RADIUS
	var tail := _blade("Tail Attack", "Tail_Mid.001", 0.0, 0.0)
	tail.end_bone = &"Tail_Tip"
	tail.radius = TAIL_RADIUS
	strikes.append(tail)
	return strikes


static func _blade(clip: String, bone: String, from: float, to: float) -> Strike:
	var strike := Strike.new()
	strike.clip = clip
	strike.bone = bone
	strike.from = from
	strike.to = to
	return strike


static func _sphere(clip: String, bone: String, offset: float) -> Strike:
	var strike := _blade(clip, bone, offset, offset)
	strike.radius = FIST_RADIUS
	return strike
