extends "res://abuse/brawl.gd"
## The short form of `cargo xtask abuse`.

const Edits := preload("res://abuse/acts/edits.gd")

const TICKS := 750


func test_a_first_brawl_leaves_every_fighter_sound() -> void:
	await _check_brawl(1)


func test_a_second_brawl_leaves_every_fighter_sound() -> void:
	await _check_brawl(2)


func test_a_seek_that_is_still_waiting_does_not_skip_the_last_blow() -> void:
	var fighter := await _fighter_with_no_tree()
	fighter.add_tree(Graphs.one_shot())
	await settle()
	fighter.tree.set("parameters/seek/seek_request", 0.9)
	await _finish()


func test_a_seek_that_paused_a_player_does_not_skip_the_last_blow() -> void:
	var fighter := await _fighter_with_no_tree()
	fighter.player.speed_scale = -1.0
	fighter.attack()
	fighter.player.seek(0.9, true)
	await _finish()


func test_a_ragdoll_that_was_moved_at_time_scale_0_falls_soundly() -> void:
	var ragdoll := build.ragdoll("Ragdoll", {"hips": Vector3.ZERO})
	var hips: PhysicalBone3D = ragdoll.get_node("Skeleton/Simulator/hips")
	await settle()
	Engine.time_scale = 0.0
	await settle()
	hips.global_position = Vector3.ONE
	hips.force_update_transform()
	Engine.time_scale = 1.0
	await ticks()
	Edits.let_fall(hips.get_parent())
	await settle()
	check(hips.global_position.is_finite() and hips.global_position.y < 0.0, "it is falling")


func _fighter_with_no_tree() -> AnimatedFighter:
	await _prepare(1)
	var fighter := _stage.armoury.plain_fighter()
	if fighter.tree != null:
		fighter.tree.free()
	_stage.enlist(fighter, Stage.FIGHTER_GROUP)
	return fighter


func _check_brawl(number: int) -> void:
	await fight(number, TICKS)
	check(judge.hit_count > 50, "blows landed")
	check(nested_act_count > 50, "handlers, hooks and effects acted")
