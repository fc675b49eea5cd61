extends "res://kit/test_case.gd"
## Runs the tables in scenarios/, all rows side by side.

const Scenario = preload("res://cases/timing/scenarios/scenario.gd")

const PLAYER_TABLES = [preload("res://cases/timing/scenarios/player.gd")]
const TREE_TABLES = [
	preload("res://cases/timing/scenarios/state_machine.gd"),
	preload("res://cases/timing/scenarios/blend_tree.gd"),
]

const BY_TIMES = false
const BY_METHOD_KEYS = true


func test_times_in_idle_mode():
	await _judge(_stage(IDLE, BY_TIMES))


func test_times_in_physics_mode():
	await _judge(_stage(PHYSICS, BY_TIMES))


func test_times_in_uneven_frames():
	_make_frames_uneven(1)
	await _judge(_stage(IDLE, BY_TIMES))


func test_method_keys_in_idle_mode():
	await _judge(_stage(IDLE, BY_METHOD_KEYS))


func test_method_keys_in_physics_mode():
	await _judge(_stage(PHYSICS, BY_METHOD_KEYS))


func test_immediate_method_keys_in_uneven_frames():
	_make_frames_uneven(2)
	var scenarios = _stage(IDLE, BY_METHOD_KEYS)
	for scenario in scenarios.values():
		var mixer = scenario.fighter.mixer()
		mixer.callback_mode_method = AnimationMixer.ANIMATION_CALLBACK_MODE_METHOD_IMMEDIATE
	await _judge(scenarios)


func test_trees_that_are_not_deterministic():
	var scenarios = _stage(PHYSICS, BY_TIMES, TREE_TABLES)
	for scenario in scenarios.values():
		scenario.tree.deterministic = false
	await _judge(scenarios)


func test_trees_advanced_by_hand():
	await _judge(_stage(MANUAL, BY_TIMES, TREE_TABLES))


func _stage(mode, keyed, tables = PLAYER_TABLES + TREE_TABLES):
	var scenarios = {}
	for table in tables:
		var rows = table.new().rows
		for title in rows:
			var scenario = Scenario.new()
			for property in rows[title]:
				assert(property in scenario, "a scenario has no " + property)
				scenario.set(property, rows[title][property])
			build.plot().add(scenario, "Scenario").set_up(mode, keyed)
			scenarios[title] = scenario
	return scenarios


func _judge(scenarios):
	var first = scenarios.values()[0]
	await until(func(): return first.is_over, "the scenarios end", 2 * Scenario.DURATION)
	await settle()
	for title in scenarios:
		var faults = scenarios[title].faults()
		check(faults.is_empty(), "%s [%s]" % [title, "; ".join(faults)])


## A quarter of the frames stand still, as in a hit-stop. The rest vary fifteenfold, up to 50 ms.
func _make_frames_uneven(random_seed):
	var random = RandomNumberGenerator.new()
	random.seed = random_seed
	var step = func(_time):
		var pace = random.randf_range(0.2, 3.0) * minf(fps / 60.0, 1.0)
		Engine.time_scale = 0.0 if random.randf() < 0.25 else pace
	build.driver(step, false)
