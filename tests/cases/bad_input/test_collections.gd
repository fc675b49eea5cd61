extends "res://kit/test_case.gd"
## Arrays and dictionaries are taken as scripts write them, typed or not.


func test_a_typed_dictionary_is_taken_by_every_dictionary_property():
	var typed: Dictionary[String, float] = {"stance": 2.0}
	var holders = {
		"additional_vital_damage": [DamageConfig.new(), MeleeDamageInfo.new()],
		"vitals_applied": [MeleeDamageResult.new()],
		"groups": [MeleeSurfaceSet.new()],
		"physics_materials": [MeleeSurfaceSet.new()],
	}
	for property in holders:
		for holder in holders[property]:
			holder.set(property, typed)
			check_equal(holder.get(property), {"stance": 2.0}, property)


func test_an_untyped_array_is_taken_by_every_array_of_objects():
	var effect = HitEffect.new()
	var config = DamageConfig.new()
	config.hit_effects = [effect]
	check_equal(config.hit_effects, [effect])
	var cue = MeleeCue.new()
	var library = MeleeCueLibrary.new()
	library.cues = [cue]
	check_equal(library.cues, [cue])


func test_an_array_of_areas_is_taken_as_hurtboxes():
	var areas: Array[Area3D] = [build.area("Chest", Vector3.ZERO)]
	var target: MeleeTarget = build.add(MeleeTarget.new(), "Target")
	target.hurtboxes = Array(areas)
	check_equal(target.hurtboxes.size(), 1)


func test_what_is_appended_in_place_is_kept():
	var config := DamageConfig.new()
	config.hit_effects.append(HitEffect.new())
	config.additional_vital_damage["stance"] = 1.0
	check_equal(config.hit_effects.size(), 1)
	check_equal(config.additional_vital_damage, {"stance": 1.0})
