extends "res://cases/network/support/net_case.gd"


class Eager:
	extends MeleeTrace

	func _should_detect_hits() -> bool:
		return true


func test_only_the_server_hits_and_only_feedback_reaches_clients():
	await start([IMPACT, SHOVE, STUN, STOP], {"sense_groups": ["bell"]})
	for it in everyone:
		it.build.area("Bell", ahead(1)).add_to_group("bell")
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact", "shove", "stun", "stop"], ["impact", "stop"], ["impact", "stop"]])
	check_equal(
		server.fighter.events.story, ["opened", "sensed Bell", "hit Foe", "response Foe", "closed"]
	)
	check_equal(server.foe.blows(), [10.0])
	for it in [player, onlooker]:
		check_equal(it.fighter.events.story, ["opened", "closed"], "signals on a client")
		check_equal(it.foe.blows(), [], "damage on a client")
		check(MeleeDamage.is_in_hit_stop(it.foe), "its foe is held")
		var ours = it.pipe.sent.filter(func(packet): return packet.bytes[0] & 7 == 0)
		check_equal(ours, [], "calls that a client made")


func test_a_client_is_told_all_that_a_cue_needs():
	var surfaces := MeleeSurfaceSet.new()
	var cues := library(["impact", "impact.bone"])
	await start([IMPACT.merged({"surface_set": surfaces, "cue_library": cues})])
	server.foe.set_meta("surface", "bone")
	server.foe.result_tags = ["result.blocked", "résultat.日本"]
	server.foe.vitals.health = 1.0
	server.foe.share_taken = 0.33
	server.fighter.trace.default_damage_config.damage_tags = ["damage.fire"]
	var in_physics := []
	onlooker.fighter.trace.effect_applied.connect(
		func(_context): in_physics.append(Engine.is_in_physics_frame())
	)
	await thrust(server.fighter)
	await arrival()
	check_equal(in_physics, [true], "the trace's signal, in the physics step")
	check_equal(everyone.map(func(it): return sparks_on(it).size()), [1, 1, 1], "scenes")
	var sent := server.contexts[0]
	var got: MeleeEffectContext = sparks_on(onlooker)[0].context
	for field in ["position", "normal", "surface", "cue_tag", "damage", "fatal", "result_tags"]:
		check_equal(got.get(field), sent.get(field), field)
	for field in ["kind", "socket_id", "bone", "blade_velocity", "direction"]:
		check_equal(got.hit.get(field), sent.hit.get(field), "hit." + field)
	check_equal([got.cue_tag, got.fatal, got.info.damage], ["impact.bone", true, 10.0])
	check(got.info.has_damage_tag("damage.fire"), "it has the damage tags")
	check_equal([got.attacker, got.target], [onlooker.fighter, onlooker.foe], "its own nodes")
	check_equal(got.hit.collider, onlooker.foe, "collider")
	check_equal(got.info.damage_config, onlooker.fighter.trace.default_damage_config, "config")
	check_near(sparks_on(onlooker)[0].position_when_told, sent.position, 0.0, "place")


func test_runs_on_overrides_the_kind():
	var private := IMPACT.merged({"runs_on": HitEffect.RUNS_ON_SERVER_ONLY})
	await start([private, SHOVE.merged({"runs_on": HitEffect.RUNS_ON_EVERYONE})])
	player.fighter.trace.predict_hits = true
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact", "shove"], ["shove"], ["shove"]])
	check_near(onlooker.foe.velocity, ahead(5), 0.001, "knockback")


func test_what_a_script_changed_on_the_server_is_what_plays():
	await start([STOP])
	server.fighter.trace.default_damage_config.hit_effects[0].hit_stop_duration = 2.0
	await thrust(server.fighter)
	await seconds(1.5)
	check(MeleeDamage.is_in_hit_stop(onlooker.foe), "the server's length holds")
	await seconds(1.0)
	check(not MeleeDamage.is_in_hit_stop(onlooker.foe), "it ends")


func test_a_peer_with_neither_character_plays_the_cue_and_holds_no_one():
	await start([IMPACT.merged({"cue_library": library(["impact"])}), STOP])
	onlooker.listen()
	onlooker.fighter.free()
	onlooker.foe.free()
	await thrust(server.fighter)
	await arrival()
	check_equal(sparks_on(onlooker).size(), 1, "scenes")
	var nodes = onlooker.received.map(func(it): return [it.attacker, it.target, it.damage])
	check_equal(nodes, [[null, null, 10.0], [null, null, 10.0]])


func test_a_peer_that_lacks_the_effect_plays_it_from_a_library_or_says_why_not():
	await start([])
	onlooker.listen()
	var cues := library(["impact"])
	var effects := [
		IMPACT.merged({"cue_library": cues}),
		{"cue_tag": "unheard_of", "cue_library": library(["unheard_of"])},
		STOP,
		STUN.merged({"runs_on": HitEffect.RUNS_ON_EVERYONE}),
	]
	var info := MeleeDamageInfo.from_config(config({"hit_effects": effects.map(make_effect)}))
	MeleeDamage.run_hit_effects(server.foe, info, null)
	# The machines share their memory, so the server must let go of what the others are to lack.
	sparks_on(server).map(func(node): node.free())
	effects.clear()
	info = null
	expect_message(["MeleeNetwork", '"unheard_of"', "Preload"], 2)
	expect_message(["MeleeNetwork", "has not loaded", "Preload"], 2)
	await arrival()
	check_equal(onlooker.received.map(func(it): return it.cue_tag), ["impact", "unheard_of", ""])
	check_equal(sparks_on(onlooker).size(), 1, "scenes")
	check(MeleeDamage.is_in_hit_stop(onlooker.foe), "the hit-stop needs nothing loaded")


func test_a_target_that_the_blow_frees_still_gives_its_cue():
	await start([IMPACT], {"predict_hits": true})
	server.fighter.trace.melee_hit.connect(
		func(_hit): server.foe.get_parent().remove_child(server.foe)
	)
	await thrust_on(everyone)
	server.foe.free()
	await arrival()
	check_stories([["impact"], ["impact*"], ["impact"]])


func test_instant_strikes_and_scripted_hits_play_once_though_every_machine_makes_them():
	await start([IMPACT, BLOOD])
	for it in everyone:
		it.fighter.trace.strike_line(Vector3.ZERO, ahead(3))
	check_equal(everyone.map(func(it): return shoot(it).damage_applied), [10.0, 0.0, 0.0])
	await arrival()
	var twice := ["impact", "blood", "impact", "blood"]
	check_stories([twice, twice, twice])
	check_equal(everyone.map(func(it): return it.foe.blows().size()), [2, 0, 0], "blows")


func test_effects_that_are_run_locally_stay_on_their_machine():
	await start([IMPACT])
	shoot(server, true)
	shoot(player, true)
	await arrival()
	check_stories([["impact"], ["impact"], []])


func test_a_client_that_detects_for_itself_plays_once_and_reaches_no_one():
	await start([IMPACT])
	player.fighter.trace.set_script(Eager)
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact"], ["impact"], ["impact"]], "with the server")
	forget()
	await thrust(player.fighter)
	await arrival()
	check_stories([[], ["impact"], []], "alone")
	check_equal(everyone.map(func(it): return it.foe.blows().size()), [1, 2, 0], "blows")


func test_a_hit_too_long_to_send_is_refused_with_a_message():
	await start([IMPACT])
	server.foe.result_tags = ["x".repeat(3000)]
	shoot(server)
	server.foe.result_tags = ["x".repeat(70000)]
	shoot(server)
	shoot(server)
	expect_fault(["4096 bytes"])
	await arrival()
	check_equal(onlooker.contexts.map(func(it): return it.result_tags[0].length()), [3000])
