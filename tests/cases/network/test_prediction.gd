extends "res://cases/network/support/net_case.gd"

const PREDICTING := {"predict_hits": true}
const PARRY := {"resource_name": "parry", "require_any_result_tags": ["result.parried"]}


class Scripted:
	extends HitEffect

	func _apply(_context: MeleeEffectContext) -> void:
		pass


class Never:
	extends Scripted

	func _can_play_ahead() -> bool:
		return false


class Always:
	extends Scripted

	func _can_play_ahead() -> bool:
		return true


class Muddled:
	extends Scripted

	func _can_play_ahead():
		return "yes"


func test_the_player_plays_ahead_and_the_rest_arrives():
	await start([IMPACT, BLOOD, PARRY, SHOVE, STUN, STOP], PREDICTING)
	server.foe.result_tags = ["result.parried"]
	await thrust_on(everyone)
	check_equal(player.story(), ["impact*", "stop*"], "at contact")
	check_equal([player.contexts[0].damage, player.contexts[0].info.damage], [0.0, 10.0])
	await arrival()
	check_stories(
		[
			["impact", "blood", "parry", "shove", "stun", "stop"],
			["impact*", "stop*", "blood", "parry"],
			["impact", "blood", "parry", "stop"],
		]
	)
	check_equal(player.fighter.events.story, ["opened", "closed"], "signals")
	check_equal(player.fighter.events.closed[0].hits, [], "the swing's hits")
	check_equal(everyone.map(func(it): return it.foe.blows()), [[10.0], [], []])


func test_a_script_decides_whether_it_plays_ahead():
	var waits := {"require_damage_applied": true}
	await start(
		[
			{"resource_name": "plain", "script": Scripted},
			{"resource_name": "waiting", "script": Scripted}.merged(waits),
			{"resource_name": "never", "script": Never},
			{"resource_name": "late cue", "script": Never, "cue_tag": "impact"},
			{"resource_name": "always", "script": Always}.merged(waits),
		],
		PREDICTING
	)
	var all := ["plain", "waiting", "never", "late cue", "always"]
	await thrust_on(everyone)
	await arrival()
	check_stories([all, ["plain*", "always*", "waiting", "late cue"], ["late cue"]])
	forget()
	player.fighter.trace.predict_hits = false
	await thrust_on(everyone)
	await arrival()
	check_stories([all, ["late cue"], ["late cue"]], "with no prediction")


func test_a_bad_answer_or_setting_gets_a_message_and_the_default():
	await start([{"resource_name": "odd", "script": Muddled}, IMPACT], PREDICTING)
	server.fighter.trace.default_damage_config.hit_effects[1].runs_on = 9
	expect_message(["`_can_play_ahead`", "a bool"], 2)
	expect_fault(["`runs_on` is 9"])
	await thrust_on(everyone)
	await arrival()
	check_stories([["odd", "impact"], ["odd*", "impact*"], ["impact"]])


func test_an_input_node_can_name_the_player():
	await start([IMPACT], PREDICTING)
	for it in everyone:
		it.fighter.set_multiplayer_authority(1)
		var input: Node = it.build.under(it.fighter).add(Node.new(), "Input")
		input.set_multiplayer_authority(ONLOOKER)
		it.fighter.trace.prediction_authority = input
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact"], ["impact"], ["impact*"]])


func test_a_host_who_plays_has_nothing_to_predict():
	await start([IMPACT], PREDICTING)
	for it in everyone:
		it.fighter.set_multiplayer_authority(1)
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact"], ["impact"], ["impact"]])


func test_a_false_hit_deals_nothing_and_does_not_swallow_a_missed_one():
	await start([IMPACT])
	player.fighter.trace.predict_hits = true
	server.foe.position = OUT_OF_REACH
	await thrust_on(everyone)
	check_equal(everyone.map(func(it): return it.foe.blows()), [[], [], []])
	server.foe.position = ahead(2)
	player.foe.position = OUT_OF_REACH
	await thrust_on(everyone)
	player.foe.position = ahead(2)
	await arrival()
	check_stories([["impact"], ["impact*", "impact"], ["impact"]])
	forget()
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact"], ["impact*"], ["impact"]], "afterwards")


func test_a_swing_that_the_server_refused_does_not_swallow_a_later_hit():
	await start([IMPACT], PREDICTING)
	await thrust(player.fighter)
	await seconds(2.3)
	await thrust(server.fighter)
	await arrival()
	check_stories([["impact"], ["impact*", "impact"], ["impact"]])


func test_a_hit_on_another_target_is_not_taken_for_the_predicted_one():
	await start([IMPACT], PREDICTING)
	server.foe.position = OUT_OF_REACH
	server.build.dummy("Other", ahead(2))
	player.build.dummy("Other", OUT_OF_REACH)
	await thrust_on(everyone)
	await arrival()
	check_equal(player.contexts.map(func(it): return str(it.target.name)), ["Foe", "Other"])


func test_nothing_plays_twice_when_the_server_is_ahead():
	await start([IMPACT], PREDICTING)
	for lead in [0, 3, 6, 7, 8, 12, 24]:
		forget()
		thrust(server.fighter)
		await ticks(lead)
		await thrust(player.fighter)
		await seconds(0.7)
		check_equal(player.story().size(), 1, "cues with the server %d ticks ahead" % lead)
	check_equal(player.story(), ["impact"], "the last came from the server")


func test_nothing_plays_twice_when_the_link_stalls():
	await start([IMPACT], PREDICTING)
	for it in everyone:
		it.pipe.delay = 300
	for _swing in 4:
		await thrust(player.fighter)
	await ticks(280)
	for _swing in 4:
		await thrust(server.fighter)
	await arrival()
	check_equal(player.story(), ["impact*", "impact*", "impact*", "impact*"])
	check_equal(onlooker.story().size(), 4, "cues on the onlooker")


func test_nothing_plays_twice_when_the_server_queues_attacks():
	await start([IMPACT], PREDICTING)
	for _swing in 4:
		await thrust(player.fighter)
	for _swing in 4:
		await seconds(1.2)
		await thrust(server.fighter)
	await arrival()
	check_equal(player.story(), ["impact*", "impact*", "impact*", "impact*"])


func test_repeated_hits_each_play_once_even_if_the_player_missed_some():
	await start([IMPACT], {"predict_hits": true, "hit_reset_interval": 0.1})
	for missed_for in [0, 15]:
		forget()
		for it in [server, player]:
			it.fighter.hand.position = ahead(2)
		player.foe.position = OUT_OF_REACH if missed_for > 0 else ahead(2)
		await ticks(2)
		for it in [server, player]:
			it.fighter.trace.start_tracing()
		await ticks(missed_for)
		player.foe.position = ahead(2)
		await ticks(57 - missed_for)
		for it in [server, player]:
			it.fighter.trace.stop_tracing()
		await arrival()
		check_equal(everyone.map(func(it): return it.contexts.size()), [10, 10, 10], "cues")
		check_equal("impact" in player.story(), missed_for > 0, "whether any was late")


func test_two_hands_are_kept_apart():
	await start([IMPACT], PREDICTING)
	for it in [server, player]:
		var other := Fighter.new_blade("Other")
		other.position = Vector3.UP * 5
		it.fighter.add_child(other)
		it.fighter.hand.position = ahead(2)
	await ticks(2)
	player.fighter.trace.start_tracing(["Blade"])
	await ticks(2)
	for it in [server, player]:
		it.fighter.trace.start_tracing(["Other"])
	await ticks(2)
	for it in [server, player]:
		it.fighter.trace.stop_tracing()
	await ticks(2)
	server.fighter.trace.start_tracing(["Blade"])
	await arrival()
	check_stories([["impact"], ["impact*"], ["impact"]])


func test_instant_strikes_and_scripted_hits_play_ahead():
	await start([IMPACT, BLOOD], PREDICTING)
	for it in everyone:
		it.fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3.0, 90.0)
		shoot(it)
	check_equal(player.story(), ["impact*", "impact*"], "at once")
	await arrival()
	var twice := ["impact", "blood", "impact", "blood"]
	check_stories([twice, ["impact*", "impact*", "blood", "blood"], twice])
	check_equal(player.foe.blows(), [], "damage on the player")


func test_nodes_with_made_up_names_are_matched_by_place():
	await start([IMPACT.merged({"run_on_scenery_hits": true})], PREDICTING)
	for it in everyone:
		var rock := StaticBody3D.new()
		Shapes.attach(rock, Shapes.sphere(0.1), ahead(1))
		it.add_child(rock)
		it.foe.free()
		var trace := MeleeTrace.new()
		trace.predict_hits = true
		trace.stop_on_scenery = true
		trace.default_damage_config = it.fighter.trace.default_damage_config
		it.fighter.trace.free()
		it.fighter.add_child(trace)
		it.fighter.trace = trace
		it.fighter.events = Recorder.new(trace)
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact"], ["impact*"], ["impact"]])
	check_equal(player.fighter.events.story, ["opened", "closed"], "signals")
	check_equal(player.fighter.events.interruptions(), [true], "the wall ends its swing too")
