extends "res://cases/bad_input/support/fault_case.gd"
## The usual reasons for a swing that lands nothing, or the wrong thing. Each is either reported
## or cannot happen.


func test_a_window_that_names_no_registered_socket_says_which():
	var fighter = culprit()
	configure(window_of(fighter), {"socket_ids": ["Axe"]})
	expect_blame(fighter, ["Axe"])
	await attack_twice()
	check_hits(fighter, [])


func test_one_unknown_id_leaves_the_windows_other_sockets_sweeping():
	var fighter = culprit()
	configure(window_of(fighter), {"socket_ids": ["Axe", "Blade"]})
	expect_blame(fighter, ["Axe"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_start_tracing_on_an_unknown_id_hits_nothing():
	var fighter = boxer()
	build.dummy("Foe", fighter.blade.global_position)
	expect_blame(fighter, ["Axe"])
	for _attempt in 2:
		fighter.trace.start_tracing(["Axe"])
		await ticks(2)
		fighter.trace.stop_tracing()
	check_hits(fighter, [])


func test_a_weapon_that_was_never_equipped_is_reported_and_works_once_it_is():
	var fighter = culprit()
	fighter.hand.remove_child(fighter.weapon)
	expect_blame(fighter, ["MeleeSocket"])
	await attack_twice()
	check_hits(fighter, [], "unarmed")
	fighter.hand.add_child(fighter.weapon)
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["Foe"], "armed")


func test_the_first_active_tick_is_not_missed():
	var fighter = boxer()
	build.dummy("Foe", ahead(2))
	await ticks(2)
	fighter.trace.start_tracing()
	fighter.hand.position = ahead(4)
	await ticks()
	check_hits(fighter, ["Foe"])


func test_a_mask_of_no_layers_is_reported():
	var on_trace = culprit()
	var on_socket = culprit()
	on_trace.trace.trace_filter = named_after(on_trace, filter({"collision_mask": 0}))
	on_socket.blade.trace_filter_override = named_after(on_socket, filter({"collision_mask": 0}))
	await attack_twice()
	for fighter in [on_trace, on_socket]:
		expect_blame(fighter, ["collision_mask"])
		check_hits(fighter, [])


func test_nothing_is_hit_through_a_wall_unless_a_filter_asks_for_it():
	var fighter = boxer({"trace_filter": filter()})
	wall(1)
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(foe.damage_taken, [], "with a new filter")
	fighter.trace.trace_filter.scenery_shields = false
	await thrust(fighter)
	check_equal(foe.damage_taken, [10.0], "with shielding off")


func test_neither_a_wall_nor_a_corpse_plays_the_flesh_cue():
	var flesh = configure(HitEffect.new(), {"kind": HitEffect.KIND_CUE, "cue_tag": "flesh"})
	var fighter = boxer({"default_damage_config": config({"hit_effects": [flesh]})})
	var played_on = []
	flesh.applied.connect(func(context): played_on.append(Recorder.name_of(context.hit)))
	build.dummy("Foe", ahead(1))
	corpse("Corpse", ahead(2))
	wall(3)
	await thrust(fighter)
	check_equal(played_on, ["Foe"])


func test_two_hits_from_overlapping_windows_come_with_one_warning():
	var fighter = culprit()
	fighter.add_attack_window(0.5, 0.8)
	expect_blame(fighter, ["Window"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe", "Foe", "Foe"])
	check_equal(fighter.events.interruptions(), [true, false, true, false])


func test_start_tracing_over_an_open_swing_closes_it_with_one_warning():
	var fighter = boxer()
	expect_blame(fighter, [])
	for _attempt in 3:
		fighter.trace.start_tracing()
		await ticks()
	check_equal(fighter.events.story, ["opened", "closed", "opened", "closed", "opened"])


func test_a_character_that_answers_nothing_is_reported_when_no_one_hears_melee_hit():
	var fighter = culprit()
	for connection in fighter.trace.melee_hit.get_connections():
		fighter.trace.melee_hit.disconnect(connection.callable)
	var foe = replace_foe(fighter, CharacterBody3D.new())
	expect_fault([foe.get_path(), "take_damage"])
	await attack_twice()
	check_equal(fighter.events.closed.size(), 2, "swings")
	for closed in fighter.events.closed:
		check_equal(closed.hits.map(func(hit): return hit.kind), [DAMAGEABLE])


func test_a_target_with_no_body_whose_areas_were_all_refused_is_reported():
	var fighter = culprit()
	var foe = foe_of(fighter)
	foe.get_node("Shape").free()
	build.under(foe).area("Torso", Vector3.ZERO)
	build.under(foe).area("Sight", Vector3.ZERO, Shapes.sphere(2))
	expect_fault([foe.get_path(), "hurtbox"])
	await attack_twice()
	check_hits(fighter, [])


func test_a_target_with_no_body_and_a_hurtbox_out_of_reach_is_no_fault():
	var fighter = culprit()
	var foe = foe_of(fighter)
	foe.get_node("Shape").free()
	build.under(foe).area("Hurtbox", Vector3.UP * 3)
	build.under(foe).area("Sight", Vector3.ZERO, Shapes.sphere(2))
	await attack_twice()
	check_hits(fighter, [])


func test_a_cue_tag_that_the_library_lacks_is_reported():
	var fighter = culprit()
	var library = named_after(fighter, MeleeCueLibrary.new())
	var sparks = {"kind": HitEffect.KIND_CUE, "cue_tag": "impakt", "cue_library": library}
	arm(fighter, {"hit_effects": [configure(named_after(fighter, HitEffect.new()), sparks)]})
	expect_blame(fighter, ["impakt"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])
