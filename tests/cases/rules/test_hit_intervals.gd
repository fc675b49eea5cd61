extends "res://cases/rules/support/rule_case.gd"
## How often one swing lands on one target. Each scene runs at several tick rates, with the
## clip played in render frames and in ticks.

const TICK_RATES = [10, 30, 60, 144]
## Seconds. The window spans 0.05 to 0.95 of a clip.
const OPEN_FOR = 0.9


func test_with_no_interval_a_spin_lands_once():
	await _check_at_every_rate(_spin, {}, 1)


func test_a_spin_lands_on_each_of_its_three_turns():
	await _check_at_every_rate(_spin, {"hit_reset_interval": 0.2}, 3)


func test_a_spin_skips_the_turn_that_comes_too_soon():
	await _check_at_every_rate(_spin, {"hit_reset_interval": 0.5}, 2)


func test_a_drill_lands_once_in_each_interval():
	await _check_at_every_rate(_drill, {"hit_reset_interval": 0.16}, ceili(OPEN_FOR / 0.16))


func test_a_drill_can_land_several_times_in_one_tick():
	await _check_at_every_rate(_drill, {"hit_reset_interval": 0.04}, ceili(OPEN_FOR / 0.04))


func test_the_hits_of_a_drill_are_one_interval_apart():
	Engine.physics_ticks_per_second = 10
	var fighter = _drill(PHYSICS)
	fighter.trace.hit_reset_interval = 0.16
	await _play([fighter])
	check_equal(fighter.events.hits.size(), 6, "hits")
	for index in fighter.events.hits.size():
		check_near(fighter.events.hits[index].time, index * 0.16, 0.002, "hit %d" % index)


func test_a_config_can_change_remove_or_keep_the_interval():
	var fighters = []
	for interval in [0.16, 0.0, -1.0]:
		var attack = config({"multi_hit_interval": interval})
		fighters.append(_drill(PHYSICS))
		configure(fighters[-1].trace, {"hit_reset_interval": 0.4, "default_damage_config": attack})
	check_equal(await _play(fighters), [6, 1, 3])


func test_each_target_waits_out_its_own_interval():
	var fighter = boxer({"hit_reset_interval": 0.5})
	build.dummy("Early", HELD)
	await hold(fighter, 0.2)
	build.dummy("Late", HELD)
	await seconds(0.33)
	check_hits(fighter, ["Early", "Late", "Early"])


func test_a_pause_does_not_run_the_interval_down():
	var fighter = boxer({"hit_reset_interval": 0.4})
	build.dummy("Foe", HELD)
	await hold(fighter)
	get_tree().paused = true
	await ticks(60)
	get_tree().paused = false
	await ticks(2)
	check_hits(fighter, ["Foe"], "after the pause")
	await seconds(0.4)
	check_hits(fighter, ["Foe", "Foe"], "after the interval")


func test_stopping_clears_the_record():
	var fighter = boxer({"hit_reset_interval": 5})
	build.dummy("Foe", HELD)
	await hold(fighter)
	fighter.trace.stop_tracing()
	await hold(fighter)
	check_hits(fighter, ["Foe", "Foe"])


func _check_at_every_rate(scene, properties, count):
	var fighters = [scene.call(IDLE), scene.call(PHYSICS)]
	for fighter in fighters:
		configure(fighter.trace, properties)
	for rate in TICK_RATES:
		Engine.physics_ticks_per_second = rate
		check_equal(await _play(fighters), [count, count], "hits at %d ticks a second" % rate)


## Plays each attack through, and returns how many hits each landed.
func _play(fighters):
	await settle()
	for fighter in fighters:
		fighter.events.clear()
		fighter.attack()
	await seconds(1.2)
	return fighters.map(func(fighter): return fighter.events.hits.size())


## Three turns in a second, past one foe.
func _spin(mode):
	var plot = build.plot()
	plot.dummy("Foe", bearing(Clips.FIRST_BEARING + 120))
	return _attacker(plot, mode, 1080)


## A blade that stays inside one foe.
func _drill(mode):
	var plot = build.plot()
	plot.dummy("Foe", bearing(Clips.FIRST_BEARING), Shapes.sphere(0.4))
	return _attacker(plot, mode, 10)


func _attacker(plot, mode, degrees):
	var fighter = plot.animated_fighter(mode)
	var clip = Clips.turning(Clips.FIRST_BEARING, Clips.FIRST_BEARING + degrees)
	fighter.library.add_animation(&"attack", clip)
	fighter.add_attack_window(0.05, 0.05 + OPEN_FOR)
	return fighter
