extends "res://cases/effects/support/effect_case.gd"
## Hit-stop holds a character's animation still. It is measured as how far that character's clip
## falls behind a bystander's, which began at the same moment.

## Seconds: a freeze can start and end only on a frame or a tick.
const LAG_TOLERANCE = 0.05

var _attacker: AnimatedFighter
var _victim: AnimatedFighter
var _bystander: AnimatedFighter


func test_players_in_idle_mode():
	await _check_both_freeze(IDLE, false)


func test_players_in_physics_mode():
	await _check_both_freeze(PHYSICS, false)


func test_trees_in_idle_mode():
	await _check_both_freeze(IDLE, true)


func test_trees_in_physics_mode():
	await _check_both_freeze(PHYSICS, true)


func test_the_target_alone():
	await _begin()
	_freeze(0.2, TARGET)
	await _check_lags(0, 0.2)


func test_the_attacker_alone():
	await _begin()
	_freeze(0.2, ATTACKER)
	await _check_lags(0.2, 0)


func test_a_second_freeze_runs_on_from_the_first():
	await _begin(IDLE, true)
	_freeze(0.2)
	await ticks(6)
	_freeze(0.25, TARGET)
	await _check_lags(0.2, 0.35)


func test_a_short_freeze_does_not_cut_a_long_one_short():
	await _begin()
	_freeze(0.3)
	await ticks(3)
	_freeze(0.05)
	await _check_lags(0.3, 0.3)


func test_the_target_thaws_though_the_attacker_was_freed():
	await _begin(IDLE, true)
	_freeze(0.2)
	await ticks(3)
	_attacker.free()
	await seconds(0.4)
	check_near(_lag(_victim), 0.2, LAG_TOLERANCE)


func test_the_attacker_thaws_though_the_target_was_freed():
	await _begin()
	_freeze(0.2)
	await ticks(3)
	_victim.free()
	await seconds(0.4)
	check_near(_lag(_attacker), 0.2, LAG_TOLERANCE)


func test_a_character_pooled_during_a_freeze_comes_back_moving():
	await _begin()
	_freeze(0.2)
	await ticks(3)
	remove_child(_victim)
	await seconds(0.3)
	add_child(_victim)
	_victim.player.stop()
	_victim.attack()
	await seconds(0.3)
	check(_victim.progress() > 0.25, "its clip plays")


func test_a_freeze_gives_back_the_speed_and_mode_that_it_found():
	await _begin(PHYSICS)
	_victim.player.speed_scale = 0.5
	_freeze(0.1)
	await ticks(2)
	_freeze(0.1)
	await seconds(0.3)
	check_equal(_victim.player.speed_scale, 0.5, "speed_scale")
	check_equal(_victim.player.callback_mode_process, PHYSICS, "callback_mode_process")
	check(_victim.player.active and _victim.player.is_playing(), "it plays")


func test_a_freeze_does_not_start_a_mixer_that_was_off():
	await _begin(IDLE, true)
	_victim.tree.active = false
	_freeze(0.1)
	await seconds(0.3)
	check(not _victim.tree.active, "the tree is still off")


func test_a_clip_that_starts_during_a_freeze_plays_after_it():
	await _begin()
	_freeze(0.2)
	await ticks(2)
	_victim.player.play(&"hurt")
	await seconds(0.4)
	check_equal(_victim.player.current_animation, "hurt")
	check(_victim.player.current_animation_position > 0.1, "it has moved on")


func test_a_freeze_lasts_real_seconds_in_slow_motion():
	Engine.time_scale = 0.25
	await _begin()
	_freeze(0.4)
	await seconds(0.3)
	check_near(_lag(_victim), 0.1, LAG_TOLERANCE * 0.25)


func test_the_world_goes_on_and_so_does_a_frozen_characters_own_script():
	await _begin()
	var clock = build.under(_victim).driver(func(_time): pass)
	_freeze(0.4)
	await ticks(12)
	check_near(clock.time, 0.2, 0.02, "its _physics_process")
	check_equal(Engine.time_scale, 1, "time_scale")
	check(not get_tree().paused, "the game is not paused")


func test_a_swing_stays_open_through_its_own_freezes_under_a_player_and_a_tree():
	var fighters = []
	for with_tree in [false, true]:
		var plot = build.plot()
		var fighter = plot.animated_fighter()
		if with_tree:
			fighter.add_tree(Graphs.one_shot(0.05))
		fighter.add_attack_window(0.2, 0.8).damage_config = _freezing(0.2, ATTACKER)
		plot.dummy("First", bearing(-30))
		plot.dummy("Second", bearing(30))
		fighters.append(fighter)
	await settle()
	for fighter in fighters:
		fighter.attack()
	await seconds(0.9)
	check(fighters.all(func(fighter): return fighter.trace.is_tracing()), "they are still open")
	await seconds(0.6)
	for fighter in fighters:
		check_hits(fighter, ["First", "Second"])
		check_equal(fighter.events.interruptions(), [false])


func test_a_character_with_no_animation_is_no_fault():
	var fighter = boxer({"default_damage_config": _freezing(0.1, ATTACKER | TARGET)})
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Foe"])


func _check_both_freeze(mode, with_trees):
	await _begin(mode, with_trees)
	_freeze(0.25)
	await ticks(3)
	var poses = [_attacker.progress(), _victim.progress()]
	await ticks(8)
	check_equal([_attacker.progress(), _victim.progress()], poses, "poses during the freeze")
	check(poses.min() > 0.1, "they hold the pose that they had")
	await _check_lags(0.25, 0.25)


func _check_lags(attacker_lag, victim_lag):
	await seconds(0.4)
	check_near(_lag(_attacker), attacker_lag, LAG_TOLERANCE, "the attacker's lag")
	check_near(_lag(_victim), victim_lag, LAG_TOLERANCE, "the target's lag")


func _begin(mode = IDLE, with_trees = false):
	_attacker = build.animated_fighter(mode)
	_victim = build.animated_fighter(mode, ahead(2))
	_bystander = build.animated_fighter(mode, Vector3.RIGHT * 4)
	var cast = [_attacker, _victim, _bystander]
	if with_trees:
		for fighter in cast:
			fighter.add_tree(Graphs.one_shot())
	await settle()
	for fighter in cast:
		fighter.attack()
	await seconds(0.1)


func _freeze(duration, sides = ATTACKER | TARGET):
	_attacker.trace.strike_line(Vector3.ZERO, ahead(3), _freezing(duration, sides))


func _freezing(duration, sides):
	var properties = {"hit_stop_duration": duration, "affected_sides": sides}
	return config({"hit_effects": [effect(HitEffect.KIND_HIT_STOP, properties)]})


func _lag(fighter):
	return _bystander.progress() - fighter.progress()
