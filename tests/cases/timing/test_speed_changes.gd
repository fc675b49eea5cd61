extends "res://kit/test_case.gd"
## A clip that changes speed just before its window, on a wielder that is moving.

const RUN_SPEED := 8.0


func test_the_wielders_run_is_swept_in_the_first_step_after_a_slow_one():
	await step_at(10)
	var fighter = build.animated_fighter(PHYSICS)
	fighter.add_attack_window(0.3, 0.32)
	await settle()
	fighter.attack()
	await until(func(): return fighter.player.current_animation_position > 0.19, "it winds up")
	fighter.player.speed_scale = 0.4
	await ticks()
	fighter.player.speed_scale = 0.2
	await ticks()
	var before = fighter.player.current_animation_position
	var run = Vector3.UP * RUN_SPEED
	var on_blade = bearing(Clips.bearing_at(0.31)) + run * (0.31 - before)
	build.dummy("Foe", on_blade, Shapes.sphere(0.03))
	fighter.player.speed_scale = 1.0
	fighter.position += run * 0.1
	await ticks(3)
	check_hits(fighter, ["Foe"])


func test_a_character_bodys_run_is_swept_when_its_clip_leaps_into_the_window():
	await step_at(10)
	var fighter = build.animated_fighter(PHYSICS)
	fighter.add_attack_window(0.8, 0.85)
	await settle()
	fighter.attack()
	await until(func(): return fighter.player.current_animation_position > 0.09, "it winds up")
	var before = fighter.player.current_animation_position
	fighter.velocity = Vector3.UP * RUN_SPEED
	var on_blade = bearing(Clips.bearing_at(0.82)) + fighter.velocity * (0.82 - before) / 9.0
	build.dummy("Foe", on_blade, Shapes.sphere(0.03))
	fighter.player.speed_scale = 9.0
	fighter.move_and_slide()
	await ticks(3)
	check_hits(fighter, ["Foe"])


func test_the_wielders_run_is_swept_when_a_player_starts_fast_enough_to_reach_its_window():
	var fighter = build.animated_fighter(PHYSICS)
	fighter.player.speed_scale = 9.0
	await _check_fast_start(fighter)


func test_the_wielders_run_is_swept_when_a_tree_starts_fast_enough_to_reach_its_window():
	var fighter = build.animated_fighter(PHYSICS)
	fighter.add_tree(Graphs.one_shot()).set("parameters/speed/scale", 9.0)
	await _check_fast_start(fighter)


## The wielder has no velocity to go by, so its pose must be kept from the clip's first step.
func _check_fast_start(fighter):
	await step_at(10)
	fighter.add_attack_window(0.5, 0.55)
	var run = Vector3.UP * RUN_SPEED
	var on_blade = bearing(Clips.bearing_at(0.52)) + run * 0.52 / 9.0
	build.dummy("Foe", on_blade, Shapes.sphere(0.03))
	await settle()
	fighter.attack()
	await ticks()
	check_near(fighter.progress(), 0.0, 1e-3, "its first pose")
	fighter.position += run * 0.1
	await ticks(3)
	check_hits(fighter, ["Foe"])
