extends "res://cases/rules/support/rule_case.gd"
## Lines, boxes and arcs go through the same rules as a swing. Each test runs all three.

const SHAPES = ["line", "box", "arc"]


class Doubling:
	extends MeleeTrace

	func _build_damage_info(hit: MeleeHit) -> MeleeDamageInfo:
		var info: MeleeDamageInfo = default_build_damage_info(hit)
		info.damage *= 2.0
		return info


class Blind:
	extends MeleeTrace

	func _should_detect_hits() -> bool:
		return false


func test_in_the_physics_step_a_strike_resolves_at_once_and_opens_no_window():
	var fighter = boxer()
	fighter.weapon.free()
	build.dummy("Foe", ahead(2))
	await ticks()
	for shape in SHAPES:
		fighter.events.clear()
		var strike = _strike(fighter, shape)
		check_equal(Recorder.struck_by(strike), ["Foe"], shape)
		check(not fighter.trace.is_tracing(), "it is not tracing")
		await ticks(2)
		check_equal(fighter.events.story, ["hit Foe", "response Foe"], shape)


func test_from_a_render_frame_a_strike_resolves_in_the_next_sweep():
	var fighter = boxer()
	build.dummy("Foe", ahead(2))
	await frames()
	var strikes = SHAPES.map(func(shape): return _strike(fighter, shape))
	check_hits(fighter, [], "at once")
	await settle()
	check_equal(strikes.map(func(strike): return strike.hits.size()), [1, 1, 1])
	check_equal(fighter.events.signals_outside_physics, 0)


func test_a_strike_from_a_hit_handler_waits_for_that_hit_to_finish():
	var fighter = boxer()
	build.dummy("Foe", ahead(2))
	build.dummy("Flank", Vector3.RIGHT * 2)
	var shockwave = func(_hit): fighter.trace.strike_line(Vector3.ZERO, Vector3.RIGHT * 3)
	fighter.trace.melee_hit.connect(shockwave, CONNECT_ONE_SHOT)
	await ticks()
	_strike(fighter, "line")
	await ticks(2)
	check_equal(fighter.events.story, ["hit Foe", "response Foe", "hit Flank", "response Flank"])


func test_a_handler_that_always_strikes_again_does_not_hang_the_tick():
	var fighter = boxer()
	build.dummy("Foe", ahead(2))
	fighter.trace.melee_hit.connect(func(_hit): _strike(fighter, "line"))
	await ticks()
	_strike(fighter, "line")
	await ticks(5)
	check(fighter.events.hits.size() > 1, "the chain goes on")


func test_a_strike_whose_wielder_is_freed_before_the_sweep_lands_nothing():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(2))
	await frames()
	for shape in SHAPES:
		_strike(fighter, shape)
	fighter.free()
	await settle()
	check_equal(foe.damage_taken, [])


func test_a_victim_may_free_the_wielder_or_the_trace_before_the_strike_returns():
	for shape in SHAPES:
		for doomed in [^".", ^"Trace"]:
			var fighter = boxer()
			var trace = fighter.trace
			var foes = [build.dummy("Near", ahead(2)), build.dummy("Far", ahead(3))]
			foes[0].on_damage = func(): fighter.get_node(doomed).free()
			await settle()
			check_equal(_strike_with(trace, shape).hits.size(), 1, "hits of the " + shape)
			check_equal(foes[1].damage_taken, [], "damage behind the victim")
			await settle()
			check(not is_instance_valid(trace), "the trace is gone")
			for node in get_children():
				node.free()


func test_damage_comes_from_the_config_then_the_default_then_base_damage():
	var fighter = boxer()
	var foe = defender("Foe", ahead(2))
	await ticks()
	for shape in SHAPES:
		foe.infos.clear()
		fighter.trace.default_damage_config = null
		_strike(fighter, shape)
		fighter.trace.default_damage_config = config({"damage": 20})
		_strike(fighter, shape)
		_strike(fighter, shape, config({"damage": 30, "damage_tags": ["a"]}), ["b"])
		if check_equal(foe.blows(), [10.0, 20.0, 30.0], shape):
			check_tags(foe.infos[2].damage_tags, ["a", "b"], shape)
			check_equal(foe.infos[2].instigator, fighter, "instigator")
			check_equal(foe.infos[2].causer, fighter.trace, "causer")
			check_near(foe.infos[2].direction, Vector3.FORWARD, 0.001, "direction")


func test_the_wielder_allies_ghosts_triggers_and_other_layers_are_passed_through():
	var fighter = boxer({"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY})
	fighter.trace.trace_filter = filter({"collision_mask": 1})
	mark(fighter, {"team": 1})
	mark(build.dummy("Ally", ahead(0.6)), {"team": 1})
	mark(build.dummy("Ghost", ahead(1)), {"state_tags": ["state.intangible"]})
	fighter.trace.add_trace_ignored_actor(build.dummy("Pet", ahead(1.4)))
	build.area("Trigger", ahead(1.8))
	wall(2.2).collision_layer = 2
	spawn("goblin", ahead(3.5))
	await _check_each(fighter, ["hit Goblin", "response Goblin"])


func test_a_sensor_is_reported_and_spends_nothing():
	var fighter = boxer({"sense_groups": ["parry"]})
	build.area("Guard", ahead(1)).add_to_group("parry")
	build.dummy("Foe", ahead(2))
	await _check_each(fighter, ["sensed Guard", "hit Foe", "response Foe"])


func test_a_corpse_takes_no_damage():
	var fighter = boxer()
	corpse("Corpse", ahead(2))
	await _check_each(fighter, ["hit Corpse"])


func test_a_target_is_hit_once_and_the_bone_is_named():
	var fighter = boxer({"hit_reset_interval": 0.01})
	build.ragdoll("Foe", {"chest": ahead(2.5), "arm": ahead(2)})
	await _check_each(fighter, ["hit Foe", "response Foe"])
	for shape in SHAPES:
		check_equal(
			_strike(fighter, shape).hits.map(func(hit): return str(hit.bone)), ["arm"], shape
		)


func test_hooks_apply():
	var fighter = boxer({}, Doubling)
	var foe = build.dummy("Foe", ahead(2))
	await _check_each(fighter, ["hit Foe", "response Foe"])
	check_equal(foe.damage_taken, [20.0, 20.0, 20.0])


func test_a_machine_that_detects_no_hits_lands_no_strikes():
	var fighter = boxer({}, Blind)
	build.dummy("Foe", ahead(2))
	await _check_each(fighter, [])


func test_effects_run():
	var shove = configure(HitEffect.new(), {"kind": HitEffect.KIND_IMPULSE, "hit_overall_force": 1})
	var fighter = boxer({"default_damage_config": config({"hit_effects": [shove]})})
	var foe = build.dummy("Foe", ahead(2))
	await _check_each(fighter, ["hit Foe", "response Foe"])
	check_near(foe.velocity, ahead(3), 0.001)


func test_a_strike_leaves_an_open_swing_and_its_record_alone():
	var fighter = boxer()
	build.dummy("Foe", HELD)
	await hold(fighter)
	await _check_each(fighter, ["hit Foe", "response Foe"])
	check(fighter.trace.is_tracing(), "the swing is still open")
	check_equal(fighter.trace.get_targets_hit_this_window(), 1, "its targets")


func _check_each(fighter, story):
	await settle()
	for shape in SHAPES:
		fighter.events.clear()
		_strike(fighter, shape)
		await ticks()
		check_equal(fighter.events.story, story, shape)


## Strikes 4 m ahead.
func _strike(fighter, shape, attack = null, tags = []):
	return _strike_with(fighter.trace, shape, attack, tags)


# Typed, as the engine refuses to free an object during an untyped call to it.
func _strike_with(
	trace: MeleeTrace, shape, attack: DamageConfig = null, tags := PackedStringArray()
):
	match shape:
		"line":
			return trace.strike_line(Vector3.ZERO, ahead(4), attack, tags)
		"box":
			return trace.strike_box(Vector3.ZERO, ahead(4), Vector3.ONE * 0.2, attack, tags)
	return trace.strike_arc(Vector3.ZERO, Vector3.FORWARD, 4, 60, true, attack, tags)
