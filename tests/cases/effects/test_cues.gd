extends "res://cases/effects/support/effect_case.gd"
## Cues: a scene and a sound at the impact, picked by tag and by the struck surface.

const Sparks := preload("res://cases/effects/support/sparks.gd")


func test_a_cues_scene_stands_on_the_impact_and_is_told_the_outcome():
	var fighter = boxer_with([_cue_effect([_cue("impact")])])
	defender("Foe", ahead(2), {"result_tags": ["result.blocked"]})
	await thrust(fighter)
	var played = _played()
	if check_equal(played.size(), 1, "scenes"):
		check_near(played[0].global_position, ahead(1.9), POINT_TOLERANCE, "position")
		check_near(played[0].position_when_told, ahead(1.9), POINT_TOLERANCE, "when told")
		check_near(played[0].global_basis.y, Vector3.BACK, NORMAL_TOLERANCE, "its +Y")
		check_equal(played[0].context.cue_tag, "impact", "cue_tag")
		check_equal(played[0].context.damage, 10, "damage")
		check_tags(played[0].context.result_tags, ["result.blocked"])


func test_a_cue_stands_upright_on_a_floor_and_hangs_from_a_ceiling():
	var fighter = boxer_with([_cue_effect([_cue("impact")])])
	for normal in [Vector3.UP, Vector3.DOWN]:
		build.scenery("Slab", normal * -1.5, Shapes.box(Vector3(6, 0.2, 6)))
		await thrust(fighter, ahead(1), ahead(1) - normal * 2)
		if check(not _played().is_empty(), "it played"):
			check_near(_played()[-1].global_basis.y, normal, NORMAL_TOLERANCE, "its +Y")
			check_near(_played()[-1].global_basis.determinant(), 1.0, 0.001, "its scale")


func test_a_sound_plays_at_the_impact_and_is_freed():
	var sound = AudioStreamGenerator.new()
	var cue = configure(MeleeCue.new(), {"tag": "impact", "sound": sound, "lifetime": 0.3})
	var fighter = boxer_with([_cue_effect([cue])])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	var speakers = _speakers()
	if check_equal(speakers.size(), 1, "players"):
		check_equal(speakers[0].stream, sound, "stream")
		check(speakers[0].playing, "it is playing")
		check_near(speakers[0].global_position, ahead(1.9), POINT_TOLERANCE, "position")
	await seconds(0.4)
	check_equal(_speakers(), [], "players after the lifetime")
	# The audio thread lets go of a stopped playback in real time, which these frames outrun.
	OS.delay_msec(200)


func test_a_cue_outlives_both_characters_and_is_freed_after_its_lifetime():
	var fighter = boxer_with([_cue_effect([configure(_cue("impact"), {"lifetime": 0.6})])])
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	foe.free()
	fighter.free()
	await seconds(0.3)
	check_equal(_played().size(), 1, "scenes within the lifetime")
	await seconds(0.4)
	check_equal(_played().size(), 0, "scenes after it")


func test_a_cue_that_frees_itself_early_is_left_alone():
	var fighter = boxer_with([_cue_effect([configure(_cue("impact"), {"lifetime": 0.2})])])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	if check_equal(_played().size(), 1, "scenes"):
		_played()[0].free()
	await seconds(0.3)


func test_a_cue_plays_in_the_attackers_viewport():
	var viewport = build.add(configure(SubViewport.new(), {"own_world_3d": true}), "Viewport")
	var fighter = build.under(viewport).boxer()
	fighter.trace.default_damage_config = config({"hit_effects": [_cue_effect([_cue("impact")])]})
	build.under(viewport).dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(_played().map(func(sparks): return sparks.get_viewport()), [viewport])


func test_a_cue_with_no_library_is_only_a_signal():
	var fighter = boxer_with([effect(HitEffect.KIND_CUE, {"cue_tag": "camera.shake"})])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	if check_ran_on(["Foe"]):
		check_equal(contexts[0].cue_tag, "camera.shake")


func test_a_surface_by_physics_material():
	var granite = PhysicsMaterial.new()
	wall(2).physics_material_override = granite
	var materials = {PhysicsMaterial.new(): "wood", granite: "stone"}
	await _check_surface({"physics_materials": materials}, "stone", "impact.stone")


func test_a_surface_by_group():
	wall(2).add_to_group("Masonry")
	await _check_surface({"groups": {" masonry": "stone"}}, "stone", "impact.stone")


func test_a_surface_by_metadata():
	wall(2).set_meta("surface", "stone")
	await _check_surface({}, "stone", "impact.stone")


func test_a_surface_by_metadata_under_another_key():
	wall(2).set_meta("made_of", &"stone")
	await _check_surface({"metadata_key": "made_of"}, "stone", "impact.stone")


func test_a_hurtbox_has_the_surface_of_its_character():
	build.dummy_with_hurtbox("Golem", ahead(2)).set_meta("surface", "stone")
	await _check_surface({}, "stone", "impact.stone")


func test_a_surface_with_no_variant_plays_the_cue_as_authored():
	wall(2).set_meta("surface", "glass")
	await _check_surface({}, "glass", "impact")


func test_an_unknown_surface_plays_the_cue_as_authored():
	wall(2)
	await _check_surface({"groups": {"masonry": "stone"}}, "", "impact")


func test_with_no_surface_set_no_variant_is_picked():
	wall(2).set_meta("surface", "stone")
	await thrust(boxer_with([_cue_effect([_cue("impact.stone"), _cue("impact")])]))
	check_equal(_played_tags(), ["impact"])


func test_cue_tags_ignore_case_and_surrounding_spaces():
	wall(2).set_meta("surface", "STONE")
	var cues = [_cue("impact"), _cue(" Impact.Stone ")]
	await thrust(boxer_with([_cue_effect(cues, {"surface_set": MeleeSurfaceSet.new()})]))
	check_equal(_played_tags(), [" Impact.Stone "])


func _check_surface(surfaces, surface, tag):
	var surface_set = configure(MeleeSurfaceSet.new(), surfaces)
	var cues = [_cue("impact"), _cue("impact.stone"), _cue("impact.wood")]
	await thrust(boxer_with([_cue_effect(cues, {"surface_set": surface_set})]))
	check_equal(_played_tags(), [tag], "played")
	if check_equal(contexts.size(), 1, "runs"):
		check_equal(contexts[0].surface, surface, "surface")
		check_equal(contexts[0].cue_tag, tag, "cue_tag")


## A cue whose scene knows its tag.
func _cue(tag):
	var sparks = Sparks.new()
	sparks.set_meta("tag", tag)
	sparks.add_to_group("sparks", true)
	var cue = configure(MeleeCue.new(), {"tag": tag, "scene": Builder.pack(sparks)})
	sparks.free()
	return cue


func _cue_effect(cues, properties = {}):
	var library = configure(MeleeCueLibrary.new(), {"cues": cues})
	var usual = {"cue_tag": "impact", "cue_library": library, "run_on_scenery_hits": true}
	return effect(HitEffect.KIND_CUE, usual.merged(properties))


func _played():
	return get_tree().get_nodes_in_group("sparks")


func _played_tags():
	return _played().map(func(sparks): return sparks.get_meta("tag"))


func _speakers():
	return get_tree().root.find_children("*", "AudioStreamPlayer3D", true, false)


## Cues are not under the test's own node, so they would still be there in the next test.
func _exit_tree():
	for node in _played():
		node.queue_free()
