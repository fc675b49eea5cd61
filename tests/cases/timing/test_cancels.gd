extends "res://cases/timing/duel_case.gd"
## However an attack is called off, its window closes and hits no more.


func test_a_player_stopped_as_its_character_is_disabled() -> void:
	var fighter := duel()
	await strike_first(fighter)
	fighter.player.stop()
	await _disable_briefly(fighter)
	await check_over(fighter, ["A"])


func test_a_tree_switched_off_as_its_character_is_disabled() -> void:
	var fighter := duel()
	fighter.add_tree(Graphs.one_shot())
	await strike_first(fighter)
	fighter.tree.active = false
	await _disable_briefly(fighter)
	await check_over(fighter, ["A"])


func test_another_clip_applied_during_a_pause() -> void:
	var fighter := duel()
	await strike_first(fighter)
	get_tree().paused = true
	await ticks(3)
	fighter.player.play(&"idle")
	fighter.player.advance(0)
	await ticks(3)
	get_tree().paused = false
	await check_over(fighter, ["A"])


func test_another_clip_picked_and_paused_at_once() -> void:
	var fighter := duel()
	await strike_first(fighter)
	fighter.player.play(&"hurt")
	fighter.player.pause()
	await check_over(fighter, ["A"])


func test_another_clip_picked_during_a_hit_stop() -> void:
	var fighter := duel()
	var stop := HitEffect.new()
	stop.kind = HitEffect.KIND_HIT_STOP
	stop.hit_stop_duration = 0.3
	stop.affected_sides = HitEffect.SIDE_ATTACKER
	fighter.trace.default_damage_config = DamageConfig.new()
	fighter.trace.default_damage_config.hit_effects = [stop]
	await strike_first(fighter)
	fighter.player.play(&"hurt")
	await ticks(3)
	build.dummy("Latecomer", bearing(Clips.bearing_at(fighter.progress()), 1.4))
	await check_over(fighter, ["A"])


func test_a_script_closes_a_window_that_keys_opened() -> void:
	var fighter := duel(IDLE, true)
	await strike_first(fighter)
	fighter.trace.get_node("KeyedWindow").close()
	await check_over(fighter, ["A"])


func test_a_player_stopped_in_a_threaded_process_group() -> void:
	var fighter := AnimatedFighter.new()
	fighter.assemble()
	fighter.player.callback_mode_process = PHYSICS
	fighter.process_thread_group = PROCESS_THREAD_GROUP_SUB_THREAD
	fighter.add_attack_window()
	build.add(fighter, "Fighter")
	build.dummy("A", bearing(Clips.bearing_at(0.36)))
	var flinch := func(_time: float) -> void:
		if not fighter.events.hits.is_empty() and fighter.player.is_playing():
			fighter.player.stop()
	build.under(fighter).driver(flinch)
	await strike_first(fighter)
	await check_over(fighter, ["A"])


func _disable_briefly(fighter: AnimatedFighter) -> void:
	fighter.process_mode = PROCESS_MODE_DISABLED
	await ticks(10)
	fighter.process_mode = PROCESS_MODE_INHERIT
