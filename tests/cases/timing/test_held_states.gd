extends "res://cases/rules/support/rule_case.gd"
## A state such as a guard has no gap where a clip begins or comes round.

const GUARD := "state.guarding"


func test_a_tag_window_over_a_whole_loop_never_lets_go():
	var fighter = build.animated_fighter(PHYSICS)
	var target = _guard_through(fighter, [&"idle"])
	fighter.player.play(&"idle")
	await ticks(2)
	await _check_held(target, 130)


func test_one_clip_hands_a_tag_to_the_next_and_lets_go_after():
	var fighter = build.animated_fighter(PHYSICS)
	var target = _guard_through(fighter, [&"idle", &"hurt"])
	fighter.player.play(&"idle")
	await ticks(5)
	fighter.player.play(&"hurt")
	await _check_held(target, 5)
	fighter.player.play(&"attack")
	await ticks(2)
	check(not target.has_state_tag(GUARD), "another clip drops it")


func test_stopping_or_rewinding_a_paused_clip_does_not_begin_it():
	var fighter = build.animated_fighter(PHYSICS)
	var settings = {"animation": &"attack", "end_time": 0.2, "state_tags": [GUARD]}
	build.under(fighter).add(configure(MeleeTagWindow.new(), settings), "Guard")
	var target = build.under(fighter).add(MeleeTarget.new(), "Target")
	fighter.attack()
	await seconds(0.4)
	fighter.player.stop()
	check(not target.has_state_tag(GUARD), "no tag once stopped")
	fighter.attack()
	await seconds(0.4)
	fighter.player.pause()
	fighter.player.seek(0.0, true)
	await settle()
	check(not target.has_state_tag(GUARD), "no tag once rewound")


func _guard_through(fighter, clips):
	for clip in clips:
		var end = fighter.library.get_animation(clip).length
		var settings = {"animation": clip, "end_time": end, "state_tags": [GUARD]}
		build.under(fighter).add(configure(MeleeTagWindow.new(), settings), clip)
	return build.under(fighter).add(MeleeTarget.new(), "Target")


func _check_held(target, tick_count):
	var gaps = []
	for tick in tick_count:
		await ticks()
		if not target.has_state_tag(GUARD):
			gaps.append(tick)
	check_equal(gaps, [], "ticks without the tag")
