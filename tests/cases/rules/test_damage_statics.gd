extends "res://cases/rules/support/rule_case.gd"
## MeleeDamage resolves an arrow or an explosion as it would a sword.


func test_from_config_copies_the_config():
	var archer = build.dummy("Archer", Vector3.ZERO)
	var arrow = config(
		{"damage": 25, "damage_tags": ["damage.arrow"], "additional_vital_damage": {"stance": 5.0}}
	)
	var info = MeleeDamageInfo.from_config(arrow, archer)
	check_equal(info.damage, 25, "damage")
	check_equal(info.instigator, archer, "instigator")
	check_equal(info.damage_config, arrow, "damage_config")
	check_equal(info.additional_vital_damage["stance"], 5, "stance damage")
	check_tags(info.damage_tags, ["damage.arrow"])
	info.additional_vital_damage.clear()
	check_equal(arrow.additional_vital_damage.size(), 1, "the config's rows")


func test_deal_damage_asks_the_interface_and_returns_its_answer():
	var foe = defender("Foe", ahead(2), {"share_taken": 0.5, "result_tags": ["result.blocked"]})
	var info = _arrow()
	var result = MeleeDamage.deal_damage(foe, info)
	check_equal(foe.infos, [info])
	check_equal(foe.damage_taken, [], "take_damage")
	check_equal(result.damage_applied, 5, "damage_applied")
	check_tags(result.result_tags, ["result.blocked"])


func test_deal_damage_falls_back_to_take_damage():
	var foe = build.dummy("Foe", ahead(2))
	check_equal(MeleeDamage.deal_damage(foe, _arrow()).damage_applied, 10, "damage_applied")
	check_equal(foe.damage_taken, [10.0])


func test_deal_damage_reaches_a_listener():
	var gong = build.scenery("Gong", ahead(2))
	mark(gong).damage_received.connect(func(_info, result): result.fatal = true)
	check(MeleeDamage.deal_damage(gong, _arrow()).fatal, "the listener answered")


func test_deal_point_damage_skips_the_interface():
	var foe = defender("Foe", ahead(2))
	check_equal(MeleeDamage.deal_point_damage(foe, _arrow()).damage_applied, 10, "damage_applied")
	check_equal([foe.blows(), foe.damage_taken], [[], [10.0]])


func test_the_collider_that_a_ray_found_leads_to_its_targets_receiver():
	var goblin = spawn("goblin", ahead(2))
	MeleeDamage.deal_damage(goblin.get_node("Skeleton/Head/Hurtbox"), _arrow())
	MeleeDamage.deal_point_damage(goblin, _arrow())
	check_equal(goblin.get_node("Health").damage_taken, [10.0, 10.0])


func test_an_arrow_in_a_wall_gives_an_empty_result():
	var result = MeleeDamage.deal_damage(wall(2), _arrow())
	check_equal(result.damage_applied, 0, "damage_applied")
	check(not result.fatal, "it is not fatal")


func test_classify_target_sorts_as_the_sweep_does():
	var hurtbox = spawn("wisp").get_node("Hurtbox")
	var nodes = [hurtbox, crate("Crate", ahead(1)), corpse("Corpse", ahead(2)), wall(3)]
	var kinds = nodes.map(func(node): return MeleeDamage.classify_target(node))
	check_equal(kinds, [DAMAGEABLE, DAMAGEABLE, INERT, SCENERY])


func test_classify_target_takes_both_switches():
	check_equal(MeleeDamage.classify_target(corpse("Corpse", ahead(1)), false), DAMAGEABLE)
	var nodes = [defender("A", ahead(2)), build.dummy("B", ahead(3)), crate("C", ahead(4))]
	var kinds = nodes.map(func(node): return MeleeDamage.classify_target(node, true, true))
	check_equal(kinds, [DAMAGEABLE, INERT, SCENERY])


func _arrow():
	return MeleeDamageInfo.from_config(config())
