extends "res://kit/test_case.gd"
## The ways in which games put a weapon in a hand.


func test_a_socket_under_a_bone_attachment_does_not_lag():
	var fighter = build.animated_fighter()
	build.dummy("Foe", bearing(-50))
	await ticks(2)
	fighter.trace.start_tracing()
	await ticks()
	await turn(fighter, -80, -20)
	check_hits(fighter, ["Foe"], "hits in the tick of the pose")


func test_a_swing_starts_from_the_bone_not_from_the_late_attachment():
	var fighter = build.animated_fighter()
	build.dummy("Behind", bearing(-50))
	build.dummy("Ahead", bearing(10))
	await ticks(2)
	fighter.aim(-20)
	fighter.trace.start_tracing()
	await ticks()
	await turn(fighter, -20, 40)
	check_hits(fighter, ["Ahead"])


func test_an_attachment_to_an_external_skeleton_follows_the_bone():
	var fighter = build.animated_fighter()
	_attach_from_outside(fighter, fighter)
	build.dummy("Foe", bearing(0))
	await swing(fighter)
	check_hits(fighter, ["Foe"])


func test_an_attachment_to_a_still_external_skeleton_follows_the_body():
	var fighter = build.animated_fighter()
	_attach_from_outside(fighter, self)
	fighter.blade.trace = fighter.trace
	fighter.aim(0)
	build.dummy("Foe", Vector3(1, 0, -1))
	await ticks(3)
	fighter.trace.start_tracing()
	for _step in 4:
		fighter.position.x += 0.3
		await ticks()
	check_hits(fighter, ["Foe"])


func test_a_trace_needs_no_character_above_it():
	var windmill = build.add(Node3D.new(), "Windmill")
	windmill.add_child(Fighter.new_blade())
	var trace = build.under(windmill).add(MeleeTrace.new(), "Trace")
	var events = Recorder.new(trace)
	build.dummy("Foe", bearing(30))
	await ticks()
	trace.start_tracing()
	windmill.rotation_degrees.y = 60
	await ticks()
	check_equal(trace.wielder, windmill, "wielder")
	check_equal(events.struck, ["Foe"])


func test_a_sphere_can_be_registered_on_a_bone():
	var fighter = _unarmed_fighter()
	var fist = fighter.trace.register_sphere_socket("fist", "slot", 0.2)
	check(fist is MeleeSocket, "it returns the socket")
	build.dummy("Reached", bearing(0, 1.79))
	build.dummy("Spared", bearing(30, 1.81))
	await swing(fighter)
	if check_hits(fighter, ["Reached"]):
		check_equal(fighter.events.hits[0].socket_id, "fist")


func test_a_capsule_can_be_registered_on_a_bone():
	var fighter = _unarmed_fighter()
	fighter.trace.register_capsule_socket("claw", "slot", 0.05, 0.4)
	build.dummy("PastTheEnd", bearing(0, 1.5) + Vector3.LEFT * 0.4)
	build.dummy("Above", bearing(-20, 1.5) + Vector3.UP * 0.2)
	await swing(fighter, -40, 0, 10)
	check_hits(fighter, ["PastTheEnd"])


func test_a_span_between_two_bones_follows_both():
	var fighter = _unarmed_fighter()
	fighter.trace.register_two_point_capsule("tail", "hand", "slot")
	build.dummy("Near", bearing(-20, 0.8))
	build.dummy("Far", bearing(20, 2.5))
	await swing(fighter)
	check_hits(fighter, ["Near"])
	fighter.events.clear()
	fighter.skeleton.set_bone_pose_position(fighter.skeleton.find_bone("slot"), bearing(0, 3))
	await swing(fighter)
	check_hits(fighter, ["Near", "Far"])


func test_an_unregistered_socket_stops_hitting():
	var fighter = _unarmed_fighter()
	fighter.trace.register_sphere_socket("fist", "slot")
	fighter.trace.register_sphere_socket("knee", "leg")
	fighter.trace.unregister_trace_socket("fist")
	check_equal(fighter.trace.get_registered_socket_ids(), ["knee"])
	build.dummy("Foe", bearing(0, 1.5))
	await swing(fighter)
	check_hits(fighter, [])


func test_unregistering_a_socket_frees_none_of_the_games_own_nodes():
	var fighter = _unarmed_fighter()
	var trace = fighter.trace
	trace.register_sphere_socket("moved", "leg").reparent(fighter.hand)
	trace.register_two_point_capsule("aimed", "leg", "slot").end_node = fighter.hand
	var ring = Node3D.new()
	trace.register_sphere_socket("worn", "leg").add_sibling(ring)
	for id in ["moved", "aimed", "worn"]:
		trace.unregister_trace_socket(id)
	await settle()
	check(is_instance_valid(fighter.hand), "the hand is still there")
	check(is_instance_valid(ring), "the ring is still there")


func test_the_attachments_of_moved_and_freed_sockets_do_not_pile_up():
	var fighter = _unarmed_fighter()
	await settle()
	var before = fighter.skeleton.get_child_count(true)
	fighter.trace.register_sphere_socket("fist", "leg").free()
	fighter.trace.register_two_point_capsule("fist", "leg", "slot").reparent(fighter)
	fighter.trace.unregister_trace_socket("fist")
	await settle()
	check_equal(fighter.skeleton.get_child_count(true), before, "the skeleton's children")


func test_a_socket_registers_with_a_trace_that_comes_later():
	var fighter = build.fighter()
	fighter.trace.free()
	await ticks()
	fighter.trace = build.under(fighter).add(MeleeTrace.new(), "Trace")
	check_equal(fighter.trace.get_registered_socket_ids(), ["Blade"])


func test_equipping_is_add_child():
	var fighter = build.fighter()
	fighter.hand.remove_child(fighter.weapon)
	check_equal(fighter.trace.get_registered_socket_ids(), [])
	fighter.blade.id = &"edge"
	fighter.hand.add_child(fighter.weapon)
	check_equal(fighter.trace.get_registered_socket_ids(), ["edge"])


func test_a_weapon_equipped_mid_swing_joins_it_from_there():
	var fighter = build.fighter()
	build.dummy("Early", bearing(20) + Vector3.UP)
	build.dummy("Late", bearing(60) + Vector3.UP)
	fighter.trace.start_tracing()
	await turn(fighter, 0, 40, 2)
	build.under(fighter.hand).add(Fighter.new_blade(), "Dagger", Fighter.HILT + Vector3.UP)
	await turn(fighter, 40, 80, 4)
	check_hits(fighter, ["Late"])


func test_a_weapon_unequipped_mid_swing_hits_no_more():
	var fighter = build.fighter()
	build.dummy("Early", bearing(20))
	build.dummy("Late", bearing(60))
	fighter.trace.start_tracing()
	await turn(fighter, 0, 40, 2)
	fighter.weapon.reparent(build.add(Node3D.new(), "Rack"))
	fighter.weapon.rotation_degrees.y = 60
	await turn(fighter, 40, 80, 2)
	check_hits(fighter, ["Early"])


func test_a_weapon_handed_over_strikes_for_its_new_holder():
	var giver = build.fighter(Vector3(5, 0, 0), "Giver")
	var taker = build.fighter()
	taker.weapon.free()
	giver.weapon.reparent(taker.hand, false)
	build.dummy("Foe", bearing(0))
	await swing(taker)
	check_hits(taker, ["Foe"])
	check_equal(giver.trace.get_registered_socket_ids(), [])


func test_a_trace_on_the_weapon_belongs_to_whoever_holds_it():
	var first = build.fighter(Vector3(5, 0, 0), "First")
	var second = build.fighter(Vector3.ZERO, "Second")
	second.trace.free()
	second.weapon.free()
	first.trace.reparent(first.weapon)
	check_equal(first.trace.wielder, first, "first wielder")
	first.weapon.reparent(second.hand, false)
	check_equal(first.trace.wielder, second, "second wielder")
	build.dummy("Foe", bearing(30))
	first.trace.start_tracing()
	await turn(second, 0, 60)
	check_hits(first, ["Foe"])


func test_a_weapon_held_by_a_remote_transform_is_swept():
	var fighter = build.fighter()
	fighter.weapon.reparent(self)
	fighter.blade.trace = fighter.trace
	var grip = build.under(fighter.hand).add(RemoteTransform3D.new(), "Grip")
	grip.remote_path = grip.get_path_to(fighter.weapon)
	build.dummy("Foe", bearing(0))
	build.dummy("OutOfReach", bearing(20, 1.7))
	fighter.aim(-60)
	await settle()
	fighter.trace.start_tracing()
	await turn(fighter, -60, 60, 4)
	await settle()
	check_hits(fighter, ["Foe"])


func _attach_from_outside(fighter, parent):
	fighter.hand.reparent(parent)
	fighter.hand.use_external_skeleton = true
	fighter.hand.external_skeleton = fighter.hand.get_path_to(fighter.skeleton)
	fighter.hand.bone_name = "hand"


## Its bone "slot" is 1.5 m out from the hand.
func _unarmed_fighter():
	var fighter = build.animated_fighter()
	fighter.weapon.free()
	fighter.skeleton.set_bone_pose_position(fighter.skeleton.find_bone("slot"), Fighter.TIP)
	return fighter
