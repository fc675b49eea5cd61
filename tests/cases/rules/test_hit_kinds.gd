extends "res://cases/rules/support/rule_case.gd"
## Damageable, Inert and Scenery, and what each costs a swing.


func test_all_three_kinds_are_signalled_and_only_one_is_damaged():
	var fighter = boxer()
	var dead = corpse("Corpse", ahead(1))
	var foe = build.dummy("Foe", ahead(2))
	var stone = wall(3)
	await thrust(fighter)
	var story = ["opened", "hit Corpse", "hit Foe", "response Foe", "hit Wall", "closed"]
	check_equal(fighter.events.story, story)
	check_equal(dead.damage_taken, [], "the corpse")
	check_equal(foe.damage_taken, [10.0], "the foe")
	if check_kinds(fighter, [INERT, DAMAGEABLE, SCENERY]):
		check_equal(fighter.events.hits[2].target, null, "the wall's target")
		check_equal(fighter.events.hits[2].collider, stone, "the wall's collider")


func test_a_corpse_is_hit_once_however_long_the_blade_stays():
	var fighter = boxer()
	corpse("Corpse", HELD)
	await hold(fighter, 0.3)
	check_kinds(fighter, [INERT])


func test_an_inert_target_is_reachable_the_moment_it_takes_hits_again():
	var fighter = boxer()
	var foe = corpse("Foe", HELD)
	await hold(fighter)
	foe.get_node("Target").can_be_damaged = true
	await ticks()
	check_kinds(fighter, [INERT, DAMAGEABLE])
	await ticks(5)
	check_equal(foe.damage_taken, [10.0])


func test_a_target_that_dies_is_inert_to_the_next_swing():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2))
	var target = mark(foe)
	foe.on_damage = func(): target.can_be_damaged = false
	await thrust(fighter)
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE, INERT])


func test_a_wall_costs_one_clang_even_to_a_drill():
	var fighter = boxer({"hit_reset_interval": 0.05})
	wall(1.08)
	await hold(fighter, 0.4)
	check_kinds(fighter, [SCENERY])


func test_a_wall_clangs_again_in_the_next_swing():
	var fighter = boxer()
	wall(2)
	await thrust(fighter)
	await thrust(fighter)
	check_hits(fighter, ["Wall", "Wall"])


func test_a_character_that_shrugs_off_a_blow_is_still_damageable():
	var fighter = boxer()
	var foe = defender("Foe", HELD, {"share_taken": 0, "result_tags": ["result.invulnerable"]})
	await hold(fighter, 0.2)
	check_kinds(fighter, [DAMAGEABLE])
	check_equal(foe.blows(), [10.0])


func test_a_prop_that_cannot_be_damaged_is_scenery():
	var fighter = boxer()
	var prop = crate("Crate", ahead(2))
	mark(prop, {"can_be_damaged": false})
	await thrust(fighter)
	check_kinds(fighter, [SCENERY])
	check_equal(prop.damage_taken, [])


func test_without_respect_can_be_damaged_a_corpse_takes_the_blow():
	var fighter = boxer({"respect_can_be_damaged": false})
	var dead = corpse("Corpse", ahead(2))
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE])
	check_equal(dead.damage_taken, [10.0])


func test_a_breakable_crate_takes_hits():
	var fighter = boxer()
	var prop = crate("Crate", ahead(2))
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE])
	check_equal(prop.damage_taken, [10.0])


func test_require_damageable_target_sends_nothing_to_take_damage():
	var fighter = boxer({"require_damageable_target": true})
	var knight = defender("Knight", ahead(1))
	var peasant = build.dummy("Peasant", ahead(2))
	var prop = crate("Crate", ahead(3))
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE, INERT, SCENERY])
	check_equal(knight.blows(), [10.0], "the knight")
	check_equal(peasant.damage_taken + prop.damage_taken, [], "the others")


func test_a_listener_satisfies_require_damageable_target():
	var fighter = boxer({"require_damageable_target": true})
	mark(build.scenery("Gong", ahead(1))).damage_received.connect(func(_info, _result): pass)
	mark(build.dummy("Unheard", ahead(2)))
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE, INERT])
