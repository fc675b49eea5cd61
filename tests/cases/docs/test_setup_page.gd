extends "res://cases/docs/support/example_case.gd"


func test_enemy_loses_ten_health_to_each_attack_and_dies() -> void:
	var fighter := build.animated_fighter()
	fighter.add_attack_window().damage_config = preset("slashing")
	var enemy := body_with("enemy", bearing(0.0))
	for health: float in [20.0, 10.0]:
		fighter.attack()
		await seconds(1.1)
		check_equal(enemy.health, health, "health")
	fighter.attack()
	await seconds(1.1)
	check(not is_instance_valid(enemy), "the third hit frees it")


func test_swordsman_strikes_the_enemy_and_does_not_report_the_post() -> void:
	var swordsman: CharacterBody3D = example("swordsman").new()
	swordsman.add_child(_bare_model())
	build.add(swordsman, "Swordsman")
	var dummy := build.dummy("Dummy", bearing(0.0))
	build.scenery("Post", bearing(-20.0))
	var struck := []
	swordsman.struck.connect(func(target, _point): struck.append(target))
	swordsman.attack()
	await seconds(1.1)
	check_equal(struck, [dummy], "struck")
	check_equal(dummy.damage_taken, [10.0], "damage")


func _bare_model() -> Node3D:
	var donor := AnimatedFighter.new()
	donor.assemble()
	var model := donor.model
	donor.hand.free()
	donor.remove_child(model)
	donor.free()
	return model
