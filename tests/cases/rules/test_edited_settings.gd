extends "res://cases/rules/support/rule_case.gd"
## Configs, windows and targets are copied for their first swing. The next one must see each edit.


func test_each_edit_of_a_config_is_used():
	var blow = config()
	var fighter = boxer({"default_damage_config": blow})
	var near = build.dummy("Near", ahead(1))
	build.dummy("Far", ahead(2))
	await _check_thrust(fighter, ["Near", "Far"])
	blow.max_targets_per_swing_override = 1
	await _check_thrust(fighter, ["Near"])
	blow.use_authored_hit_direction = true
	await _check_thrust(fighter, ["Near"])
	blow.authored_hit_direction_local = Vector3.UP
	await _check_thrust(fighter, ["Near"])
	check_near(fighter.events.hits[0].direction, Vector3.UP, 1e-6, "direction")
	blow.multi_hit_interval = 0.1
	near.damage_taken.clear()
	await hold(fighter, 0.35)
	check(near.damage_taken.size() > 2, "it hits again")


func test_a_config_edited_in_mid_swing_deals_its_new_damage_unseen():
	var blow = config()
	var fighter = boxer({"default_damage_config": blow})
	for signal_name in ["melee_hit", "melee_hit_response"]:
		for connection in fighter.trace.get_signal_connection_list(signal_name):
			fighter.trace.disconnect(signal_name, connection.callable)
	var near = build.dummy("Near", ahead(1))
	var far = build.dummy("Far", ahead(2))
	near.on_damage = func(): blow.damage = 3.0
	await thrust(fighter)
	check_equal(near.damage_taken + far.damage_taken, [10.0, 3.0], "wounds")


func test_effects_run_whether_appended_or_assigned():
	var blow = config()
	var fighter = boxer({"default_damage_config": blow})
	var ran = []
	fighter.trace.effect_applied.connect(func(context): ran.append(context.effect))
	build.dummy("Foe", ahead(1))
	await thrust(fighter)
	var effects = [HitEffect.new(), HitEffect.new()]
	blow.hit_effects.append(effects[0])
	await thrust(fighter)
	blow.hit_effects = []
	await thrust(fighter)
	blow.hit_effects = [effects[1]]
	await thrust(fighter)
	check_equal(ran, effects, "effects")


func test_each_edit_of_a_window_is_used():
	var fighter = build.animated_fighter()
	var window = fighter.add_attack_window()
	var foe = defender("Foe", bearing(Clips.bearing_at(0.4)))
	var edits = [{}, {"damage_config": config({"damage": 4.0})}, {"extra_damage_tags": ["heavy"]}]
	for edit in edits:
		configure(window, edit)
		await settle()
		fighter.attack()
		await seconds(1.1)
	check_equal(foe.infos.map(func(info): return info.damage), [10.0, 4.0, 4.0], "damage")
	check_tags(foe.infos[2].damage_tags, ["heavy"])


func test_each_edit_of_a_target_is_used():
	var fighter = boxer({"team_filter": MeleeTrace.TEAM_FRIENDLIES_ONLY})
	var own = mark(fighter, {"team": 1})
	var target = mark(build.dummy("Foe", ahead(1)), {"team": 2})
	await _check_thrust(fighter, [])
	target.team = 1
	await _check_thrust(fighter, ["Foe"])
	target.state_tags = ["state.intangible"]
	await _check_thrust(fighter, [])
	target.state_tags = []
	await _check_thrust(fighter, ["Foe"])
	target.can_be_damaged = false
	await _check_thrust(fighter, ["Foe"])
	check_kinds(fighter, [INERT])
	fighter.trace.team_filter = MeleeTrace.TEAM_NEUTRAL_ONLY
	target.team = 2
	await _check_thrust(fighter, [])
	own.excluded_teams = [2]
	await _check_thrust(fighter, ["Foe"])


func test_hurtboxes_count_whether_appended_or_assigned():
	var fighter = boxer()
	var foe = build.dummy("Foe", ahead(1))
	var target = mark(foe)
	var head = build.under(foe).area("Head", ahead(1))
	await _check_thrust(fighter, ["Foe"])
	target.hurtboxes.append(head)
	await _check_thrust(fighter, ["Foe"])
	check_equal(fighter.events.hits[0].collider, head, "appended")
	target.hurtboxes = []
	await _check_thrust(fighter, ["Foe"])
	check_equal(fighter.events.hits[0].collider, foe, "assigned")


func _check_thrust(fighter, names):
	fighter.events.clear()
	await thrust(fighter)
	check_hits(fighter, names)
