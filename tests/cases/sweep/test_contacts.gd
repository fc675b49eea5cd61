extends "res://kit/test_case.gd"
## The first contact: whether, where and when.

const FAR_AWAY = Vector3(3000, 0, -4000)


func test_the_point_is_on_the_target_and_the_normal_points_out_of_it():
	var fighter = build.boxer()
	var centre = Vector3(0.21, 0, -2)
	build.dummy("Ball", centre, Shapes.sphere(0.3))
	await thrust(fighter)
	# The centres are 0.35 m apart as they touch: a 3-4-5 triangle.
	var normal = Vector3(-0.6, 0, 0.8)
	check_contact(fighter, centre + normal * 0.3, normal)


func test_a_turning_blade_meets_the_near_side_of_its_target():
	var fighter = build.fighter()
	build.dummy("Ball", bearing(0))
	await swing(fighter, -60, 60, 1)
	var normal = bearing(-rad_to_deg(asin(0.15)) - 90)
	check_contact(fighter, bearing(0) + normal * 0.1, normal)


func test_a_hit_says_who_struck_whom_with_what():
	var fighter = build.fighter()
	var dummy = build.dummy("Foe", bearing(0))
	var opened = await swing(fighter)
	if not check_hits(fighter, ["Foe"]):
		return
	var hit = fighter.events.hits[0]
	check_equal(hit.swing, opened, "swing")
	check_equal(hit.target, dummy, "target")
	check_equal(hit.collider, dummy, "collider")
	check_equal(hit.collider_rid, dummy.get_rid(), "collider_rid")
	check_equal(hit.socket_id, "Blade", "socket_id")
	check_equal(hit.kind, MeleeHit.KIND_DAMAGEABLE, "kind")
	check_near(hit.direction, Vector3.FORWARD, 0.01, "direction")
	check_equal(fighter.events.story, ["opened", "hit Foe", "response Foe", "closed"])


func test_a_hit_gives_the_speed_of_the_blade():
	var fighter = build.boxer()
	build.dummy("Foe", Vector3(0, 0, -1))
	await thrust(fighter, Vector3(0, 0, -0.5), Vector3(0, 0, -1))
	if check_hits(fighter, ["Foe"]):
		var velocity = Vector3(0, 0, -0.5) / get_physics_process_delta_time()
		check_near(fighter.events.hits[0].blade_velocity, velocity, 0.1)


func test_contacts_within_a_tick_come_in_time_order():
	var fighter = build.fighter()
	build.dummy("Third", bearing(30, 0.7))
	build.dummy("First", bearing(-30, 1.4))
	build.dummy("Second", bearing(0, 0.9))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["First", "Second", "Third"])
	fighter.events.clear()
	await swing(fighter, 60, -60, 1)
	check_hits(fighter, ["Third", "Second", "First"])


func test_time_order_holds_across_sockets():
	var fighter = build.fighter()
	build.under(fighter.weapon).add(Fighter.new_blade(), "Upper", Fighter.HILT + Vector3.UP)
	build.dummy("A", bearing(-40) + Vector3.UP)
	build.dummy("B", bearing(-15))
	build.dummy("C", bearing(15) + Vector3.UP)
	build.dummy("D", bearing(40))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["A", "B", "C", "D"])


func test_the_time_of_a_hit_is_finer_than_a_tick():
	var fighter = build.boxer()
	build.dummy("Near", Vector3(0, 0, -1.5))
	build.dummy("Far", Vector3(0, 0, -3.5))
	await thrust(fighter, Vector3(0, 0, -0.5), Vector3(0, 0, -4.5))
	if check_hits(fighter, ["Near", "Far"]):
		var gap = fighter.events.hits[1].time - fighter.events.hits[0].time
		check_near(gap, get_physics_process_delta_time() / 2, 0.0001, "time between the hits")


func test_a_needle_at_any_speed_does_not_tunnel():
	var fighter = build.boxer()
	fighter.blade.radius = 0.001
	build.dummy("Foil", Vector3(0, 0, -11), Shapes.box(Vector3(1, 1, 0.001)))
	build.dummy("Wire", Vector3(0, 0, -23), Shapes.capsule(0.001, 1))
	build.dummy("Bead", Vector3(0, 0, -37), Shapes.sphere(0.001))
	build.dummy("Sheet", Vector3(0.2, 0, -43), Shapes.sheet(1))
	await thrust(fighter, Vector3(0, 0, -0.5), Vector3(0, 0, -50))
	check_hits(fighter, ["Foil", "Wire", "Bead", "Sheet"])


func test_a_thin_blade_finds_a_wire_in_a_one_tick_turn():
	var fighter = build.fighter()
	fighter.blade.radius = 0.001
	build.dummy("Wire", bearing(13, 1.49), Shapes.capsule(0.001, 1))
	await swing(fighter, -80, 80, 1)
	check_hits(fighter, ["Wire"])


func test_a_blade_that_starts_inside_a_target_hits_it():
	var fighter = build.fighter()
	build.dummy("Giant", bearing(0), Shapes.sphere(0.7))
	await ticks()
	fighter.trace.start_tracing()
	await ticks()
	if check_hits(fighter, ["Giant"]):
		check_near(fighter.events.hits[0].normal.length(), 1.0, 0.001, "length of the normal")
		check_near(fighter.events.hits[0].time, 0.0, 0.0001, "time")


func test_starting_inside_one_target_hides_no_other():
	var fighter = build.fighter()
	build.dummy("Touching", bearing(-60))
	build.dummy("Later", bearing(30))
	await swing(fighter, -60, 60, 1)
	check_hits(fighter, ["Touching", "Later"])


func test_a_target_that_walks_into_a_still_blade_is_hit():
	var fighter = build.fighter()
	var walker = build.dummy("Walker", Vector3(1, 0, -1))
	fighter.trace.start_tracing()
	await ticks(3)
	check_hits(fighter, [], "before it walks")
	walker.velocity = Vector3.LEFT * 4
	build.driver(func(_time): walker.move_and_slide())
	await seconds(0.5)
	check_contact(fighter, Vector3(0.05, 0, -1), Vector3.LEFT)


func test_a_target_is_hit_once_in_each_window():
	var fighter = build.fighter()
	var dummy = build.dummy("Foe", bearing(30))
	for _window in 2:
		fighter.trace.start_tracing()
		await turn(fighter, 0, 60, 6)
		await turn(fighter, 60, 0, 6)
		fighter.trace.stop_tracing()
	check_equal(dummy.damage_taken, [10.0, 10.0])


func test_a_swing_five_kilometres_out_is_as_exact():
	var fighter = build.fighter(FAR_AWAY)
	build.dummy("Grazed", FAR_AWAY + bearing(-20, 1.645))
	build.dummy("Spared", FAR_AWAY + bearing(0, 1.655))
	build.dummy("Wire", FAR_AWAY + bearing(20), Shapes.capsule(0.002, 1))
	build.scenery("Crate", FAR_AWAY + bearing(45, 1.3), Shapes.crate(Vector3.ONE * 0.2))
	await swing(fighter, -60, 60, 2)
	check_hits(fighter, ["Grazed", "Wire", "Crate"])


func test_a_contact_five_kilometres_out_is_in_place():
	var fighter = build.boxer(FAR_AWAY)
	build.dummy("Block", FAR_AWAY + Vector3(0, 0, -3), Shapes.box(Vector3.ONE))
	await thrust(fighter)
	check_contact(fighter, FAR_AWAY + Vector3(0, 0, -2.5), Vector3.BACK)
