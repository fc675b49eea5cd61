extends "res://cases/rules/support/rule_case.gd"
## Where a blow's damage and tags come from.


class PoiseConfig:
	extends DamageConfig
	var poise_damage := 0.0


func test_with_no_config_a_blow_deals_base_damage_and_its_tags():
	var fighter = boxer({"base_damage": 7, "base_damage_tags": ["damage.bite"]})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	if check_equal(foe.blows(), [7.0]):
		check_tags(foe.infos[0].damage_tags, ["damage.bite"])
		check_equal(foe.infos[0].damage_config, null, "damage_config")


func test_the_default_config_beats_base_damage():
	var usual = config({"damage": 20, "damage_tags": ["damage.cut"]})
	var fighter = boxer({"default_damage_config": usual, "base_damage_tags": ["damage.bite"]})
	var foe = defender("Foe", ahead(2))
	await thrust_with(fighter, fighter.add_window().open)
	if check_equal(foe.blows(), [20.0]):
		check_tags(foe.infos[0].damage_tags, ["damage.cut"])
		check_equal(fighter.events.hits[0].damage_config, usual, "damage_config")


func test_a_windows_config_beats_the_default_for_that_swing_alone():
	var fighter = boxer({"default_damage_config": config({"damage": 20})})
	var window = fighter.add_window({"damage_config": config({"damage": 30})})
	var foe = defender("Foe", ahead(2))
	await thrust_with(fighter, window.open)
	await thrust(fighter)
	check_equal(foe.blows(), [30.0, 20.0])


func test_a_config_of_no_damage_still_wins():
	var fighter = boxer({"default_damage_config": config({"damage": 0})})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	check_equal(foe.blows(), [0.0])


func test_each_window_of_a_combo_adds_its_own_tags_to_one_config():
	var fighter = build.animated_fighter()
	var shared = config({"damage_tags": ["damage.cut"]})
	var light = {"damage_config": shared, "extra_damage_tags": ["attack.counterable"]}
	var finisher = {"damage_config": shared, "extra_damage_tags": ["attack.unblockable"]}
	configure(fighter.add_attack_window(0.1, 0.4), light)
	configure(fighter.add_attack_window(0.6, 0.9), finisher)
	var first = defender("First", bearing(Clips.bearing_at(0.25)))
	var second = defender("Second", bearing(Clips.bearing_at(0.75)))
	fighter.attack()
	await seconds(1)
	if check_hits(fighter, ["First", "Second"]):
		check_tags(first.infos[0].damage_tags, ["damage.cut", "attack.counterable"])
		check_tags(second.infos[0].damage_tags, ["damage.cut", "attack.unblockable"])
	check_tags(shared.damage_tags, ["damage.cut"], "the config's own tags")


func test_start_tracing_takes_a_config_and_extra_tags():
	var fighter = boxer({"default_damage_config": config({"damage": 20})})
	var heavy = config({"damage": 45, "damage_tags": ["damage.cut"]})
	var foe = defender("Foe", ahead(2))
	await thrust_with(fighter, func(): fighter.trace.start_tracing([], heavy, ["attack.heavy"]))
	if check_equal(foe.blows(), [45.0]):
		check_tags(foe.infos[0].damage_tags, ["damage.cut", "attack.heavy"])


func test_start_tracing_simple_takes_a_figure_and_extra_tags():
	var fighter = boxer({"base_damage_tags": ["damage.bite"]})
	var foe = defender("Foe", ahead(2))
	await thrust_with(fighter, func(): fighter.trace.start_tracing_simple([], 33, ["attack.quick"]))
	if check_equal(foe.blows(), [33.0]):
		check_tags(foe.infos[0].damage_tags, ["damage.bite", "attack.quick"])


func test_a_simple_figure_below_zero_means_base_damage_and_zero_means_none():
	var fighter = boxer({"base_damage": 7, "default_damage_config": config({"damage": 20})})
	var foe = defender("Foe", ahead(2))
	await thrust_with(fighter, func(): fighter.trace.start_tracing_simple())
	await thrust_with(fighter, func(): fighter.trace.start_tracing_simple([], -5.0))
	await thrust_with(fighter, func(): fighter.trace.start_tracing_simple([], 0.0))
	check_equal(foe.blows(), [7.0, 7.0, 0.0])


func test_one_attack_drains_the_vitals_that_each_target_has():
	var attack = config({"damage": 50, "additional_vital_damage": {"stance": 10.0}})
	var fighter = boxer({"default_damage_config": attack})
	var boss = defender("Boss", ahead(1), {"vitals": {"health": 100.0, "stance": 30.0}})
	var grunt = defender("Grunt", ahead(2))
	await thrust(fighter)
	check_equal(boss.vitals, {"health": 50.0, "stance": 20.0})
	check_equal(grunt.vitals, {"health": 50.0})
	if check_equal(fighter.events.results.size(), 2, "results"):
		check_equal(fighter.events.results[0].vitals_applied.get("stance"), 10, "stance lost")
		check(fighter.events.results[1].vitals_applied.is_empty(), "the grunt lost no vital")


func test_a_target_that_edits_its_info_changes_neither_the_config_nor_the_next_blow():
	var attack = config({"damage_tags": ["damage.cut"], "additional_vital_damage": {"stance": 8.0}})
	var fighter = boxer({"default_damage_config": attack})
	var armour = func(info, _result):
		info.damage = 1.0
		info.additional_vital_damage["stance"] = 1.0
		info.damage_tags = PackedStringArray(["damage.dulled"])
	mark(build.dummy("Armoured", ahead(1))).damage_received.connect(armour)
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	check_equal(attack.additional_vital_damage["stance"], 8, "the config's stance damage")
	if check_equal(foe.blows(), [10.0]):
		check_equal(foe.infos[0].additional_vital_damage["stance"], 8, "stance damage")
		check_tags(foe.infos[0].damage_tags, ["damage.cut"])


func test_the_info_says_who_struck_with_what():
	var fighter = boxer()
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	if check_equal(foe.infos.size(), 1, "blows"):
		check_equal(foe.infos[0].instigator, fighter, "instigator")
		check_equal(foe.infos[0].causer, fighter.blade, "causer")
		check_equal(foe.infos[0].hit, fighter.events.hits[0], "hit")
		check_equal(foe.infos[0].payload, null, "payload")


func test_a_config_extended_by_script_reaches_the_target_intact():
	var attack = configure(PoiseConfig.new(), {"damage": 12, "poise_damage": 40})
	var fighter = boxer({"default_damage_config": attack})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	if check_equal(foe.blows(), [12.0]):
		check_equal(foe.infos[0].damage_config, attack, "damage_config")
		check_equal(foe.infos[0].damage_config.poise_damage, 40, "poise_damage")


func test_a_config_edited_between_swings_is_read_again():
	var attack = config()
	var fighter = boxer({"default_damage_config": attack})
	var foe = defender("Foe", ahead(2))
	await thrust(fighter)
	attack.damage = 15
	await thrust(fighter)
	check_equal(foe.blows(), [10.0, 15.0])


func test_tags_match_down_the_tree_by_whole_segments():
	var info = MeleeDamageInfo.from_config(config({"damage_tags": ["damage.physical.slashing"]}))
	for tag in ["damage", "damage.physical", "damage.physical.slashing"]:
		check(info.has_damage_tag(tag), tag + " matches")
	for tag in ["damage.phys", "physical", "damage.elemental", "damage.physical.slashing.deep"]:
		check(not info.has_damage_tag(tag), tag + " does not match")


func test_tags_ignore_case_and_surrounding_spaces():
	var info = MeleeDamageInfo.from_config(config({"damage_tags": [" Damage.Fire "]}))
	var result = configure(MeleeDamageResult.new(), {"result_tags": ["Result.Parried.Perfect "]})
	var target = mark(build.dummy("Foe", ahead(1)), {"state_tags": [" STATE.stunned"]})
	check(info.has_damage_tag("damage.FIRE  "), "a damage tag matches")
	check(result.has_result_tag(" result.parried"), "a result tag matches")
	check(target.has_state_tag("State "), "a state tag matches")
	check(not result.has_result_tag("result.blocked"), "another result tag does not")
	check(not target.has_state_tag("state.stun"), "another state tag does not")
