extends "res://cases/rules/support/rule_case.gd"
## Which of a target's colliders take a blow: hurtboxes do, senses and equipment do not.

const HurtboxByClass := preload("res://cases/rules/support/hurtbox_by_class.gd")


func test_sight_and_pickup_areas_never_take_a_blow():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2) + Vector3.RIGHT)
	build.under(goblin).area("Pickup", Vector3.LEFT)
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "closed"])


func test_an_area_is_a_hurtbox_by_its_name():
	await _check_is_hurtbox(func(area): area.name = "LeftArmHurtBox2")


func test_an_area_is_a_hurtbox_by_a_group():
	await _check_is_hurtbox(func(area): area.add_to_group("enemy_Hurtboxes"))


func test_an_area_is_a_hurtbox_by_its_class():
	await _check_is_hurtbox(func(area): area.set_script(HurtboxByClass))


func test_an_area_is_a_hurtbox_by_being_a_receiver():
	await _check_is_hurtbox(receiving)


func test_an_area_is_a_hurtbox_by_being_listed():
	await _check_is_hurtbox(func(area): mark(area.get_parent(), {"hurtboxes": [area]}))


func test_a_target_that_lists_nothing_is_struck_on_whichever_collider_comes_first():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	await thrust(fighter)
	check_equal(_colliders(fighter), [goblin])


func test_a_target_that_lists_hurtboxes_is_struck_on_them_alone():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	var head = goblin.get_node("Skeleton/Head/Hurtbox")
	mark(goblin, {"hurtboxes": [head]})
	await thrust(fighter)
	check_hits(fighter, [], "through the capsule and the chest")
	await thrust(fighter, Vector3(0, 0.6, -0.5), Vector3(0, 0.6, -4))
	if check_equal(_colliders(fighter), [head]):
		check_equal(fighter.events.hits[0].bone, "head", "bone")
	check_equal(goblin.get_node("Health").damage_taken, [10.0])


func test_a_list_of_hurtboxes_survives_packing():
	var fighter = boxer()
	var original = Dummy.new()
	Shapes.attach(original, Shapes.sphere(0.5))
	mark(original, {"hurtboxes": [build.under(original).area("Heart", Vector3.ZERO)]})
	var foe = build.add(Builder.pack(original).instantiate(), "Foe", ahead(2))
	original.free()
	await thrust(fighter)
	check_equal(_colliders(fighter), [foe.get_node("Heart")])


func test_a_character_whose_hurtboxes_alone_can_receive_is_struck_on_them_alone():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	goblin.get_node("Health").free()
	var chest = receiving(goblin.get_node("Skeleton/Chest/Hurtbox"))
	await thrust(fighter)
	check_equal(_colliders(fighter), [chest])
	check_equal(chest.damage_taken, [10.0])


func test_a_static_or_rigid_body_with_a_receiving_area_is_struck_on_that_area_alone():
	var fighter = boxer({"stop_on_scenery": true})
	var ball = Shapes.sphere(0.4)
	var props = [build.scenery("Tree", ahead(1.5), ball), barrel("Keg", ahead(3), ball)]
	var areas = props.map(func(it): return receiving(build.under(it).area("Core", Vector3.ZERO)))
	await thrust(fighter)
	check_hits(fighter, ["Tree", "Keg"])
	check_equal(_colliders(fighter), areas)
	check_equal(areas.map(func(area): return area.damage_taken), [[10.0], [10.0]])


func test_several_receiving_hurtboxes_share_one_record():
	var fighter = boxer()
	var foe = build.add(CharacterBody3D.new(), "Foe")
	var near = receiving(build.under(foe).area("Arm", ahead(1)))
	var far = receiving(build.under(foe).area("Chest", ahead(2)))
	await thrust(fighter)
	check_equal([near.damage_taken, far.damage_taken], [[10.0], []])


func test_an_area_that_receives_is_a_target_with_no_body_above_it():
	var fighter = boxer()
	var web = receiving(build.area("Web", ahead(2)))
	await thrust(fighter)
	check_hits(fighter, ["Web"])
	check_equal(web.damage_taken, [10.0])


func test_a_characters_shield_and_sword_neither_take_nor_stop_nor_shield_the_blow():
	var fighter = boxer({"stop_on_scenery": true})
	var goblin = spawn("goblin", ahead(3))
	var sword = configure(RigidBody3D.new(), {"freeze": true})
	build.under(goblin).body(sword, "Sword", Vector3.BACK * 1.5)
	await thrust(fighter)
	check_equal(fighter.events.story, ["opened", "hit Goblin", "response Goblin", "closed"])
	check_equal(_colliders(fighter), [goblin])


func test_a_shield_can_be_sensed():
	var fighter = boxer({"sense_groups": ["shields"]})
	var goblin = spawn("goblin", ahead(2))
	var shield = goblin.get_node("Skeleton/Chest/Shield")
	shield.add_to_group("shields")
	await thrust(fighter)
	check_equal(fighter.events.sensed.map(func(hit): return hit.collider), [shield], "sensed")
	check_equal(_colliders(fighter), [goblin], "struck")


func test_a_shield_that_receives_takes_the_blow_for_its_bearer():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	var shield = receiving(goblin.get_node("Skeleton/Chest/Shield"))
	await thrust(fighter)
	check_hits(fighter, ["Goblin"])
	check_equal([shield.damage_taken, goblin.get_node("Health").damage_taken], [[10.0], []])


func test_a_body_that_is_a_hurtbox_is_no_equipment():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2) + Vector3.RIGHT)
	var arm = build.under(foe).body(AnimatableBody3D.new(), "ArmHurtbox", Vector3.LEFT)
	await thrust(fighter)
	check_equal(_colliders(fighter), [arm])
	check_equal(foe.damage_taken, [10.0])


func test_a_dropped_shield_is_scenery():
	var fighter = boxer()
	var goblin = spawn("goblin", ahead(2))
	await thrust(fighter)
	goblin.get_node("Skeleton/Chest/Shield").reparent(self)
	await thrust(fighter)
	check_hits(fighter, ["Goblin", "Shield"])


## The thrust crosses only a plain area of the foe's, which `declare` then makes a hurtbox.
func _check_is_hurtbox(declare):
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2) + Vector3.RIGHT)
	var area = build.under(foe).area("Arm", Vector3.LEFT)
	await thrust(fighter)
	check_hits(fighter, [], "as a plain area")
	declare.call(area)
	await thrust(fighter)
	check_hits(fighter, ["Foe"])
	check_equal(_colliders(fighter), [area])


func _colliders(fighter):
	return fighter.events.hits.map(func(hit): return hit.collider)
