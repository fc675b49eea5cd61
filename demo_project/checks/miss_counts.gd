extends "res://checks/check.gd"
## Opens the comparison from the menu, and checks its counts at several tick rates.

const GAME := preload("res://game/game.tscn")
const SWINGS := 9


func _run() -> void:
	var game: Game = GAME.instantiate()
	add_child(game)
	await tap(&"menu", true)
	expect(get_tree().paused, "the menu pauses the game")
	for action: StringName in [&"ui_down", &"ui_down", &"ui_accept"]:
		await tap(action, true)
		await seconds(0.1)
	var comparison := game.stage as Comparison
	expect(comparison != null, "a gamepad opens the comparison")
	if comparison == null:
		return
	var at_10 := await _area_misses(comparison, 10)
	var at_60 := await _area_misses(comparison, 60)
	var at_240 := await _area_misses(comparison, 240)
	expect(at_10 > at_60 and at_60 > at_240, "the area misses less at each higher rate")
	expect(at_240 < 0.05, "the area is set up fairly, so that enough ticks mend it")
	game.session.leave()
	expect_equal(Engine.physics_ticks_per_second, 60, "the tick rate back in the arena")


## Returns the share that the area missed.
func _area_misses(comparison: Comparison, rate: int) -> float:
	comparison.slider.value = rate
	for _swing in SWINGS:
		await comparison.swing_judged
	var area := comparison.area_lane
	var trace := comparison.trace_lane
	var counts := [rate, area.touched, area.missed, trace.missed]
	print("%d ticks a second: of %d balls touched, Area3D missed %d and MeleeTrace %d" % counts)
	expect(trace.touched > 0 and trace.touched == area.touched, "both face the same balls")
	expect_equal([trace.missed, trace.false_hits], [0, 0], "MeleeTrace's misses and false hits")
	return float(area.missed) / area.touched
