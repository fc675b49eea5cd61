extends "res://cases/rules/support/rule_case.gd"
## What a new node or resource does before anyone changes it, and the presets that ship.

const PRESET_TAGS = {
	"slashing": "damage.physical.slashing",
	"piercing": "damage.physical.piercing",
	"bludgeoning": "damage.physical.bludgeoning",
	"fire": "damage.elemental.fire",
	"ice": "damage.elemental.ice",
	"lightning": "damage.elemental.lightning",
}


func test_a_trace():
	var defaults = {
		"default_damage_config": null,
		"base_damage": 10,
		"base_damage_tags": [],
		"hit_reset_interval": 0,
		"max_targets_per_swing": 0,
		"scenery_counts_toward_swing_limit": false,
		"stop_on_scenery": false,
		"floor_stops_swing": false,
		"team_filter": MeleeTrace.TEAM_NO_FILTER,
		"pass_through_tags": ["state.intangible"],
		"skip_record_tags": [],
		"sense_groups": [],
		"damage_application": MeleeTrace.DAMAGE_INTERFACE,
		"damage_method": "take_damage",
		"respect_can_be_damaged": true,
		"require_damageable_target": false,
		"trace_filter": null,
		"teleport_speed": 100,
		"draw_debug": false,
	}
	_check_properties(boxer().trace, defaults)


func test_a_window():
	var defaults = {
		"socket_ids": [], "damage_config": null, "extra_damage_tags": [], "enable_debug_draw": false
	}
	_check_properties(boxer().add_window(), defaults)


func test_a_target():
	var defaults = {
		"team": -1, "excluded_teams": [], "state_tags": [], "can_be_damaged": true, "hurtboxes": []
	}
	_check_properties(mark(build.dummy("Foe", ahead(1))), defaults)


func test_a_damage_config():
	var defaults = {
		"damage": 10,
		"additional_vital_damage": {},
		"damage_tags": [],
		"multi_hit_interval": -1,
		"max_targets_per_swing_override": -1,
		"use_authored_hit_direction": false,
		"hit_effects": [],
	}
	_check_properties(config(), defaults)


func test_a_filter():
	_check_properties(filter(), {"collision_mask": 0xFFFFFFFF, "scenery_shields": true})


func test_two_configs_share_no_list():
	var edited = config()
	edited.hit_effects.append(HitEffect.new())
	edited.additional_vital_damage["stance"] = 1.0
	_check_properties(config(), {"hit_effects": [], "additional_vital_damage": {}})


func test_each_preset_deals_its_own_kind_of_damage():
	var fighter = boxer()
	var foe = defender("Foe", ahead(2))
	for preset in PRESET_TAGS:
		var path = "res://addons/melee_trace/presets/%s.tres" % preset
		fighter.trace.default_damage_config = load(path)
		foe.infos.clear()
		await thrust(fighter)
		if check_equal(foe.infos.size(), 1, preset):
			check_tags(foe.infos[0].damage_tags, [PRESET_TAGS[preset]], preset)
			check(foe.infos[0].damage > 0, preset + " hurts")


func _check_properties(object, expected):
	for property in expected:
		check(property in object, property + " exists")
		check_equal(object.get(property), expected[property], property)
