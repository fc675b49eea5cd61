extends "res://cases/docs/support/example_case.gd"


class Wounded:
	extends CharacterBody3D

	var wounds = []

	func wound(amount, _point):
		wounds.append(amount)


class Hitbox:
	extends Area3D

	var damage = 3.0


func test_old_hurtbox_takes_a_swing_and_an_old_hitbox():
	var fighter = build.fighter()
	var foe = build.body(CharacterBody3D.new(), "Foe", bearing(0), Shapes.sphere(0.3))
	var head = build.under(foe).body(example("old_hurtbox").new(), "Head", Vector3.ZERO)
	var amounts = []
	head.multiplier = 2.0
	head.hurt.connect(func(amount): amounts.append(amount))
	head.area_entered.connect(head._on_area_entered)
	await swing(fighter)
	build.body(Hitbox.new(), "Hitbox", bearing(0))
	await ticks(4)
	check_equal(amounts, [20.0, 6.0], "damage")


func test_own_damage_wounds_the_foe_and_not_the_post():
	var fighter = fighter_with("own_damage")
	var foe = build.body(Wounded.new(), "Foe", bearing(0))
	var dummy = build.dummy("Dummy", bearing(30))
	build.scenery("Post", bearing(-30))
	await swing(fighter)
	check_equal(foe.wounds, [15.0], "wounds")
	check_equal(dummy.damage_taken, [], "damage from the trace")


func test_a_hurtbox_is_switched_off_by_its_shape_or_layer_and_not_by_monitoring():
	var fighter = build.fighter()
	var unwatched = build.dummy_with_hurtbox("Unwatched", bearing(-30)).get_node("Hurtbox")
	unwatched.monitoring = false
	unwatched.monitorable = false
	build.dummy_with_hurtbox("Disabled", bearing(0)).get_node("Hurtbox/Shape").disabled = true
	build.dummy_with_hurtbox("Layerless", bearing(30)).get_node("Hurtbox").collision_layer = 0
	await swing(fighter)
	check_hits(fighter, ["Unwatched"])
