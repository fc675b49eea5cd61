extends "res://kit/test_case.gd"
## The figures that Godot's debugger shows.

const OPEN_WINDOWS := "MeleeTrace/Open windows"
const QUERIES := "MeleeTrace/Queries"
const SWEEP_TIME := "MeleeTrace/Sweep time (ms)"


func test_they_follow_a_swing():
	var fighter = build.fighter()
	Performance.get_custom_monitor(SWEEP_TIME)
	fighter.trace.start_tracing()
	await ticks(5)
	check_equal(Performance.get_custom_monitor(OPEN_WINDOWS), 1.0, "open windows")
	check_equal(Performance.get_custom_monitor(QUERIES), 1.0, "queries in a steady tick")
	check(Performance.get_custom_monitor(SWEEP_TIME) > 0.0, "the sweep is timed")


func test_a_character_that_is_not_attacking_makes_no_query():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.3, 0.6)
	fighter.attack()
	await seconds(1.5)
	check_equal(fighter.events.closed.size(), 1, "swings")
	check_equal(Performance.get_custom_monitor(OPEN_WINDOWS), 0.0, "open windows")
	check_equal(Performance.get_custom_monitor(QUERIES), 0.0, "queries")


func test_a_wind_up_makes_no_query():
	var fighters = [build.animated_fighter(PHYSICS), build.plot().animated_fighter(PHYSICS)]
	fighters[1].add_tree(Graphs.one_shot())
	for fighter in fighters:
		fighter.add_attack_window(0.8, 0.9)
	await settle()
	for fighter in fighters:
		fighter.attack()
	for tick in 3:
		await ticks()
		check_equal(Performance.get_custom_monitor(QUERIES), 0.0, "queries in tick %d" % tick)
