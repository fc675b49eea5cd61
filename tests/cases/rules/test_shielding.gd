extends "res://cases/rules/support/rule_case.gd"
## Static scenery shields what stands behind it.

const Level := preload("res://cases/rules/support/level.gd")


func test_a_stab_through_a_wall_hits_only_what_is_in_front():
	var fighter = boxer()
	build.dummy("Front", ahead(1))
	wall(2)
	build.dummy("Behind", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Front", "Wall"])


func test_a_blade_whose_tip_is_through_a_wall_hits_nothing_there_on_later_ticks():
	var fighter = build.fighter()
	wall(0.9)
	build.dummy("Behind", bearing(10, 1.3))
	build.dummy("Front", bearing(25, 0.65))
	await swing(fighter, -70, 70, 14)
	check_hits(fighter, ["Wall", "Front"])


func test_a_weapon_that_is_wholly_through_a_wall_hits_nothing_there():
	var fighter = boxer()
	wall(0.5)
	build.dummy("Behind", ahead(2))
	await thrust(fighter, ahead(1), ahead(3))
	check_hits(fighter, [])


func test_a_target_is_hit_once_the_door_before_it_opens():
	var fighter = boxer()
	var door = build.body(AnimatableBody3D.new(), "Door", ahead(0.5), Shapes.sphere(0.2))
	build.dummy("Foe", HELD)
	await hold(fighter)
	check_hits(fighter, [], "shut")
	door.position.y = 1.0
	await ticks(4)
	check_hits(fighter, ["Foe"], "open")


func test_the_floor_of_a_level_mesh_shields_nothing_and_its_wall_does():
	var fighter = boxer()
	build.scenery("Level", Vector3.ZERO, Level.floor_and_wall(ahead(2)))
	build.dummy("Front", ahead(1))
	build.dummy("Behind", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Front", "Level"])


func test_a_one_sided_wall_shields_from_its_back():
	var fighter = boxer()
	build.scenery("Sheet", ahead(1), Shapes.sheet(4)).rotation_degrees.y = 180
	build.dummy("Front", ahead(0.7))
	var behind = build.dummy("Behind", ahead(2))
	await thrust(fighter)
	check("Front" in fighter.events.struck, "the one in front is hit")
	check_equal(behind.damage_taken, [])


func test_a_grid_map_shields():
	var fighter = boxer()
	build.grid_map("Grid", [Vector3i(0, 0, -2)])
	build.dummy("Behind", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Grid"])


func test_csg_shields():
	var fighter = boxer()
	build.add(configure(CSGBox3D.new(), {"use_collision": true}), "Block", ahead(2))
	build.dummy("Behind", ahead(3))
	await settle()
	await thrust(fighter)
	check_hits(fighter, ["Block"])


func test_loose_bodies_characters_corpses_and_breakables_never_shield():
	var fighter = boxer()
	barrel("Barrel", ahead(1))
	corpse("Corpse", ahead(1.5))
	build.dummy("Guard", ahead(2))
	crate("Crate", ahead(2.5))
	build.dummy("Foe", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Barrel", "Corpse", "Guard", "Crate", "Foe"])


func test_a_pillar_that_the_blade_has_passed_shields_no_one_beside_it():
	var fighter = build.fighter()
	spawn("pillar", bearing(-30))
	build.dummy("Foe", bearing(30))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["Pillar", "Foe"])


func test_the_line_starts_at_the_centre_of_the_body_and_not_at_its_feet():
	var fighter = boxer()
	fighter.get_node("Shape").position.y = 0.9
	build.scenery("Ground", Vector3.DOWN * 0.5, Shapes.box(Vector3(10, 1, 10)))
	build.scenery("Fence", Vector3(0, 0.35, -0.6), Shapes.box(Vector3(4, 0.7, 0.1)))
	build.dummy("Foe", Vector3(0, 1, -2))
	await thrust(fighter, Vector3(0, 1, -0.5), Vector3(0, 1, -3))
	check_hits(fighter, ["Foe"])


func test_the_part_of_a_target_that_sticks_out_of_cover_is_hit():
	var fighter = boxer()
	build.scenery("Cover", Vector3(1.2, 0, -1), Shapes.box(Vector3(2, 3, 0.1)))
	build.dummy("Ogre", Vector3(0.8, 0, -2.5), Shapes.sphere(1))
	await thrust(fighter)
	check_hits(fighter, ["Ogre"])


func test_with_shielding_off_a_swing_reports_everything_along_it():
	var fighter = boxer({"trace_filter": filter({"scenery_shields": false})})
	wall(1)
	build.dummy("Behind", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Wall", "Behind"])


func test_one_socket_can_have_shielding_off():
	var fighter = boxer()
	var ghost = build.under(fighter.weapon).add(MeleeSocket.new(), "Ghost", Vector3.UP)
	ghost.shape = MeleeSocket.SHAPE_SPHERE
	ghost.trace_filter_override = filter({"scenery_shields": false})
	wall(1)
	build.dummy("Low", ahead(2))
	build.dummy("High", ahead(2) + Vector3.UP)
	await thrust(fighter)
	check_hits(fighter, ["Wall", "High"])


func test_a_wall_that_is_masked_out_or_ignored_does_not_shield():
	var fighter = boxer({"trace_filter": filter({"collision_mask": 1})})
	wall(1).collision_layer = 2
	wall(1.5).add_to_group("melee_ignore")
	fighter.trace.add_trace_ignored_actor(wall(2))
	build.dummy("Foe", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Foe"])


func test_a_sensor_behind_a_wall_is_not_sensed():
	var fighter = boxer({"sense_groups": ["parry"]})
	wall(1)
	build.area("Guard", ahead(2)).add_to_group("parry")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Wall", "closed"])
