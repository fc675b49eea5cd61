extends "res://kit/test_case.gd"
## A target dies, or is let go, while a swing is open.


func test_a_target_that_leaves_every_layer_as_it_dies_is_not_hit_again_in_that_tick() -> void:
	var first := build.fighter()
	var second := build.fighter(Vector3(0, 0, -2), "Second")
	second.rotation.y = PI
	var victim := build.dummy("Victim", bearing(0))
	victim.on_damage = func() -> void: victim.collision_layer = 0
	swing(second)
	await swing(first)
	await settle()
	check_equal(victim.damage_taken.size(), 1, "wounds")


func test_a_grabbed_target_that_is_let_go_in_mid_swing_is_hit() -> void:
	var fighter := build.fighter()
	var victim: Dummy = build.under(fighter).dummy("Victim", bearing(30))
	fighter.aim(-30)
	await settle()
	fighter.trace.start_tracing()
	await ticks(3)
	victim.reparent(self)
	await ticks(3)
	await turn(fighter, -30, 60, 4)
	check_hits(fighter, ["Victim"])


func test_a_limb_that_is_severed_by_its_hit_still_wounds_its_owner() -> void:
	var fighter := build.fighter()
	var foe := build.dummy_with_hurtbox("Foe", bearing(0))
	fighter.trace.melee_hit.connect(func(hit: MeleeHit) -> void: hit.collider.reparent(self))
	await swing(fighter, -60, 0, 1)
	check_equal(foe.damage_taken, [10.0], "wounds")


func test_a_csg_target_is_hit_with_no_engine_error() -> void:
	var fighter := build.fighter()
	var crate := CSGBox3D.new()
	crate.size = Vector3.ONE * 0.2
	crate.use_collision = true
	crate.add_child(MeleeTarget.new())
	build.add(crate, "Crate", bearing(0))
	await settle()
	await swing(fighter)
	check_hits(fighter, ["Crate"])
