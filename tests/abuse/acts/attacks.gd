extends "acts.gd"
## Starting and cancelling attacks.


func weights() -> Dictionary[Callable, int]:
	return {
		_attack: 60,
		_cancel: 12,
		_seek: 6,
		_open_or_close: 16,
		_start_tracing: 6,
		_stop_tracing: 12,
		_break_path: 4,
		_strike: 12,
		_deal_damage: 4,
		_ask: 6,
	}


## A seek in a branch that is not playing waits for the next attack, and would skip its blow.
func stop() -> void:
	for tree: AnimationTree in stage.all("AnimationTree"):
		tree.set("parameters/seek/seek_request", -1.0)


func _attack() -> void:
	var fighter := stage.fighter()
	if fighter != null:
		Armoury.attack(fighter)


func _cancel() -> void:
	var mixer := stage.any("AnimationMixer")
	if mixer is AnimationTree and mixer.tree_root is AnimationNodeStateMachine:
		mixer.get("parameters/playback").travel(dice.pick([&"hurt", &"idle"]))
	elif mixer is AnimationTree:
		var abort := AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT
		var fade := AnimationNodeOneShot.ONE_SHOT_REQUEST_FADE_OUT
		mixer.set("parameters/mix/request", dice.pick([abort, fade]))
	elif _is_in_charge(mixer) and dice.chance(0.3):
		mixer.stop()
	elif _is_in_charge(mixer):
		mixer.play(dice.pick([&"hurt", &"idle"]), dice.pick([0.0, 0.1]))


func _seek() -> void:
	var mixer := stage.any("AnimationMixer")
	if mixer is AnimationTree:
		mixer.set("parameters/seek/seek_request", dice.between(0.0, 1.0))
	elif _is_in_charge(mixer) and mixer.is_playing():
		mixer.seek(dice.between(0.0, 1.0), dice.chance(0.5))


func _open_or_close() -> void:
	var fighter := stage.fighter()
	if fighter != null:
		var window := fighter.get_node_or_null(dice.pick([^"Trace/ByHand", ^"ByHandDodge"]))
		if window != null:
			window.call(dice.pick([&"open", &"close"]))


func _start_tracing() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	if trace != null:
		var ids: PackedStringArray = dice.pick([[], ["Blade"], ["Pommel"], ["fist"]])
		var swing := trace.start_tracing(ids, dice.pick(stage.armoury.configs))
		if swing != null:
			swing.set_meta(&"windowless", true)


func _stop_tracing() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	if trace != null:
		trace.stop_tracing()


func _break_path() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	if trace != null:
		trace.break_path()


func _strike() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	if trace == null:
		return
	match dice.pick(["line", "box", "arc"]):
		"line":
			trace.strike_line(dice.spot(), dice.spot())
		"box":
			trace.strike_box(dice.spot(), dice.spot(), dice.vector(0.6).abs())
		"arc":
			trace.strike_arc(dice.spot(), dice.spot(), 1.5, dice.between(0, 360), dice.chance(0.5))


func _deal_damage() -> void:
	var victim := stage.body()
	if victim != null:
		var info := MeleeDamageInfo.from_config(dice.pick(stage.armoury.configs), stage.fighter())
		var result := MeleeDamage.deal_damage(victim, info)
		if is_instance_valid(victim):
			MeleeDamage.run_hit_effects(victim, info, result)


func _ask() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	var other := stage.body()
	if trace != null and other != null:
		trace.get_registered_socket_ids()
		trace.get_targets_hit_this_window()
		trace.is_pass_through_target(other)
		MeleeDamage.classify_target(other)
		if trace.can_hit_actor(other) and trace.is_tracing():
			trace.record_hit(other)


func _is_in_charge(player: Node) -> bool:
	return player is AnimationPlayer and not player.has_node("../../AnimationTree")
