extends "res://cases/timing/scenarios/table.gd"

const FIRE = AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE
const ABORT = AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT
const FADE_OUT = AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT


func _init():
	_add_one_shots()
	_add_one_shot_edits()
	_add_mixes()
	_add_blend_spaces()


func _add_one_shots():
	rig = Scenario.Rig.ONE_SHOT
	add("plain", [WHOLE])
	add("a 2 ms window", [WHOLE], {span = TWO_MS})
	add("the last 5 ms", [WHOLE], {span = LAST_5_MS})
	add("an early window while fading in", [WHOLE], {span = EARLY, fade = 0.3})
	add("a late window in the fade at the end", [WHOLE], {span = LATE, fade = 0.3})
	add("aborted", [CUT], {action = setting("mix/request", ABORT)})
	add("faded out", [CUT], {span = LONG, fade = 0.2, action = setting("mix/request", FADE_OUT)})
	add("fired again", [CUT, WHOLE], {action = setting("mix/request", FIRE)})
	add("filtered to the hand", [WHOLE], {filter = "hand"})
	add("filtered to the leg", [], {filter = "leg"})
	add("a TimeSeek over it", [], {at = 0.09, action = setting("seek/seek_request", 0.8)})
	add("a TimeSeek into it", [WHOLE], {at = 0.09, action = setting("seek/seek_request", 0.4)})
	add("reversed after it", [WHOLE, WHOLE], {at = 0.69, action = setting("speed/scale", -1.0)})

	var in_slot = func(it): it.fighter.hand.bone_name = "slot"
	add("filtered to the hand, held below it", [WHOLE], {filter = "hand", prepare = in_slot})


func _add_one_shot_edits():
	var swap_in = func(it):
		_swapping(&"attack").call(it)
		it.request(FIRE)
	add("its clip swapped in", [WHOLE], {prepare = _swapping(&"hurt"), start = swap_in})
	add("its clip swapped out", [CUT], {action = _swapping(&"hurt")})

	var widen_filter = func(it):
		it.mix.set_filter_path("Skeleton:hand", true)
		it.request(FIRE)
	add("its filter edited", [WHOLE], {filter = "leg", start = widen_filter})


func _add_mixes():
	var synced = func(it): it.mix.sync = true

	rig = Scenario.Rig.TRANSITION
	var to_idle = setting("mix/transition_request", "idle")
	add("plain", [WHOLE])
	add("faded back to idle", [CUT], {span = LONG, fade = 0.2, action = to_idle})

	rig = Scenario.Rig.BLEND
	add("filtered to the hand", [WHOLE], {filter = "hand"})
	add("running at weight 0", [], {weight = 0.0, prepare = synced})

	rig = Scenario.Rig.ADD
	add("added in full", [WHOLE])
	add("added to the leg alone", [], {filter = "leg"})
	add("running at weight 0", [], {weight = 0.0, prepare = synced})


func _add_blend_spaces():
	rig = Scenario.Rig.LINE
	add("weight 0.7", [WHOLE], {weight = 0.7})
	add("weight 0.4", [], {weight = 0.4})
	add("weight 0.01", [], {weight = 0.01})
	add("dropped to weight 0", [CUT], {action = setting("mix/blend_position", 0.0)})
	add("dropped to weight 0.3", [CUT], {action = setting("mix/blend_position", 0.3)})

	# The attack's weight is x, hurt's is y, and idle has the rest.
	rig = Scenario.Rig.PLANE
	add("weight 0.8", [WHOLE], {weight = Vector2(0.8, 0.1)})
	add("the heaviest, at 0.4", [WHOLE], {weight = Vector2(0.4, 0.3)})
	add("not the heaviest, at 0.4", [], {weight = Vector2(0.4, 0.45)})


static func _swapping(clip):
	return func(it): it.tree.tree_root.get_node(&"attack").animation = clip
