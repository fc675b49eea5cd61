extends "res://abuse/brawl.gd"
## The short form of `cargo xtask abuse`.

const TICKS := 750


func test_a_first_brawl_leaves_every_fighter_sound() -> void:
	await _check_brawl(1)


func test_a_second_brawl_leaves_every_fighter_sound() -> void:
	await _check_brawl(2)


func _check_brawl(number: int) -> void:
	await fight(number, TICKS)
	check(judge.hit_count > 50, "blows landed")
	check(nested_act_count > 50, "handlers, hooks and effects acted")
