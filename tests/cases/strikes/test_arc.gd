extends "res://cases/rules/support/rule_case.gd"
## The cone of strike_arc.


func test_an_arc_hits_everyone_in_its_cone_nearest_first():
	var fighter = boxer()
	build.dummy("Far", bearing(0, 2.5))
	build.dummy("Near", bearing(40, 1))
	build.dummy("Middle", bearing(-40, 2))
	build.dummy("TooWide", bearing(52, 2))
	build.dummy("TooHigh", Vector3(0, 1.5, -1))
	build.dummy("TooFar", bearing(20, 3.12))
	build.dummy("Behind", bearing(180, 1))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_hits(fighter, ["Near", "Middle", "Far"])


func test_any_part_of_a_target_in_the_cone_is_enough():
	var fighter = boxer()
	build.dummy("Wide", bearing(55, 2), Shapes.sphere(0.5))
	build.dummy("Long", bearing(0, 3.4), Shapes.sphere(0.5))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_hits(fighter, ["Wide", "Long"])


func test_a_target_whose_near_side_alone_is_in_range_is_hit():
	var fighter = boxer()
	build.dummy("Ogre", bearing(30, 3.4), Shapes.sphere(0.5))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_hits(fighter, ["Ogre"])


func test_an_arc_can_be_wider_than_a_half_turn_or_go_all_round():
	var fighter = boxer()
	build.dummy("Flank", bearing(120, 1))
	build.dummy("Behind", bearing(180, 2))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 270)
	check_hits(fighter, ["Flank"], "270 degrees")
	fighter.events.clear()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 360)
	check_hits(fighter, ["Flank", "Behind"], "360 degrees")


func test_the_length_of_forward_does_not_change_the_range():
	var fighter = boxer()
	build.dummy("Near", Vector3.RIGHT * 2)
	build.dummy("Far", Vector3.RIGHT * 4)
	await ticks()
	for length in [0.01, 50]:
		fighter.trace.strike_arc(Vector3.ZERO, Vector3.RIGHT * length, 3, 30)
	check_hits(fighter, ["Near", "Near"])


func test_a_target_on_the_axis_is_struck_where_the_axis_enters_it():
	var fighter = boxer()
	build.dummy("Foe", ahead(2), Shapes.capsule(0.3, 1.8))
	await ticks()
	fighter.trace.strike_arc(Vector3.UP * 0.4, Vector3.FORWARD, 3, 90)
	check_contact(fighter, Vector3(0, 0.4, -1.7), Vector3.BACK)


func test_a_target_off_the_axis_is_struck_at_its_point_nearest_the_axis():
	var fighter = boxer()
	build.dummy("Foe", Vector3(0.8, 0, -2), Shapes.sphere(0.3))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_contact(fighter, Vector3(0.5, 0, -2), Vector3.LEFT)


func test_aiming_high_scores_a_head_shot():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	mark(goblin, {"hurtboxes": goblin.find_children("Hurtbox")})
	await settle()
	for height in [0.45, 0.15]:
		fighter.trace.strike_arc(Vector3.ZERO, Vector3(0, height, -2), 3, 90)
	check_equal(fighter.events.hits.map(func(hit): return str(hit.bone)), ["head", "chest"])


func test_line_of_sight_spares_a_target_behind_a_wall_and_reports_no_scenery():
	var fighter = boxer({"stop_on_scenery": true})
	spawn("pillar", bearing(0, 1))
	build.dummy("Hidden", bearing(0, 2))
	build.dummy("Seen", bearing(30, 2.5))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_equal(fighter.events.story, ["hit Seen", "response Seen"])


func test_without_line_of_sight_an_arc_goes_through_walls():
	var fighter = boxer()
	wall(1)
	build.dummy("Hidden", ahead(2))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90, false)
	check_hits(fighter, ["Hidden"])


func test_characters_and_loose_bodies_do_not_block_the_line_of_sight():
	var fighter = boxer()
	barrel("Barrel", ahead(1), Shapes.sphere(0.3))
	build.dummy("Front", ahead(2), Shapes.sphere(0.3))
	build.dummy("Back", ahead(2.8))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_hits(fighter, ["Barrel", "Front", "Back"])


func test_a_target_that_holds_the_origin_is_hit():
	var fighter = boxer()
	build.dummy("Slime", Vector3.BACK * 0.2, Shapes.sphere(1))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	if check_hits(fighter, ["Slime"]):
		check_near(fighter.events.hits[0].normal.length(), 1.0, 0.001, "the normal's length")


func test_a_limit_keeps_the_nearest_targets():
	var fighter = boxer({"max_targets_per_swing": 2})
	build.dummy("Far", bearing(0, 2.5))
	build.dummy("Middle", bearing(-20, 2))
	build.dummy("Near", bearing(40, 1))
	await ticks()
	fighter.trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 3, 90)
	check_hits(fighter, ["Near", "Middle"])
