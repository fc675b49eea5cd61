extends "res://cases/docs/support/example_case.gd"


func test_shield_bearer_blocks_only_physical_blows_from_ahead() -> void:
	var fighter := build.fighter()
	var guard := body_with("shield_bearer", bearing(0.0))
	guard.look_at(fighter.position)
	fighter.trace.default_damage_config = preset("slashing")
	await swing(fighter)
	check(fighter.events.results[0].has_result_tag("result.blocked"), "a slash is blocked")
	check_equal(guard.health, 100.0, "after the block")
	guard.rotate_y(PI)
	await swing(fighter)
	check_equal(guard.health, 90.0, "after a slash from behind")
	guard.rotate_y(PI)
	guard.health = 4.0
	fighter.trace.default_damage_config = preset("fire")
	await swing(fighter)
	check_equal(guard.health, 0.0, "after fire from ahead")
	check(fighter.events.results[2].fatal, "the last blow is fatal")


func test_dodger_is_passed_through_only_during_its_span() -> void:
	var fighter := build.fighter()
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	player.get_animation_library(&"").add_animation(&"dodge", Animation.new())
	build.under(body_with("dodger", bearing(0.0))).add(player, "AnimationPlayer")
	player.play(&"dodge")
	await seconds(0.15)
	await swing(fighter)
	check_hits(fighter, [], "during the dodge")
	await seconds(0.3)
	await swing(fighter)
	check_hits(fighter, ["Dodger"], "after it")


func test_recoil_plays_when_a_wall_ends_the_swing() -> void:
	var fighter: AnimatedFighter = fighter_with("recoil", AnimatedFighter.new())
	fighter.trace.player = fighter.player
	fighter.add_attack_window()
	build.scenery("Wall", bearing(-15.0), Shapes.box(Vector3(0.1, 2, 0.1)))
	build.dummy("Dummy", bearing(10.0))
	fighter.attack()
	await seconds(0.7)
	check_hits(fighter, ["Wall"])
	check_equal(fighter.player.current_animation, "hurt", "the clip")


func test_shout_strikes_those_in_its_cone_at_once() -> void:
	var fighter := fighter_with("shout")
	build.dummy("Further", bearing(-40.0, 2.5))
	build.dummy("Nearer", bearing(20.0))
	build.dummy("Aside", bearing(60.0))
	build.dummy("Far", bearing(0.0, 4.0))
	await ticks(2)
	check_equal(fighter.trace.shout(preset("ice")), 2, "its count")
	check_hits(fighter, ["Nearer", "Further"])


func test_arrow_deals_damage_and_runs_effects_through_a_hurtbox() -> void:
	var dummy := build.dummy_with_hurtbox("Dummy", bearing(0.0, 5.0))
	var arrow: Node3D = build.add(example("arrow").new(), "Arrow")
	arrow.config = example("heavy_blow").make()
	arrow.archer = build.fighter()
	var result: MeleeDamageResult = arrow.land_on(dummy.get_node("Hurtbox"))
	check_equal(result.damage_applied, 25.0, "the result")
	check_equal(dummy.damage_taken, [25.0], "damage")
	check_near(dummy.velocity, bearing(0.0, 8.0), 0.001, "knockback")
