extends "res://cases/rules/support/rule_case.gd"
## How many targets one swing cuts through.


func test_with_no_limit_a_swing_cuts_through_everyone():
	var fighter = boxer()
	_line_up()
	await thrust(fighter)
	check_hits(fighter, ["Near", "Middle", "Far"])


func test_a_one_target_stab_strikes_the_nearest_in_each_swing():
	var fighter = boxer({"max_targets_per_swing": 1})
	_line_up()
	await thrust(fighter)
	await thrust(fighter)
	check_hits(fighter, ["Near", "Near"])


func test_the_limit_holds_over_later_ticks():
	var fighter = build.fighter()
	fighter.trace.max_targets_per_swing = 2
	for degrees in [40, 0, -40]:
		build.dummy("At%d" % degrees, bearing(degrees))
	await swing(fighter, -60, 60, 12)
	check_hits(fighter, ["At-40", "At0"])


func test_the_limit_holds_across_the_sockets_of_a_swing():
	var fighter = build.fighter()
	fighter.trace.max_targets_per_swing = 1
	build.under(fighter.weapon).add(Fighter.new_blade(), "Upper", Fighter.HILT + Vector3.UP)
	build.dummy("Low", bearing(20))
	build.dummy("High", bearing(-20) + Vector3.UP)
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["High"])


func test_a_config_can_tighten_lift_or_keep_the_limit():
	var fighter = boxer({"max_targets_per_swing": 2})
	_line_up()
	var counts = []
	for limit in [1, 0, -1]:
		fighter.trace.default_damage_config = config({"max_targets_per_swing_override": limit})
		counts.append((await thrust(fighter)).hits.size())
	check_equal(counts, [1, 3, 2])


func test_corpses_and_scenery_do_not_count():
	var fighter = boxer({"max_targets_per_swing": 1})
	corpse("Corpse", ahead(0.8))
	barrel("Barrel", ahead(1.4))
	build.dummy("Foe", ahead(2))
	build.dummy("Behind", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Corpse", "Barrel", "Foe"])


func test_scenery_can_count_so_that_a_stab_stops_at_the_first_thing():
	var fighter = boxer({"max_targets_per_swing": 1, "scenery_counts_toward_swing_limit": true})
	barrel("Barrel", ahead(1))
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Barrel"])


func test_a_parry_uses_up_the_limit():
	var fighter = boxer({"max_targets_per_swing": 1})
	defender("Guard", ahead(1), {"share_taken": 0, "result_tags": ["result.parried"]})
	build.dummy("Behind", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Guard"])


func test_a_hit_that_is_not_recorded_does_not_count():
	var fighter = boxer({"max_targets_per_swing": 1, "skip_record_tags": ["result.dodged"]})
	defender("Dodger", ahead(1), {"share_taken": 0, "result_tags": ["result.dodged"]})
	build.dummy("Foe", ahead(2))
	build.dummy("Behind", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Dodger", "Foe"])


func test_a_one_target_drill_keeps_hitting_its_one_target():
	var fighter = boxer({"max_targets_per_swing": 1, "hit_reset_interval": 0.1})
	var first = build.dummy("First", HELD)
	await hold(fighter)
	var late = build.dummy("Late", HELD)
	await seconds(0.4)
	check(first.damage_taken.size() >= 4, "the first is hit again and again")
	check_equal(late.damage_taken, [], "the second")


## Added farthest first, so that the order of the tree is not the order of contact.
func _line_up():
	build.dummy("Far", ahead(3))
	build.dummy("Middle", ahead(2))
	build.dummy("Near", ahead(1))
