extends "res://cases/bad_input/support/fault_case.gd"
## The inspector's Add Element leaves an empty slot. The rest of the list still counts.


func test_in_hit_effects():
	var fighter = culprit()
	var shove = configure(HitEffect.new(), {"kind": HitEffect.KIND_IMPULSE, "hit_overall_force": 1})
	arm(fighter, {"hit_effects": [null, shove, null]})
	expect_blame(fighter, ["hit_effects"])
	await attack_twice()
	check_near(foe_of(fighter).velocity, ahead(2), 0.001, "knockback")


func test_in_hurtboxes():
	var fighter = culprit()
	var heart = build.under(foe_of(fighter)).area("Heart", Vector3.ZERO, Shapes.sphere(0.05))
	mark(foe_of(fighter), {"hurtboxes": [null, heart]})
	expect_fault(["Foe/Target", "hurtboxes"])
	await attack_twice()
	check_equal(fighter.events.hits.map(func(hit): return hit.collider), [heart, heart])


func test_a_listed_hurtbox_that_was_freed():
	tolerate_message(["MeleeTrace:", "Foe/Target", "hurtboxes"])
	var fighter = culprit()
	var parts = build.under(foe_of(fighter))
	var hurtboxes = [parts.area("Arm", Vector3.UP), parts.area("Heart", Vector3.ZERO)]
	mark(foe_of(fighter), {"hurtboxes": hurtboxes})
	hurtboxes[0].free()
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_in_a_cue_library():
	var fighter = culprit()
	var library = configure(named_after(fighter, MeleeCueLibrary.new()), {"cues": [null, _cue()]})
	var sparks = {"kind": HitEffect.KIND_CUE, "cue_tag": "impact", "cue_library": library}
	arm(fighter, {"hit_effects": [configure(named_after(fighter, HitEffect.new()), sparks)]})
	expect_blame(fighter, ["cues"])
	var played = []
	get_tree().node_added.connect(_note_sparks.bind(played))
	await attack_twice()
	check_equal(played.size(), 2, "cues played")


func test_in_socket_ids():
	var fighter = culprit()
	configure(window_of(fighter), {"socket_ids": ["", "Blade"]})
	expect_blame(fighter, ["socket_ids"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_in_a_traces_lists_where_it_must_match_nothing():
	var fighters = []
	for property in ["pass_through_tags", "skip_record_tags", "sense_groups"]:
		var fighter = culprit()
		configure(fighter.trace, {property: [""]})
		var foe = configure(replace_foe(fighter, Defender.new()), {"result_tags": ["result.hurt"]})
		mark(foe, {"state_tags": ["state.alert"]})
		foe.add_to_group("enemies")
		expect_blame(fighter, [property])
		fighters.append(fighter)
	await attack_twice()
	for fighter in fighters:
		check_hits(fighter, ["Foe", "Foe"])


func test_in_damage_tags():
	var fighter = culprit()
	arm(fighter, {"damage_tags": [" ", "damage.fire"]})
	var foe = replace_foe(fighter, Defender.new())
	expect_blame(fighter, ["damage_tags"])
	await attack_twice()
	if check_equal(foe.infos.size(), 2, "blows"):
		check(foe.infos[0].has_damage_tag("damage.fire"), "the real tag matches")
		check(not foe.infos[0].has_damage_tag("damage.ice"), "no other does")


func _cue():
	var root = Node3D.new()
	root.set_meta("sparks", true)
	var properties = {"tag": "impact", "scene": Builder.pack(root), "lifetime": 0.1}
	root.free()
	return configure(MeleeCue.new(), properties)


func _note_sparks(node, played):
	if node.has_meta("sparks"):
		played.append(node.name)
