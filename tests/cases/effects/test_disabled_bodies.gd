extends "res://cases/effects/support/effect_case.gd"


func test_a_prop_that_its_hit_disables_is_not_shoved():
	var prop = barrel("Barrel", ahead(2))
	var fighter = boxer_with([effect(HitEffect.KIND_IMPULSE)])
	fighter.trace.melee_hit.connect(func(_hit): prop.process_mode = PROCESS_MODE_DISABLED)
	await thrust(fighter)
	prop.process_mode = PROCESS_MODE_INHERIT
	await ticks(2)
	check_hits(fighter, ["Barrel"])
	check_near(prop.linear_velocity, Vector3.ZERO, 0.001, "velocity")
