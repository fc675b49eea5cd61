extends "res://cases/rules/support/rule_case.gd"
## A script on the trace can replace one phase and leave the others as they are.


class Narrator:
	extends MeleeTrace
	var story := []

	func _should_detect_hits():
		return default_should_detect_hits()

	func _classify_contact(hit):
		story.append("classify contact")
		return default_classify_contact(hit)

	func _classify_hit(hit):
		story.append("classify hit")
		return default_classify_hit(hit)

	func _build_damage_info(hit):
		story.append("build info")
		return default_build_damage_info(hit)

	func _handle_damage_result(hit, result):
		story.append("handle result")
		default_handle_damage_result(hit, result)


class NarratedEffect:
	extends HitEffect
	var story: Array

	func _apply(_context):
		story.append("effect")


class Switchable:
	extends MeleeTrace
	var detecting := false

	func _should_detect_hits() -> bool:
		return detecting


class ByName:
	extends MeleeTrace

	func _classify_contact(hit: MeleeHit) -> int:
		if is_pass_through_target(hit.target) or is_trigger_contact(hit):
			return CONTACT_DROP
		return CONTACT_SENSOR if hit.collider.name == "Bell" else CONTACT_BODY


class NothingDropped:
	extends MeleeTrace

	func _classify_contact(_hit: MeleeHit) -> int:
		return CONTACT_BODY


class Merciful:
	extends MeleeTrace

	func _classify_hit(hit: MeleeHit) -> int:
		if hit.collider.is_in_group("surrendered"):
			return MeleeHit.KIND_INERT
		return default_classify_hit(hit)


class Cleaving:
	extends MeleeTrace

	func _build_damage_info(hit: MeleeHit) -> MeleeDamageInfo:
		var info: MeleeDamageInfo = default_build_damage_info(hit)
		info.damage /= 1 << get_targets_hit_this_window()
		info.payload = {"socket": String(hit.socket_id)}
		return info


class Persistent:
	extends MeleeTrace

	func _handle_damage_result(hit: MeleeHit, result: MeleeDamageResult) -> void:
		if result.fatal:
			record_hit(hit.target, hit.swing)


func test_one_contact_goes_through_the_phases_in_order():
	var effect = configure(NarratedEffect.new(), {"kind": HitEffect.KIND_CUSTOM})
	var fighter = boxer({"default_damage_config": config({"hit_effects": [effect]})}, Narrator)
	var story = fighter.events.story
	fighter.trace.story = story
	effect.story = story
	build.dummy("Foe", ahead(2)).on_damage = func(): story.append("damage")
	await thrust(fighter)
	var before = ["opened", "classify contact", "classify hit", "hit Foe", "build info"]
	check_equal(story, before + ["damage", "effect", "handle result", "response Foe", "closed"])


func test_ignored_nodes_and_filtered_teams_never_reach_a_hook():
	var fighter = boxer({"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY}, Narrator)
	mark(fighter, {"team": 1})
	mark(build.dummy("Ally", ahead(1)), {"team": 1})
	fighter.trace.add_trace_ignored_actor(build.dummy("Pet", ahead(2)))
	await thrust(fighter)
	check_equal(fighter.trace.story, [])


func test_hooks_that_call_their_defaults_change_nothing():
	var fighter = boxer({"sense_groups": ["chime"]}, Narrator)
	mark(build.dummy("Ghost", ahead(0.8)), {"state_tags": ["state.intangible"]})
	build.area("Trigger", ahead(1.1))
	build.area("Bell", ahead(1.4)).add_to_group("chime")
	corpse("Corpse", ahead(1.8))
	var foe = build.dummy("Foe", ahead(2.2))
	wall(3)
	build.dummy("Behind", ahead(3.5))
	await thrust(fighter)
	var story = ["opened", "sensed Bell", "hit Corpse", "hit Foe", "response Foe", "hit Wall"]
	check_equal(fighter.events.story, story + ["closed"])
	check_equal(foe.damage_taken, [10.0])


func test_should_detect_hits_switches_the_sweep():
	var fighter = boxer({}, Switchable)
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, [], "off")
	fighter.trace.detecting = true
	await thrust(fighter)
	check_hits(fighter, ["Foe"], "on")
	check(fighter.trace.default_should_detect_hits(), "offline, this machine detects")


func test_classify_contact_can_keep_parts_of_the_default_rule():
	var fighter = boxer({}, ByName)
	mark(build.dummy("Ghost", ahead(1)), {"state_tags": ["state.intangible"]})
	build.area("Trigger", ahead(1.5))
	build.dummy("Bell", ahead(2))
	build.dummy_with_hurtbox("Foe", ahead(3))
	await thrust(fighter)
	check_equal(
		fighter.events.story, ["opened", "sensed Bell", "hit Foe", "response Foe", "closed"]
	)


func test_classify_contact_replaces_the_default_rule():
	var fighter = boxer({"sense_groups": ["chime"]}, NothingDropped)
	mark(build.dummy("Ghost", ahead(1)), {"state_tags": ["state.intangible"]})
	crate("Gong", ahead(2)).add_to_group("chime")
	await thrust(fighter)
	check_hits(fighter, ["Ghost", "Gong"])


func test_classify_hit_decides_who_is_damaged():
	var fighter = boxer({}, Merciful)
	var captive = build.dummy("Captive", ahead(1))
	captive.add_to_group("surrendered")
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_kinds(fighter, [INERT, DAMAGEABLE])
	check_equal([captive.damage_taken, foe.damage_taken], [[], [10.0]])


func test_build_damage_info_gives_a_cleave_its_falloff():
	var fighter = boxer({"base_damage": 40}, Cleaving)
	var first = defender("First", ahead(1))
	var second = build.dummy("Second", ahead(2))
	var third = defender("Third", ahead(3))
	await thrust(fighter)
	if check_equal(first.blows() + second.damage_taken + third.blows(), [40.0, 20.0, 10.0]):
		check_equal(third.infos[0].payload, {"socket": "Blade"}, "payload")


func test_handle_damage_result_replaces_the_record_rule_outright():
	var fighter = boxer({"base_damage": 40}, Persistent)
	var foe = defender("Foe", HELD)
	await hold(fighter, 0.3)
	check_equal(foe.blows(), [40.0, 40.0, 40.0])


func test_record_hit_spends_the_swing_on_a_target_that_it_has_not_touched():
	var fighter = boxer()
	var spared = build.dummy("Spared", ahead(2))
	build.dummy("Foe", ahead(3))
	await hold(fighter)
	check(fighter.trace.can_hit_actor(spared), "it can be hit at first")
	fighter.trace.record_hit(spared)
	check(not fighter.trace.can_hit_actor(spared), "it cannot once it is recorded")
	fighter.hand.position = ahead(4)
	await ticks()
	check_hits(fighter, ["Foe"])
	check_equal(fighter.trace.get_targets_hit_this_window(), 2, "targets hit")


func test_can_hit_actor_follows_the_limit():
	var fighter = boxer({"max_targets_per_swing": 1})
	build.dummy("Struck", HELD)
	var other = build.dummy("Other", ahead(3))
	await hold(fighter)
	check(not fighter.trace.can_hit_actor(other), "the swing is used up")


func test_the_helpers_take_the_swing_that_they_are_about():
	var fighter = boxer()
	build.under(fighter).add(MeleeSocket.new(), "Horn")
	var foe = build.dummy("Foe", ahead(3))
	var fist = fighter.trace.start_tracing(["Blade"])
	var horn = fighter.trace.start_tracing(["Horn"])
	fighter.trace.record_hit(foe, horn)
	check(fighter.trace.can_hit_actor(foe, fist), "the fist can still hit")
	check(not fighter.trace.can_hit_actor(foe, horn), "the horn cannot")
	check_equal(fighter.trace.get_targets_hit_this_window(fist), 0, "the fist's targets")
	check_equal(fighter.trace.get_targets_hit_this_window(horn), 1, "the horn's targets")


func test_with_no_swing_open_no_targets_have_been_hit():
	var fighter = boxer()
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_equal(fighter.trace.get_targets_hit_this_window(), 0)
