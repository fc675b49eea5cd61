extends "res://cases/network/support/net_case.gd"

const ExampleCase := preload("res://cases/docs/support/example_case.gd")


func test_online_attacks_land_once_and_show_everywhere() -> void:
	var script: GDScript = build.add(ExampleCase.new(), "Examples").example("online_attacks")
	await start([IMPACT])
	for it in everyone:
		var attack: DamageConfig = it.fighter.trace.default_damage_config
		it.fighter.free()
		it.foe.position = bearing(0.0)
		it.fighter = it.build.animated_fighter()
		it.fighter.add_attack_window().damage_config = attack
		it.fighter.trace.predict_hits = true
		it.build.under(it.fighter).add(script.new(), "Attacks").animations = it.fighter.player
		it.fighter.set_multiplayer_authority(PLAYER)
	await settle()
	for it in everyone:
		it.fighter.get_node("Attacks").attack()
	await seconds(1.5)
	check_equal(everyone.map(func(it): return it.foe.blows()), [[10.0], [], []])
	check_stories([["impact"], ["impact*"], ["impact"]])


func test_the_table_of_bytes_is_what_is_sent() -> void:
	var page := FileAccess.get_file_as_string("res://docs/multiplayer.md")
	await start([IMPACT], {"predict_hits": true})
	for it in everyone:
		var players := it.build.add(Node3D.new(), "Players")
		it.fighter.name = "1234567890"
		it.fighter.trace.name = "MeleeTrace"
		it.foe.name = "1987654321"
		it.fighter.reparent(players)
		it.foe.reparent(players)
	var attack: DamageConfig = server.fighter.trace.default_damage_config
	attack.damage_tags = ["damage.physical.slashing"]
	await _measure()
	var one := await _measure()
	attack.hit_effects.append(make_effect(STOP.merged({"affected_sides": 3})))
	var three := await _measure()
	for row in [
		"one cue | Each client | %d |" % one.hit,
		"both sides | Each client | %d |" % three.hit,
		"The attacker's client | %d |" % one.ended,
		"and back | %d and %d |" % [one.ping, one.pong],
	]:
		check(row in page, "the page has " + row)


func _measure() -> Dictionary:
	forget()
	await thrust_on(everyone)
	await arrival()
	var to_player := server.pipe.sent.filter(func(packet): return packet.to == PLAYER)
	var sizes := to_player.map(func(packet): return packet.bytes.size())
	var ping: int = player.pipe.sent[0].bytes.size()
	return {"hit": sizes[0], "ended": sizes[1], "ping": ping, "pong": sizes[2]}
