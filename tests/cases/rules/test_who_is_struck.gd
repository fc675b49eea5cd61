extends "res://cases/rules/support/rule_case.gd"
## Which node is the target of a collider, and which receiver gets the blow.


func test_a_health_component_receives_for_its_character():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Goblin"])
	check_equal(goblin.get_node("Health").damage_taken, [10.0])


func test_two_instances_of_one_scene_are_two_targets():
	var fighter = boxer()
	var goblins = [spawn("goblin", ahead(1.5)), spawn("goblin", ahead(3))]
	await thrust(fighter)
	check_equal(fighter.events.hits.map(func(hit): return hit.target), goblins)


func test_a_prop_with_a_health_component_is_the_target_of_a_body_deep_inside_it():
	var fighter = boxer()
	var vase = spawn("vase", ahead(2))
	await thrust(fighter)
	check_equal(vase.get_node("Health").damage_taken, [10.0])
	if check_hits(fighter, ["Vase"]):
		check_equal(fighter.events.hits[0].collider, vase.get_node("Mesh/Body"), "collider")


func test_a_hurtbox_that_is_its_own_scene_finds_the_receiver_in_the_scene_that_holds_it():
	var fighter = boxer()
	var wisp = spawn("wisp", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Wisp"])
	check_equal(wisp.damage_taken, [10.0])


func test_the_search_for_a_receiver_stops_at_the_colliders_own_scene():
	var fighter = boxer()
	var keep = spawn("keep")
	for degrees in [90, 0, -90]:
		fighter.rotation_degrees.y = degrees
		await thrust(fighter)
	check_hits(fighter, ["Pillar", "Keep", "Vase"])
	check_kinds(fighter, [SCENERY, DAMAGEABLE, DAMAGEABLE])
	check_equal(keep.damage_taken, [10.0], "only its own gate hurts the keep")


func test_a_melee_target_claims_colliders_in_the_scenes_under_it():
	var fighter = boxer()
	var keep = spawn("keep")
	mark(keep)
	fighter.rotation_degrees.y = 90
	await thrust(fighter)
	check_hits(fighter, ["Keep"])
	check_equal(keep.damage_taken, [10.0])


func test_a_level_that_holds_the_wielder_is_never_the_target():
	var keep = spawn("keep")
	var fighter = build.under(keep).boxer()
	await thrust(fighter)
	mark(keep)
	await thrust(fighter)
	check_hits(fighter, ["Gate", "Gate"])
	check_kinds(fighter, [SCENERY, SCENERY])
	check_equal(keep.damage_taken, [])


func test_a_spatial_receiver_beside_a_wall_is_no_health_component():
	var fighter = boxer()
	var room = Node3D.new()
	build.under(room).scenery("Wall", ahead(2))
	build.under(room).dummy("Guard", Vector3.RIGHT * 3)
	build.under(room).add(receiving(Node3D.new()), "Shrine")
	build.add(Builder.pack(room).instantiate(), "Room")
	room.free()
	await thrust(fighter)
	check_kinds(fighter, [SCENERY])


func test_a_prop_with_a_melee_target_has_one_record_for_all_its_bodies():
	var fighter = boxer()
	var engine = build.add(receiving(Node3D.new()), "Catapult")
	mark(engine)
	for distance in [1, 2, 3]:
		build.under(engine).scenery("Beam", ahead(distance))
	await thrust(fighter)
	check_hits(fighter, ["Catapult"])
	check_equal(engine.damage_taken, [10.0])


func test_a_part_with_its_own_melee_target_is_a_target_of_its_own():
	var fighter = boxer()
	var dragon = build.dummy("Dragon", ahead(2))
	var tail = build.under(dragon).body(receiving(AnimatableBody3D.new()), "Tail", Vector3.BACK)
	mark(tail)
	await thrust(fighter)
	check_hits(fighter, ["Tail", "Dragon"])
	check_equal([tail.damage_taken, dragon.damage_taken], [[10.0], [10.0]])


func test_a_rider_and_its_horse_are_two_targets():
	var fighter = boxer()
	var horse = build.dummy("Horse", ahead(2))
	build.under(horse).dummy("Rider", Vector3.BACK)
	await thrust(fighter)
	check_hits(fighter, ["Rider", "Horse"])


func test_the_blow_goes_to_the_first_receiver_from_the_collider_up_then_to_a_child():
	var fighter = boxer()
	var foe = build.add(receiving(CharacterBody3D.new()), "Foe", ahead(2))
	var health = build.under(foe).add(Receiver.new(), "Health")
	var limb = build.under(foe).add(receiving(Node3D.new()), "Limb")
	var hurtbox = receiving(build.under(limb).area("Hurtbox", Vector3.ZERO))
	var receivers = [hurtbox, limb, foe, health]
	while not receivers.is_empty():
		await thrust(fighter)
		var first = receivers.pop_front()
		check_equal(first.damage_taken, [10.0], first.name)
		check(receivers.all(func(node): return node.damage_taken.is_empty()), "no other got it")
		first.set_script(null)
	check_hits(fighter, ["Foe", "Foe", "Foe", "Foe"])


func test_a_spatial_child_that_is_no_collider_can_receive_for_a_character():
	var fighter = boxer()
	var foe = build.body(CharacterBody3D.new(), "Foe", ahead(2))
	var health = build.under(foe).add(receiving(Node3D.new()), "Health")
	await thrust(fighter)
	check_equal(health.damage_taken, [10.0])


func test_a_collider_that_was_not_struck_does_not_receive():
	var fighter = boxer()
	var foe = build.body(CharacterBody3D.new(), "Foe", ahead(2))
	var head = receiving(build.under(foe).area("Head", Vector3.UP))
	var health = build.under(foe).add(Receiver.new(), "Health")
	await thrust(fighter)
	check_equal([head.damage_taken, health.damage_taken], [[], [10.0]])


func test_a_health_component_added_between_swings_is_found():
	var fighter = boxer()
	var prop = build.scenery("Prop", ahead(2))
	await thrust(fighter)
	var health = build.under(prop).add(Receiver.new(), "Health")
	await thrust(fighter)
	check_kinds(fighter, [SCENERY, DAMAGEABLE])
	check_equal(health.damage_taken, [10.0])


func test_a_character_with_no_receiver_is_damageable_and_silent_while_melee_hit_is_connected():
	var fighter = boxer()
	build.body(CharacterBody3D.new(), "Foe", ahead(2))
	await thrust(fighter)
	check_kinds(fighter, [DAMAGEABLE])


func test_the_bones_of_a_ragdoll_share_their_characters_record_and_receiver():
	var fighter = boxer()
	var foe = build.ragdoll("Foe", {"arm": ahead(1), "chest": ahead(2), "leg": ahead(3)})
	await thrust(fighter)
	check_hits(fighter, ["Foe"])
	check_equal(foe.damage_taken, [10.0])
