extends "res://cases/timing/duel_case.gd"
## A character, its mixers or its clips change after its windows were set up.


func test_a_wielder_reparented_in_mid_swing_hits_no_one_twice() -> void:
	var fighter := duel()
	var raft := build.add(Node3D.new(), "Raft")
	await strike_first(fighter)
	fighter.reparent(raft)
	await check_over(fighter, ["A", "B"])


func test_freeing_an_unrelated_player_leaves_a_keyed_swing_whole() -> void:
	var fighter := duel(IDLE, true)
	var glow: Node = build.under(fighter).add(AnimationPlayer.new(), "Glow")
	await strike_first(fighter)
	glow.queue_free()
	await check_over(fighter, ["A", "B"])


func test_a_tree_added_later_opens_the_window() -> void:
	var fighter := duel()
	await settle()
	fighter.add_tree(Graphs.one_shot())
	await settle()
	fighter.attack()
	await check_over(fighter, ["A", "B"])


func test_a_cancel_closes_a_window_whose_keys_were_added_later() -> void:
	var fighter := build.animated_fighter()
	fighter.add_window()
	build.dummy("A", bearing(Clips.bearing_at(0.36)))
	await settle()
	var clip := fighter.library.get_animation(&"attack")
	var track := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "../Trace/Window")
	clip.track_insert_key(track, 0.3, {"method": &"open", "args": []})
	clip.track_insert_key(track, 0.6, {"method": &"close", "args": []})
	await strike_first(fighter)
	fighter.player.play(&"hurt")
	await check_over(fighter, ["A"])


func test_an_attack_that_autoplays_is_swept_from_its_first_pose() -> void:
	build.dummy("A", bearing(Clips.FIRST_BEARING, 1.4), Shapes.sphere(0.01))
	await settle()
	var fighter := AnimatedFighter.new()
	fighter.assemble()
	fighter.player.autoplay = "attack"
	fighter.add_attack_window(0.0, 0.5)
	build.add(fighter, "Fighter")
	await check_over(fighter, ["A"])


func test_a_weapon_equipped_in_the_tick_that_a_window_opens_is_swept_without_a_warning() -> void:
	var fighter := build.animated_fighter(PHYSICS)
	fighter.add_attack_window(0.305, 0.31)
	fighter.blade.free()
	build.dummy("A", bearing(Clips.bearing_at(0.31)))
	await settle()
	fighter.attack()
	await until(func() -> bool: return fighter.progress() > 0.295, "the window is a tick away")
	fighter.weapon.add_child(Fighter.new_blade())
	await check_over(fighter, ["A"])


func test_a_player_held_inactive_for_a_second_carries_on_the_same_blow() -> void:
	var fighter := duel()
	await strike_first(fighter)
	fighter.player.active = false
	await seconds(1)
	fighter.player.active = true
	await check_over(fighter, ["A", "B"])


func test_a_model_that_snaps_round_does_not_sweep_the_turn() -> void:
	var fighter := duel()
	build.dummy("Bystander", bearing(Clips.bearing_at(0.36) + 100.0))
	build.dummy("Other", bearing(Clips.bearing_at(0.36) - 100.0))
	fighter.player.play(&"attack")
	fighter.player.seek(0.2, true)
	fighter.player.pause()
	await settle()
	fighter.trace.start_tracing()
	await ticks(2)
	fighter.model.rotate_y(deg_to_rad(170.0))
	await ticks(2)
	fighter.trace.stop_tracing()
	await check_over(fighter, [])


func test_a_tree_given_another_root_opens_the_window() -> void:
	var fighter := duel()
	fighter.add_tree(AnimationNodeBlendTree.new())
	await settle()
	fighter.tree.tree_root = Graphs.one_shot()
	await settle()
	fighter.attack()
	await check_over(fighter, ["A", "B"])


func test_a_clip_replaced_under_its_name_after_it_has_played_opens_the_window() -> void:
	var fighter := duel()
	await strike_first(fighter)
	await check_over(fighter, ["A", "B"])
	fighter.library.add_animation(&"attack", fighter.library.get_animation(&"attack").duplicate())
	await settle()
	fighter.attack()
	await check_over(fighter, ["A", "B", "A", "B"])


func test_a_cancelled_keyed_clip_that_fades_through_a_pause_opens_nothing() -> void:
	var fighter := duel(PHYSICS, true)
	await settle()
	fighter.attack()
	await ticks(15)
	fighter.player.play(&"hurt", 0.15)
	await ticks()
	fighter.player.speed_scale = 0.0
	await seconds(1.0)
	fighter.player.speed_scale = 1.0
	await check_over(fighter, [])


func test_a_key_that_plays_as_its_character_is_reparented_leaves_nothing_open() -> void:
	var fighter := build.animated_fighter(PHYSICS)
	fighter.add_keyed_window(0.3, 0.6)
	fighter.add_tree(Graphs.one_shot())
	var raft := build.add(Node3D.new(), "Raft")
	await settle()
	fighter.attack()
	# It runs after the tree's step, and before the key's deferred call.
	var move_at_key := func(_time: float) -> void:
		if fighter.progress() >= 0.3 and fighter.get_parent() != raft:
			fighter.reparent(raft)
			fighter.tree.set("parameters/mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT)
	build.driver(move_at_key)
	await check_over(fighter, [])


func test_an_attack_lands_after_a_swing_by_hand_that_fell_between_two_poses() -> void:
	var fighter := duel()
	await _swing_by_hand_for_an_instant(fighter)
	await seconds(0.2)
	fighter.attack()
	await check_over(fighter, ["A", "B"])


func test_an_attack_lands_that_begins_as_such_a_swing_ends() -> void:
	var fighter := duel()
	await _swing_by_hand_for_an_instant(fighter)
	fighter.attack()
	await check_over(fighter, ["A", "B"])


func _swing_by_hand_for_an_instant(fighter: AnimatedFighter) -> void:
	fighter.player.play(&"idle")
	await seconds(0.2)
	await ticks()
	fighter.trace.start_tracing()
	fighter.trace.stop_tracing()
