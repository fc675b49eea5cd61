extends "res://cases/rules/support/rule_case.gd"
## What a sweep reaches at all: layers, ignored nodes, triggers and sensors.


func test_every_layer_is_reached_by_default():
	var fighter = boxer()
	build.dummy("Foe", ahead(2)).collision_layer = 1 << 31
	await thrust(fighter)
	check_hits(fighter, ["Foe"])


func test_a_mask_picks_the_layers():
	var fighter = boxer({"trace_filter": filter({"collision_mask": 0b110})})
	for layer in [1, 2, 3]:
		build.dummy("Layer%d" % layer, ahead(layer)).collision_layer = 1 << (layer - 1)
	await thrust(fighter)
	check_hits(fighter, ["Layer2", "Layer3"])


func test_a_socket_with_its_own_filter_leaves_the_others_on_the_traces():
	var fighter = boxer({"trace_filter": filter({"collision_mask": 1})})
	var pick = build.under(fighter.weapon).add(MeleeSocket.new(), "Pick", Vector3.UP)
	pick.shape = MeleeSocket.SHAPE_SPHERE
	pick.trace_filter_override = filter({"collision_mask": 2})
	crate("LowRock", ahead(1)).collision_layer = 2
	build.dummy("HighFoe", ahead(1) + Vector3.UP)
	crate("HighRock", ahead(2) + Vector3.UP).collision_layer = 2
	build.dummy("LowFoe", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["HighRock", "LowFoe"])


func test_an_ignored_node_is_passed_through_with_all_under_it_until_it_is_removed():
	var fighter = boxer()
	var pack = build.add(Node3D.new(), "Pack")
	build.under(pack).dummy_with_hurtbox("Wolf", ahead(1))
	build.dummy("Foe", ahead(2))
	fighter.trace.add_trace_ignored_actor(pack)
	await thrust(fighter)
	check_hits(fighter, ["Foe"], "ignored")
	fighter.trace.remove_trace_ignored_actor(pack)
	await thrust(fighter)
	check_hits(fighter, ["Foe", "Wolf", "Foe"], "removed")


func test_an_ignored_node_is_ignored_by_that_trace_alone_and_may_be_freed():
	var summoner = boxer()
	var rival = build.boxer(ahead(5))
	rival.rotation_degrees.y = 180
	var wolf = build.dummy("Wolf", ahead(2))
	summoner.trace.add_trace_ignored_actor(wolf)
	await thrust(rival)
	check_hits(rival, ["Wolf"])
	wolf.free()
	build.dummy("Foe", ahead(2))
	await thrust(summoner)
	check_hits(summoner, ["Foe"])


func test_melee_ignore_takes_out_one_collider_and_not_its_owner():
	var fighter = boxer({"sense_groups": ["melee_ignore"]})
	var foe = build.dummy("Foe", ahead(2), Shapes.sphere(0.5))
	foe.add_to_group("melee_ignore")
	var hurtbox = build.under(foe).area("Hurtbox", Vector3.ZERO)
	await thrust(fighter)
	check_equal(fighter.events.sensed, [], "sensed")
	if check_hits(fighter, ["Foe"]):
		check_equal(fighter.events.hits[0].collider, hurtbox, "collider")


func test_a_swing_inside_a_trigger_reaches_the_enemy_standing_in_it():
	var fighter = boxer({"stop_on_scenery": true, "scenery_counts_toward_swing_limit": true})
	fighter.trace.max_targets_per_swing = 1
	build.area("Room", Vector3.ZERO, Shapes.box(Vector3.ONE * 12))
	build.area("Tripwire", ahead(1))
	build.dummy("Foe", ahead(2))
	for shields in [true, false]:
		fighter.events.clear()
		fighter.trace.trace_filter = filter({"scenery_shields": shields})
		await thrust(fighter)
		check_equal(fighter.events.story, ["opened", "hit Foe", "response Foe", "closed"])


func test_a_sensor_spends_nothing_and_the_body_behind_is_hit_in_the_same_tick():
	var fighter = boxer({"sense_groups": ["parry"], "max_targets_per_swing": 1})
	var foe = build.dummy("Foe", ahead(2))
	var guard = build.under(foe).area("Guard", Vector3.BACK)
	guard.add_to_group("parry")
	var opened = await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "sensed Foe", "hit Foe", "response Foe", "closed"])
	check_equal(opened.hits.size(), 1, "the swing's hits")
	if check_equal(fighter.events.sensed.size(), 1, "sensed"):
		check_equal(fighter.events.sensed[0].collider, guard, "collider")
		check_near(fighter.events.sensed[0].position, ahead(0.9), POINT_TOLERANCE, "position")


func test_a_solid_sensor_neither_stops_nor_shields_nor_takes_the_blow():
	var fighter = boxer({"sense_groups": ["chime"], "stop_on_scenery": true})
	wall(1).add_to_group("chime")
	var gong = crate("Gong", ahead(1.5))
	gong.add_to_group("chime")
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	var story = ["opened", "sensed Wall", "sensed Gong", "hit Foe", "response Foe", "closed"]
	check_equal(fighter.events.story, story)
	check_equal(gong.damage_taken, [])


func test_each_sensor_reports_once_in_each_window():
	var fighter = boxer({"sense_groups": ["parry"], "hit_reset_interval": 0.05})
	var foe = build.dummy("Foe", ahead(2))
	for guard_name in ["Left", "Right"]:
		build.under(foe).area(guard_name, Vector3.BACK).add_to_group("parry")
	await hold(fighter, 0.3)
	check_equal(fighter.events.sensed.size(), 2, "in the first window")
	fighter.trace.stop_tracing()
	await hold(fighter, 0.3)
	check_equal(fighter.events.sensed.size(), 4, "in both")


func test_a_sensor_is_still_sensed_after_its_owner_was_hit():
	var fighter = boxer({"sense_groups": ["alarm"]})
	var foe = build.dummy("Foe", ahead(2))
	build.under(foe).area("Tail", ahead(1)).add_to_group("alarm")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Foe", "response Foe", "sensed Foe", "closed"])


func test_a_sense_handler_can_parry_the_swing_before_it_lands():
	var fighter = boxer({"sense_groups": ["parry"]})
	build.area("Guard", ahead(1)).add_to_group("parry")
	build.dummy("Foe", ahead(2))
	fighter.trace.melee_sensed.connect(func(hit): fighter.trace.stop_tracing(hit.swing))
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "sensed Guard", "closed"])


func test_with_no_sense_groups_every_contact_is_a_body():
	var fighter = boxer()
	crate("Gong", ahead(1)).add_to_group("chime")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Gong", "response Gong", "closed"])


func test_the_wielders_own_sensor_is_not_sensed():
	var fighter = boxer({"sense_groups": ["parry"]})
	build.under(fighter).area("Guard", ahead(1)).add_to_group("parry")
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "closed"])
