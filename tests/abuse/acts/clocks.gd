extends "acts.gd"
## Pausing, slowing and speeding up the game or one character.

var _tick_rate := Engine.physics_ticks_per_second


func weights() -> Dictionary[Callable, int]:
	return {
		_pause: 2,
		_change_time_scale: 2,
		_change_tick_rate: 1,
		_resume: 16,
		_hit_stop: 6,
		_change_speed: 8,
		_switch_mixer: 4,
		_switch_processing: 4,
		_switch_interpolation: 1,
	}


func stop() -> void:
	_resume()
	stage.tree.physics_interpolation = false
	for fighter: Node in stage.tree.get_nodes_in_group(Stage.FIGHTER_GROUP):
		fighter.process_mode = Node.PROCESS_MODE_INHERIT
	for mixer: AnimationMixer in stage.all("AnimationMixer"):
		mixer.active = true
		_set_speed(mixer, 1.0)


func _pause() -> void:
	stage.tree.paused = true


func _change_time_scale() -> void:
	Engine.time_scale = dice.pick([0.0, 0.1, 3.0])


func _change_tick_rate() -> void:
	Engine.physics_ticks_per_second = dice.pick([15, 30, 120])


func _resume() -> void:
	stage.tree.paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = _tick_rate


func _hit_stop() -> void:
	var victim := stage.body()
	if victim == null:
		return
	var effect := HitEffect.new()
	effect.kind = HitEffect.KIND_HIT_STOP
	effect.hit_stop_duration = dice.between(0.0, 0.3)
	var config := DamageConfig.new()
	config.hit_effects = [effect]
	var info := MeleeDamageInfo.from_config(config, null)
	MeleeDamage.run_hit_effects(victim, info, MeleeDamageResult.new())


func _change_speed() -> void:
	_set_speed(stage.any("AnimationMixer"), dice.pick([0.0, -1.0, 0.5, 1.0, 1.0, 2.0, 4.0, 40.0]))


func _set_speed(mixer: AnimationMixer, speed: float) -> void:
	if mixer != null:
		mixer.set("parameters/speed/scale" if mixer is AnimationTree else "speed_scale", speed)


func _switch_mixer() -> void:
	edit("AnimationMixer", {"active": [false, true, true, true], "callback_mode_process": [0, 1]})


func _switch_processing() -> void:
	var modes := [Node.PROCESS_MODE_DISABLED, Node.PROCESS_MODE_ALWAYS, 0, 0, 0]
	edit_object(stage.fighter(), {"process_mode": modes})


func _switch_interpolation() -> void:
	stage.tree.physics_interpolation = dice.chance(0.5)
