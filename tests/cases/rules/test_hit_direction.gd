extends "res://cases/rules/support/rule_case.gd"
## Where a blow came from.


func test_the_direction_is_the_bearing_from_attacker_to_target():
	var fighter = build.fighter()
	var foe = defender("Foe", bearing(30))
	await swing(fighter)
	if check_hits(fighter, ["Foe"]):
		check_near(fighter.events.hits[0].direction, bearing(30), 0.001, "on the hit")
		check_near(foe.infos[0].direction, bearing(30), 0.001, "on the info")


func test_an_authored_direction_is_in_the_attackers_space():
	var authored = {"use_authored_hit_direction": true}
	authored.authored_hit_direction_local = Vector3(0, 3, -3)
	var fighter = boxer({"default_damage_config": config(authored)})
	fighter.rotation_degrees.y = 90
	var foe = defender("Foe", bearing(90, 2))
	await thrust(fighter)
	if check_hits(fighter, ["Foe"]):
		var expected = Vector3(-1, 1, 0).normalized()
		check_near(fighter.events.hits[0].direction, expected, 0.001, "on the hit")
		check_near(foe.infos[0].direction, expected, 0.001, "on the info")


func test_an_authored_direction_is_unused_until_it_is_switched_on():
	var attack = config({"authored_hit_direction_local": Vector3.UP})
	var fighter = boxer({"default_damage_config": attack})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	if check_hits(fighter, ["Foe"]):
		check_near(foe.infos[0].direction, Vector3.FORWARD, 0.001)


func test_a_target_at_the_attackers_own_origin_still_gets_a_direction():
	var fighter = boxer()
	var foe = build.add(Defender.new(), "Foe")
	Shapes.attach(foe, Shapes.sphere(0.1), ahead(2))
	await thrust(fighter)
	if check_hits(fighter, ["Foe"]):
		check_near(foe.infos[0].direction.length(), 1.0, 0.001, "length")


func test_the_arc_is_a_half_angle_about_the_targets_forward():
	for degrees in [0, 40, -40]:
		check(_from(degrees).is_hit_direction_within_arc(Vector3.FORWARD, 45), "%d is in" % degrees)
	for degrees in [50, -50, 180]:
		var within = _from(degrees).is_hit_direction_within_arc(Vector3.FORWARD, 45)
		check(not within, "%d is out" % degrees)
	check(_from(170).is_hit_direction_within_arc(Vector3.FORWARD, 180), "180 takes in everything")


func test_the_quadrant_is_the_side_that_the_blow_came_from():
	var bearings = {
		MeleeDamageInfo.QUADRANT_FRONT: [-40, 0, 40],
		MeleeDamageInfo.QUADRANT_LEFT: [50, 90, 130],
		MeleeDamageInfo.QUADRANT_BACK: [140, 180, -140],
		MeleeDamageInfo.QUADRANT_RIGHT: [-130, -90, -50],
	}
	for quadrant in bearings:
		for degrees in bearings[quadrant]:
			var actual = _from(degrees).get_hit_direction_quadrant(Vector3.FORWARD)
			check_equal(actual, quadrant, "from %d degrees" % degrees)


func test_the_helpers_take_any_forward_of_any_length():
	var gltf_forward = Vector3.MODEL_FRONT * 0.01
	check(_from(150).is_hit_direction_within_arc(gltf_forward, 45), "it came from in front")
	check_equal(_from(0).get_hit_direction_quadrant(gltf_forward), MeleeDamageInfo.QUADRANT_BACK)
	check_equal(_from(90).get_hit_direction_quadrant(gltf_forward), MeleeDamageInfo.QUADRANT_RIGHT)


func test_a_real_blow_on_a_foe_that_looks_away_is_a_backstab():
	var fighter = boxer()
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	if check_hits(fighter, ["Foe"]):
		var quadrant = foe.infos[0].get_hit_direction_quadrant(-foe.global_basis.z)
		check_equal(quadrant, MeleeDamageInfo.QUADRANT_BACK)


## A blow from an attacker at this bearing from the target.
func _from(degrees):
	return configure(MeleeDamageInfo.new(), {"direction": -bearing(degrees)})
