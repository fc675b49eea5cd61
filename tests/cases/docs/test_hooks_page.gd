extends "res://cases/docs/support/example_case.gd"

const OTHER_PEER := 2


func test_owner_detects_only_on_the_peer_in_control() -> void:
	var fighter := fighter_with("owner_detects")
	build.dummy("Dummy", bearing(0.0))
	await swing(fighter)
	check_hits(fighter, ["Dummy"], "in control")
	fighter.events.clear()
	fighter.set_multiplayer_authority(OTHER_PEER)
	await swing(fighter)
	check_hits(fighter, [], "not in control")


func test_through_foliage_hits_all_else() -> void:
	var fighter := fighter_with("through_foliage")
	build.scenery("Bush", bearing(-30.0)).add_to_group(&"foliage")
	build.dummy("Dummy", bearing(0.0))
	build.scenery("Rock", bearing(30.0))
	await swing(fighter)
	check_hits(fighter, ["Dummy", "Rock"])


func test_merciful_strikes_the_surrendered_without_damage() -> void:
	var fighter := fighter_with("merciful")
	var prisoner := build.dummy("Prisoner", bearing(-30.0))
	prisoner.add_to_group(&"surrendered")
	var foe := build.dummy("Foe", bearing(30.0))
	await swing(fighter)
	check_hits(fighter, ["Prisoner", "Foe"])
	check_equal([prisoner.damage_taken, foe.damage_taken], [[], [10.0]], "damage")


func test_cleave_halves_for_each_target_and_doubles_for_a_head() -> void:
	var fighter := fighter_with("cleave")
	var dummies := [
		build.dummy("First", bearing(-30.0)),
		build.dummy("Second", bearing(0.0)),
		build.dummy_with_bone("Third", bearing(30.0)),
	]
	await swing(fighter)
	var damage := dummies.map(func(dummy): return dummy.damage_taken)
	check_equal(damage, [[10.0], [5.0], [5.0]], "damage")


func test_stopped_by_shields_lands_nothing_after_a_block() -> void:
	var fighter := fighter_with("stopped_by_shields")
	fighter.trace.default_damage_config = preset("slashing")
	build.dummy("Before", bearing(-30.0))
	body_with("shield_bearer", bearing(0.0)).look_at(fighter.position)
	build.dummy("After", bearing(30.0))
	await swing(fighter, -60.0, 60.0, 1)
	check_hits(fighter, ["Before", "ShieldBearer"])
