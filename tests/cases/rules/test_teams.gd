extends "res://cases/rules/support/rule_case.gd"
## Team filters. The wielder is on team 1 and excludes team 3, which makes that team neutral.


func test_no_filter_hits_anyone():
	await _check_filter(MeleeTrace.TEAM_NO_FILTER, ["Ally", "Enemy", "Excluded", "Stray", "Bare"])


func test_enemies_only_hits_hostiles_and_neutrals():
	await _check_filter(MeleeTrace.TEAM_ENEMIES_ONLY, ["Enemy", "Excluded", "Stray", "Bare"])


func test_friendlies_only_hits_the_wielders_team():
	await _check_filter(MeleeTrace.TEAM_FRIENDLIES_ONLY, ["Ally"])


func test_neutral_only_hits_the_teamless_and_the_excluded():
	await _check_filter(MeleeTrace.TEAM_NEUTRAL_ONLY, ["Excluded", "Stray", "Bare"])


func test_two_characters_with_no_team_are_not_friends():
	var fighter = boxer({"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY})
	mark(fighter)
	mark(build.dummy("Stray", ahead(1)))
	await thrust(fighter)
	fighter.trace.team_filter = MeleeTrace.TEAM_FRIENDLIES_ONLY
	await thrust(fighter)
	check_hits(fighter, ["Stray"])


func test_team_zero_is_a_team():
	var fighter = boxer({"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY})
	mark(fighter, {"team": 0})
	mark(build.dummy("Ally", ahead(1)), {"team": 0})
	mark(build.dummy("Enemy", ahead(2)), {"team": 1})
	await thrust(fighter)
	check_hits(fighter, ["Enemy"])


func test_an_ally_in_the_way_costs_the_swing_nothing():
	var fighter = _soldier(MeleeTrace.TEAM_ENEMIES_ONLY)
	fighter.trace.max_targets_per_swing = 1
	mark(build.dummy("Ally", ahead(1)), {"team": 1})
	mark(build.dummy("Enemy", ahead(2)), {"team": 2})
	await thrust(fighter)
	check_hits(fighter, ["Enemy"])


func test_an_ally_that_changes_sides_on_the_blade_is_hit():
	var fighter = _soldier(MeleeTrace.TEAM_ENEMIES_ONLY)
	var target = mark(build.dummy("Turncoat", HELD), {"team": 1})
	await hold(fighter)
	check_hits(fighter, [], "as an ally")
	target.team = 2
	await ticks(2)
	check_hits(fighter, ["Turncoat"], "as an enemy")


func test_a_filter_never_applies_to_scenery():
	var fighter = _soldier(MeleeTrace.TEAM_FRIENDLIES_ONLY)
	wall(1)
	mark(build.dummy("Ally", ahead(2)), {"team": 1})
	await thrust(fighter)
	check_hits(fighter, ["Wall"])


func test_a_filter_applies_to_a_targets_sensors_but_not_to_the_levels():
	var fighter = _soldier(MeleeTrace.TEAM_FRIENDLIES_ONLY)
	configure(fighter.trace, {"sense_groups": ["guard"]})
	var guards = []
	for team in [1, 2]:
		var character = build.dummy("Team%d" % team, ahead(team) + Vector3.RIGHT)
		mark(character, {"team": team})
		guards.append(build.under(character).area("Guard", Vector3.LEFT))
	guards.append(build.area("Bell", ahead(3)))
	for guard in guards:
		guard.add_to_group("guard")
	await thrust(fighter)
	check_equal(fighter.events.sensed.map(func(hit): return hit.collider), [guards[0], guards[2]])


func _check_filter(team_filter, names):
	var fighter = _soldier(team_filter)
	mark(build.dummy("Ally", ahead(1)), {"team": 1})
	mark(build.dummy("Enemy", ahead(1.5)), {"team": 2})
	mark(build.dummy("Excluded", ahead(2)), {"team": 3})
	mark(build.dummy("Stray", ahead(2.5)))
	build.dummy("Bare", ahead(3))
	await thrust(fighter)
	check_hits(fighter, names)


func _soldier(team_filter):
	var fighter = boxer({"team_filter": team_filter})
	mark(fighter, {"team": 1, "excluded_teams": [3]})
	return fighter
