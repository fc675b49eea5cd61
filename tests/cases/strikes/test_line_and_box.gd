extends "res://cases/rules/support/rule_case.gd"
## The shapes of strike_line and strike_box.

const SLAB = Vector3(1, 0.2, 0.2)


func test_a_line_hits_its_first_target_on_the_surface():
	var fighter = boxer()
	build.dummy("Far", ahead(3))
	build.dummy("Near", ahead(2) + Vector3.RIGHT * 0.06)
	await ticks()
	fighter.trace.strike_line(Vector3.ZERO, ahead(4))
	check_hits(fighter, ["Near"])
	check_contact(fighter, ahead(1.92), Vector3(-0.6, 0, 0.8))


func test_a_line_reaches_no_further_than_its_ends():
	var fighter = boxer()
	build.dummy("Before", ahead(0.88))
	build.dummy("Beyond", ahead(2.12))
	await ticks()
	var strike = fighter.trace.strike_line(ahead(1), ahead(2))
	check_equal(strike.hits, [])


func test_a_radius_thickens_a_line():
	var fighter = boxer()
	build.dummy("Foe", ahead(2) + Vector3.RIGHT * 0.25)
	await ticks()
	fighter.trace.strike_line(Vector3.ZERO, ahead(4), null, [], 0.13)
	check_hits(fighter, [], "too thin")
	fighter.trace.strike_line(Vector3.ZERO, ahead(4), null, [], 0.17)
	check_hits(fighter, ["Foe"], "thick enough")


func test_a_line_that_starts_inside_a_target_hits_it():
	var fighter = boxer()
	build.dummy("Foe", ahead(1), Shapes.sphere(0.5))
	await ticks()
	fighter.trace.strike_line(ahead(1), ahead(1.2))
	check_hits(fighter, ["Foe"])


func test_a_line_ends_on_a_wall_with_no_thickness():
	var fighter = boxer()
	build.scenery("Sheet", ahead(1) + Vector3.UP * 0.3, Shapes.sheet(4))
	build.dummy("Behind", ahead(2))
	await ticks()
	fighter.trace.strike_line(Vector3.ZERO, ahead(4))
	check_kinds(fighter, [SCENERY])
	check_contact(fighter, ahead(1), Vector3.BACK)


func test_a_line_is_in_world_space_whatever_the_wielder_does():
	var fighter = build.boxer(Vector3(5, 0, 5))
	fighter.rotation_degrees.y = 90
	build.dummy("Foe", Vector3(5, 0, 3))
	await ticks()
	fighter.trace.strike_line(fighter.position, Vector3(5, 0, 1))
	check_contact(fighter, Vector3(5, 0, 3.1), Vector3.BACK)


func test_a_box_hits_everything_along_it_nearest_first():
	var fighter = boxer()
	build.dummy("Far", ahead(3) + Vector3.LEFT * 0.55)
	build.dummy("Near", ahead(1) + Vector3.RIGHT * 0.55)
	build.dummy("Middle", ahead(2))
	build.dummy("TooWide", ahead(2) + Vector3.RIGHT * 0.62)
	build.dummy("TooHigh", ahead(2) + Vector3.UP * 0.22)
	build.dummy("TooFar", ahead(4.22))
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, ahead(4), SLAB)
	check_hits(fighter, ["Near", "Middle", "Far"])


func test_a_box_gives_a_point_on_the_surface():
	var fighter = boxer()
	build.dummy("Foe", ahead(2) + Vector3.RIGHT * 0.3)
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, ahead(4), SLAB)
	check_contact(fighter, Vector3(0.3, 0, -1.9), Vector3.BACK)


func test_a_box_faces_where_it_goes():
	var fighter = boxer()
	build.dummy("Beside", Vector3(2, 0, 0.5))
	build.dummy("Beyond", Vector3(3.4, 0, 0))
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, Vector3.RIGHT * 3, SLAB)
	check_hits(fighter, ["Beside"])


func test_a_box_can_go_straight_up_or_down():
	var fighter = boxer()
	build.dummy("Above", Vector3.UP * 2)
	build.dummy("Below", Vector3.DOWN * 2)
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, Vector3.UP * 3, SLAB)
	fighter.trace.strike_box(Vector3.ZERO, Vector3.DOWN * 3, SLAB)
	check_hits(fighter, ["Above", "Below"])


func test_a_box_that_scrapes_the_floor_hits_up_to_the_wall_and_not_behind_it():
	var fighter = boxer()
	build.scenery("Floor", Vector3.DOWN * 1.4, Shapes.box(Vector3(10, 1, 10)))
	build.dummy("Front", ahead(1.5))
	wall(2)
	build.dummy("Behind", ahead(3))
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, ahead(4), Vector3(1, 2, 0.2))
	check_hits(fighter, ["Floor", "Front", "Wall"])


func test_a_wall_blocks_a_box_under_stop_on_scenery():
	var fighter = boxer({"stop_on_scenery": true})
	build.scenery("Post", ahead(1) + Vector3.RIGHT * 0.5)
	build.dummy("Foe", ahead(2))
	await ticks()
	fighter.trace.strike_box(Vector3.ZERO, ahead(4), SLAB)
	check_equal(fighter.events.story, ["hit Post", "blocked Post"])
