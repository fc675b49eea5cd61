extends "res://cases/effects/support/effect_case.gd"
## A config's list of effects, scripted ones included, run by a swing or by MeleeDamage.

const STUN = {"kind": HitEffect.KIND_STATUS, "status_tags": ["state.stunned"], "status_duration": 5}


class OnlyIfFatal:
	extends HitEffect

	func _apply(context: MeleeEffectContext) -> void:
		if context.fatal:
			default_apply(context)


class Disintegrate:
	extends HitEffect

	func _apply(context: MeleeEffectContext) -> void:
		context.target.free()


class Delayed:
	extends HitEffect
	var finished := false

	func _apply(context: MeleeEffectContext) -> void:
		await context.attacker.get_tree().physics_frame
		finished = true


func test_effects_run_in_the_order_of_the_list_and_the_trace_signals_each():
	var effects = [probe(), effect(HitEffect.KIND_STATUS, STUN), probe()]
	var fighter = boxer_with(effects)
	var signalled = []
	fighter.trace.effect_applied.connect(func(context): signalled.append(context.effect))
	mark(build.dummy("Foe", ahead(2)))
	await thrust(fighter)
	check_equal(contexts.map(func(context): return context.effect), effects, "applied")
	check_equal(signalled, effects, "effect_applied")


func test_an_effect_is_told_the_damage_that_was_sent_though_the_target_edits_the_config():
	var fighter = boxer_with([probe()], {"damage": 30})
	var config = fighter.trace.default_damage_config
	build.dummy("Foe", ahead(2)).on_damage = func(): config.damage = 99
	await thrust(fighter)
	check_equal(contexts.map(func(context): return context.info.damage), [30.0], "damage")


func test_the_context_holds_the_whole_outcome():
	var fighter = boxer_with([probe()], {"damage": 300})
	var foe = defender("Foe", ahead(2), {"share_taken": 0.5, "result_tags": ["result.blocked"]})
	await thrust(fighter)
	if not check_ran_on(["Foe"]):
		return
	var context = contexts[0]
	check_equal([context.attacker, context.target], [fighter, foe], "attacker and target")
	check_equal(context.hit, fighter.events.hits[0], "hit")
	check_equal(context.info, foe.infos[0], "info")
	check_equal(context.result, fighter.events.results[0], "result")
	check_near(context.position, ahead(1.9), POINT_TOLERANCE, "position")
	check_near(context.normal, Vector3.BACK, NORMAL_TOLERANCE, "normal")
	check_equal(context.damage, 150, "the damage that landed")
	check(context.fatal, "it was fatal")
	check_tags(context.result_tags, ["result.blocked"])


func test_a_script_replaces_the_kinds_work_and_can_call_it():
	var fighter = boxer_with([configure(OnlyIfFatal.new(), STUN)])
	var sturdy = mark(defender("Sturdy", ahead(1)))
	var frail = mark(defender("Frail", ahead(2), {"vitals": {"health": 1.0}}))
	await thrust(fighter)
	check_tags(sturdy.get_active_tags(), [])
	check_tags(frail.get_active_tags(), ["state.stunned"])


func test_an_effect_may_free_the_target_before_the_others_run():
	var effects = [
		configure(Disintegrate.new(), {"kind": HitEffect.KIND_CUSTOM}),
		effect(HitEffect.KIND_STATUS, STUN),
		effect(HitEffect.KIND_IMPULSE, {"hit_overall_force": 1}),
		effect(HitEffect.KIND_HIT_STOP, {"hit_stop_duration": 0.1}),
	]
	var fighter = boxer_with(effects)
	build.dummy("Near", ahead(1))
	build.dummy("Far", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Near", "Far"])
	check(not has_node("Near") and not has_node("Far"), "both are gone")


func test_an_effect_that_awaits_holds_nothing_up():
	var delayed = configure(Delayed.new(), {"kind": HitEffect.KIND_CUSTOM})
	var fighter = boxer_with([delayed, probe()])
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	await ticks()
	check_ran_on(["Foe"])
	check(delayed.finished, "it ran to its end")


func test_run_hit_effects_runs_the_list_for_an_arrow_and_deal_damage_does_not():
	var archer = build.dummy("Archer", Vector3.ZERO)
	var foe = defender("Foe", ahead(2), {"result_tags": ["result.blocked"]})
	var kept = probe({"affected_sides": ATTACKER | TARGET})
	var suppressed = probe({"suppress_on_result_tags": ["result.blocked"]})
	var info = MeleeDamageInfo.from_config(config({"hit_effects": [kept, suppressed]}), archer)
	var result = MeleeDamage.deal_damage(foe, info)
	check_equal(contexts, [], "after deal_damage")
	MeleeDamage.run_hit_effects(foe, info, result)
	check_equal(contexts.map(func(context): return context.effect), [kept, kept], "effects")
	var affected = contexts.map(func(context): return context.affected)
	check(archer in affected and foe in affected, "both sides are reached")


func test_run_hit_effects_sorts_its_target_into_a_kind():
	var thud = probe({"run_on_damageable_hits": false, "run_on_scenery_hits": true})
	var info = MeleeDamageInfo.from_config(config({"hit_effects": [probe(), thud]}))
	MeleeDamage.run_hit_effects(corpse("Corpse", ahead(1)), info, MeleeDamageResult.new())
	MeleeDamage.run_hit_effects(wall(2), info, MeleeDamageResult.new())
	check_equal(contexts.map(func(context): return context.effect), [thud])


func test_run_hit_effects_takes_the_impact_from_a_hit_that_a_script_filled_in():
	var goblin = spawn("goblin", ahead(2))
	var info = MeleeDamageInfo.from_config(config({"hit_effects": [probe()]}))
	info.hit = configure(MeleeHit.new(), {"position": Vector3(1, 2, 3), "normal": Vector3.LEFT})
	var hurtbox = goblin.get_node("Skeleton/Head/Hurtbox")
	MeleeDamage.run_hit_effects(hurtbox, info, MeleeDamageResult.new())
	if check_equal(contexts.size(), 1, "runs"):
		check_equal(contexts[0].target, goblin, "target")
		check_equal(contexts[0].position, Vector3(1, 2, 3), "position")
		check_equal(contexts[0].normal, Vector3.LEFT, "normal")


func test_the_inspector_shows_only_the_fields_of_the_chosen_kind():
	var fields = {
		HitEffect.KIND_CUE: ["cue_tag", "cue_library", "surface_set"],
		HitEffect.KIND_IMPULSE: ["hit_bone_force", "hit_overall_force", "hit_rotational_force"],
		HitEffect.KIND_STATUS: ["status_tags", "status_duration"],
		HitEffect.KIND_HIT_STOP: ["hit_stop_duration"],
		HitEffect.KIND_CUSTOM: [],
	}
	for kind in fields:
		var shown = []
		for property in effect(kind).get_property_list():
			if property.usage & PROPERTY_USAGE_EDITOR:
				shown.append(property.name)
		check("affected_sides" in shown, "the sides are always shown")
		for other in fields:
			for field in fields[other]:
				check_equal(field in shown, other == kind, "%s under kind %d" % [field, kind])
