extends "res://cases/rules/support/rule_case.gd"
## A wall can end a swing. No foe here is behind one, so shielding plays no part.

const Level := preload("res://cases/rules/support/level.gd")

## Degrees. Tilted down this far, the tip of the blade drags through the floor.
const DRAGGING = -40


func test_a_wall_ends_the_swing_and_nothing_later_in_that_tick_lands():
	var fighter = _between_foes(build.fighter())
	spawn("pillar", bearing(0))
	await swing(fighter, -60, 60, 1)
	var story = ["opened", "hit Before", "response Before", "hit Pillar", "blocked Pillar"]
	check_equal(fighter.events.story, story + ["closed"])
	check_equal(fighter.events.interruptions(), [true])
	check_equal(fighter.events.signals_outside_physics, 0)


func test_the_block_says_where_the_blade_met_the_wall():
	var fighter = boxer({"stop_on_scenery": true})
	var stone = wall(2)
	await thrust(fighter)
	if check_equal(fighter.events.blocked.size(), 1, "blocks"):
		var hit = fighter.events.blocked[0]
		check_equal(hit.collider, stone, "collider")
		check_equal(hit.kind, SCENERY, "kind")
		check_near(hit.position, ahead(1.95), POINT_TOLERANCE, "position")
		check_near(hit.normal, Vector3.BACK, NORMAL_TOLERANCE, "normal")


func test_it_is_off_by_default():
	var fighter = _between_foes(build.fighter())
	fighter.trace.stop_on_scenery = false
	spawn("pillar", bearing(0))
	await swing(fighter)
	check_hits(fighter, ["Before", "Pillar", "After"])
	check_equal(fighter.events.blocked, [])


func test_a_blocked_window_stays_shut_until_its_clip_plays_again():
	var fighter = _between_foes(build.animated_fighter())
	var window = fighter.add_attack_window(0.1, 0.9)
	var pillar = spawn("pillar", bearing(0))
	fighter.attack()
	await seconds(0.6)
	check(not window.is_open() and not fighter.trace.is_tracing(), "it is shut")
	await seconds(0.5)
	check_hits(fighter, ["Before", "Pillar"])
	check_equal(fighter.events.opened.size(), 1, "openings")
	pillar.free()
	fighter.events.clear()
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["Before", "After"], "the next attack")


func test_a_handler_can_play_a_recoil():
	var fighter = _between_foes(build.animated_fighter())
	fighter.add_attack_window(0.1, 0.9)
	spawn("pillar", bearing(0))
	fighter.trace.swing_blocked.connect(func(_hit): fighter.player.play(&"hurt"))
	fighter.attack()
	await seconds(1)
	check_equal(fighter.player.current_animation, "hurt")
	check_hits(fighter, ["Before", "Pillar"])
	check_equal(fighter.events.interruptions(), [true])


func test_a_wall_stops_only_the_hand_that_met_it():
	var fighter = _between_foes(build.fighter())
	build.under(fighter.weapon).add(Fighter.new_blade(), "Upper", Fighter.HILT + Vector3.UP)
	build.scenery("Post", bearing(0))
	build.dummy("High", bearing(30) + Vector3.UP)
	fighter.aim(-60)
	await ticks(2)
	var low = fighter.trace.start_tracing(["Blade"])
	var high = fighter.trace.start_tracing(["Upper"])
	await turn(fighter, -60, 60)
	check_hits(fighter, ["Before", "Post", "High"])
	check(fighter.trace.is_tracing(high) and not fighter.trace.is_tracing(low), "one is left")


func test_a_wall_stops_a_swing_that_has_reached_its_limit():
	var fighter = _between_foes(build.fighter())
	fighter.trace.max_targets_per_swing = 1
	spawn("pillar", bearing(0))
	await swing(fighter)
	check_equal(fighter.events.blocked.size(), 1, "blocks")


func test_loose_bodies_corpses_and_breakables_never_block():
	var fighter = boxer({"stop_on_scenery": true})
	barrel("Barrel", ahead(1))
	corpse("Corpse", ahead(1.5))
	crate("Crate", ahead(2))
	build.dummy("Foe", ahead(3))
	await thrust(fighter)
	check_hits(fighter, ["Barrel", "Corpse", "Crate", "Foe"])
	check_equal(fighter.events.blocked, [])


func test_brushing_the_floor_underfoot_does_not_end_the_swing():
	var fighter = _dragging()
	_add_floor()
	await swing(fighter)
	check_hits(fighter, ["Floor", "Before", "After"])
	check_equal(fighter.events.blocked, [])


func test_brushing_the_next_floor_tile_does_not_end_the_swing():
	var fighter = _dragging()
	var tile = Shapes.box(Vector3(4, 1, 1))
	build.scenery("Underfoot", Vector3(0, Level.FLOOR_HEIGHT - 0.5, 0), tile)
	build.scenery("Next", Vector3(0, Level.FLOOR_HEIGHT - 0.5, -1), tile)
	await swing(fighter)
	check("After" in fighter.events.struck, "the swing goes on")
	check_equal(fighter.events.blocked, [])


func test_floor_stops_swing_makes_the_floor_a_wall():
	var fighter = _dragging()
	fighter.trace.floor_stops_swing = true
	_add_floor()
	await swing(fighter)
	check_equal(fighter.events.story, ["opened", "hit Floor", "blocked Floor", "closed"])


func test_a_level_mesh_stops_the_swing_at_its_wall_after_its_floor_was_brushed():
	var fighter = _dragging()
	build.scenery("Level", Vector3.ZERO, Level.floor_and_wall(Vector3.LEFT * 0.65))
	for tick_count in [1, 12]:
		fighter.events.clear()
		await swing(fighter, -60, 70, tick_count)
		check("Before" in fighter.events.struck, "the floor let it go on")
		check("After" not in fighter.events.struck, "the wall did not")
		if check_equal(fighter.events.blocked.size(), 1, "blocks"):
			check_near(fighter.events.blocked[0].position.x, -0.65, POINT_TOLERANCE, "x")
			check_near(fighter.events.blocked[0].normal, Vector3.RIGHT, NORMAL_TOLERANCE, "normal")


func test_a_ceiling_stops_the_swing():
	var fighter = boxer({"stop_on_scenery": true})
	build.scenery("Ceiling", Vector3.UP * 1.5, Shapes.box(Vector3(6, 0.2, 6)))
	await thrust(fighter, ahead(0.5), ahead(0.5) + Vector3.UP * 2)
	check_equal(fighter.events.story, ["opened", "hit Ceiling", "blocked Ceiling", "closed"])


func _between_foes(fighter):
	fighter.trace.stop_on_scenery = true
	build.dummy("Before", bearing(-35))
	build.dummy("After", bearing(35))
	return fighter


## A fighter that keeps to the ground as a game's would, with two foes on its lowered blade's path.
func _dragging():
	var fighter = build.fighter()
	fighter.trace.stop_on_scenery = true
	fighter.hand.rotation_degrees.x = DRAGGING
	var on_blade = ahead(0.65).rotated(Vector3.RIGHT, deg_to_rad(DRAGGING))
	build.dummy("Before", on_blade.rotated(Vector3.UP, deg_to_rad(-20)))
	build.dummy("After", on_blade.rotated(Vector3.UP, deg_to_rad(60)))
	# A threaded server puts a new body in its space only when the tick ends.
	var born = Engine.get_physics_frames()
	var fall = func(_time):
		fighter.velocity = Vector3.DOWN
		if Engine.get_physics_frames() > born:
			fighter.move_and_slide()
	build.driver(fall)
	return fighter


func _add_floor():
	build.scenery("Floor", Vector3.UP * (Level.FLOOR_HEIGHT - 0.5), Shapes.box(Vector3(10, 1, 10)))
