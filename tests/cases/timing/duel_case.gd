extends "res://kit/test_case.gd"
## A test case for what happens to an attack between its two victims.


## A fighter whose attack meets "A" and then "B".
func duel(mode := IDLE, keyed := false) -> AnimatedFighter:
	var fighter := build.animated_fighter(mode)
	if keyed:
		fighter.add_keyed_window()
	else:
		fighter.add_attack_window()
	build.dummy("A", bearing(Clips.bearing_at(0.36)))
	build.dummy("B", bearing(Clips.bearing_at(0.57)))
	return fighter


func strike_first(fighter: AnimatedFighter) -> void:
	await settle()
	fighter.attack()
	await until(func() -> bool: return not fighter.events.hits.is_empty(), "the first blow lands")


func check_over(fighter: AnimatedFighter, names: Array) -> void:
	await seconds(1.2)
	check_hits(fighter, names)
	check(not fighter.trace.is_tracing(), "nothing is open")
	check_equal(fighter.events.closed.size(), fighter.events.opened.size(), "closings")
