extends "res://kit/test_case.gd"
## How a window finds its span and its mixer, and how several work together.


func test_markers_give_the_span():
	var fighter = build.animated_fighter()
	var clip = fighter.library.get_animation(&"attack")
	clip.add_marker(&"strike", 0.42)
	clip.add_marker(&"recover", 0.71)
	fighter.add_window(
		{"animation": &"attack", "start_marker": &"strike", "end_marker": &"recover"}
	)
	_add_dummies_at({"Early": 0.35, "First": 0.43, "Last": 0.7, "Late": 0.78})
	fighter.attack()
	await seconds(1)
	if check_hits(fighter, ["First", "Last"]):
		check_near(fighter.events.closed[0].duration, 0.29, 0.0005, "duration")


func test_the_time_of_a_hit_counts_from_the_exact_opening():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.307, 0.7)
	build.dummy("Foe", bearing(0))
	fighter.attack()
	await seconds(1)
	if check_hits(fighter, ["Foe"]):
		var touch = -rad_to_deg(asin(0.15))
		var clip_time = inverse_lerp(Clips.FIRST_BEARING, Clips.LAST_BEARING, touch)
		check_near(fighter.events.hits[0].time, clip_time - 0.307, 0.001, "time")


func test_an_attack_in_the_frame_of_spawning_starts_from_its_first_pose():
	var fighter = build.animated_fighter()
	fighter.aim(60)
	fighter.add_attack_window(0, 0.3)
	_add_dummies_at({"InTheSpan": 0.02, "TowardsTheOldPose": 0.6})
	fighter.attack()
	await seconds(0.5)
	check_hits(fighter, ["InTheSpan"])


func test_a_window_added_in_mid_clip_opens_on_time():
	var fighter = build.animated_fighter()
	_add_dummies_at({"Early": 0.62, "Foe": 0.8})
	fighter.attack()
	await until(func(): return fighter.progress() > 0.15, "the clip plays")
	fighter.add_attack_window(0.7, 0.9)
	await seconds(1)
	check_hits(fighter, ["Foe"])


func test_new_times_hold_from_the_next_attack():
	var fighter = build.animated_fighter()
	var window = fighter.add_attack_window(0.1, 0.3)
	_add_dummies_at({"Early": 0.2, "Late": 0.8})
	fighter.attack()
	await seconds(1.1)
	window.end_time = 0.9
	window.start_time = 0.7
	fighter.attack()
	await seconds(1.1)
	check_hits(fighter, ["Early", "Late"])


func test_a_window_follows_the_mixer_it_is_given():
	var fighter = build.animated_fighter()
	var other = build.under(fighter.model).add(AnimationPlayer.new(), "Other")
	other.add_animation_library(&"", Clips.library())
	fighter.add_window(
		{"animation_mixer": other, "animation": &"attack", "start_time": 0.3, "end_time": 0.6}
	)
	fighter.attack()
	await seconds(1.1)
	check_equal(fighter.events.story, [], "under the first player")
	other.play(&"attack")
	await seconds(1.1)
	check_equal(fighter.events.story, ["opened", "closed"], "under its own")


func test_an_inactive_tree_leaves_the_window_to_the_player():
	var fighter = build.animated_fighter()
	fighter.add_tree(Graphs.one_shot()).active = false
	fighter.add_attack_window()
	fighter.player.play(&"attack")
	await seconds(1)
	check_equal(fighter.events.interruptions(), [false])


func test_two_windows_in_a_row_within_one_frame_are_two_swings():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.502, 0.504)
	fighter.add_attack_window(0.5005, 0.502)
	build.dummy("Foe", bearing(0))
	fighter.attack()
	await seconds(1)
	var one_swing = ["opened", "hit Foe", "response Foe", "closed"]
	check_equal(fighter.events.story, one_swing + one_swing)
	check_equal(fighter.events.interruptions(), [false, false])


func test_two_hands_swing_at_once_each_with_its_own_record():
	var fighter = build.animated_fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Offhand", Fighter.HILT + Vector3.UP)
	var main = _add_window_for(fighter, "Blade", 0.2, 0.6)
	var offhand = _add_window_for(fighter, "Offhand", 0.4, 0.9)
	var giant = build.dummy("Giant", bearing(0), Shapes.capsule(0.1, 3))
	build.dummy("Low", bearing(Clips.bearing_at(0.3)))
	build.dummy("HighTooEarly", bearing(Clips.bearing_at(0.3)) + Vector3.UP)
	build.dummy("High", bearing(Clips.bearing_at(0.8)) + Vector3.UP)
	build.dummy("LowTooLate", bearing(Clips.bearing_at(0.8)))
	fighter.attack()
	await seconds(1)
	var closed = fighter.events.closed
	check_equal(closed.map(func(it): return it.window), [main, offhand], "windows")
	check_equal(closed.map(Recorder.struck_by), [["Low", "Giant"], ["Giant", "High"]])
	check_equal(fighter.events.interruptions(), [false, false])
	check_equal(giant.damage_taken, [10.0, 10.0])


func test_one_of_two_swings_can_be_stopped():
	var fighter = build.fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Offhand", Fighter.HILT + Vector3.UP)
	var main = fighter.trace.start_tracing(["Blade"])
	var offhand = fighter.trace.start_tracing(["Offhand"])
	build.dummy("Low", bearing(30))
	build.dummy("High", bearing(30) + Vector3.UP)
	await ticks()
	fighter.trace.stop_tracing(main)
	await turn(fighter, 0, 60)
	check(fighter.trace.is_tracing(offhand) and not fighter.trace.is_tracing(main), "one is left")
	check_hits(fighter, ["High"])


func test_a_second_window_on_the_same_socket_closes_the_first():
	expect_message(["MeleeTrace:", "Fighter"])
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.2, 0.6)
	fighter.add_attack_window(0.45, 0.9)
	fighter.attack()
	await seconds(1)
	check_equal(fighter.events.story, ["opened", "closed", "opened", "closed"])
	if check_equal(fighter.events.interruptions(), [true, false]):
		check_near(fighter.events.closed[0].duration, 0.25, 0.0005, "the first one's duration")


func _add_dummies_at(clip_times):
	for dummy in clip_times:
		build.dummy(dummy, bearing(Clips.bearing_at(clip_times[dummy]), 1.4))


func _add_window_for(fighter, socket, start, end):
	return (
		fighter
		. add_window(
			{
				"animation": &"attack",
				"start_time": start,
				"end_time": end,
				"socket_ids": PackedStringArray([socket]),
			}
		)
	)
