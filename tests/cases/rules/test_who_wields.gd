extends "res://cases/rules/support/rule_case.gd"
## Which node is the wielder, and what is spared for being part of it.


func test_the_nearest_character_above_the_trace():
	var nodes = _chain([CharacterBody3D.new(), CharacterBody3D.new(), Node3D.new(), Node.new()])
	check_equal(_trace_under(nodes[-1]).wielder, nodes[1])


func test_a_node_with_a_melee_target_that_is_nearer_than_a_character():
	var nodes = _chain([CharacterBody3D.new(), Node3D.new(), Node3D.new()])
	mark(nodes[1])
	check_equal(_trace_under(nodes[-1]).wielder, nodes[1])


func test_a_character_beats_a_nearer_rigid_body():
	var nodes = _chain([CharacterBody3D.new(), RigidBody3D.new()])
	check_equal(_trace_under(nodes[-1]).wielder, nodes[0])


func test_a_rigid_body_beats_a_nearer_node_3d():
	var nodes = _chain([RigidBody3D.new(), RigidBody3D.new(), Node3D.new()])
	check_equal(_trace_under(nodes[-1]).wielder, nodes[1])


func test_the_nearest_node_3d_is_the_last_resort():
	var nodes = _chain([StaticBody3D.new(), Node3D.new(), Node.new()])
	check_equal(_trace_under(nodes[-1]).wielder, nodes[1])


func test_a_wielder_that_is_set_beats_the_one_that_would_be_found():
	var nodes = _chain([Node3D.new(), CharacterBody3D.new()])
	var trace = _trace_under(nodes[-1])
	trace.wielder = nodes[0]
	check_equal(trace.wielder, nodes[0], "set")
	trace.wielder = null
	check_equal(trace.wielder, nodes[1], "cleared")


func test_a_sword_that_is_picked_up_fights_for_its_holders_team():
	var sword = build.add(configure(RigidBody3D.new(), {"freeze": true}), "Sword")
	var trace = configure(_trace_under(sword), {"team_filter": MeleeTrace.TEAM_ENEMIES_ONLY})
	var events = Recorder.new(trace)
	sword.add_child(Fighter.new_blade())
	check_equal(trace.wielder, sword, "on the ground")
	var holder = build.dummy("Holder", Vector3.ZERO, Shapes.sphere(0.6))
	mark(holder, {"team": 1})
	sword.reparent(holder)
	mark(build.dummy("Ally", ahead(1)), {"team": 1})
	var foe = defender("Foe", ahead(1.4))
	await ticks(2)
	trace.start_tracing()
	await ticks(2)
	if check_equal(events.struck, ["Foe"]):
		check_equal(foe.infos[0].instigator, holder, "instigator")


func test_a_rider_spares_its_horse_and_the_horses_hurtboxes():
	var horse = build.dummy("Horse", Vector3.ZERO)
	Shapes.attach(horse, Shapes.sphere(0.2), ahead(1))
	build.under(horse).area("HeadHurtbox", ahead(1.5))
	var saddle = build.under(horse).add(Marker3D.new(), "Saddle")
	var rider = build.under(saddle).boxer()
	build.dummy("Foe", ahead(3))
	await thrust(rider)
	check_hits(rider, ["Foe"])


func test_a_rider_spares_the_rigid_cart_that_it_stands_in():
	var cart = barrel("Cart", ahead(1))
	var rider = build.under(cart).boxer(Vector3.BACK)
	build.dummy("Foe", ahead(3))
	await thrust(rider)
	check_hits(rider, ["Foe"])


func test_a_horse_is_fair_game_after_dismounting():
	var horse = build.dummy("Horse", ahead(1))
	var rider = build.under(horse).boxer(Vector3.BACK)
	await thrust(rider)
	check_hits(rider, [], "mounted")
	rider.reparent(self)
	await thrust(rider)
	check_hits(rider, ["Horse"], "on foot")


func test_a_static_level_that_holds_the_wielder_is_no_mount():
	var level = wall(2)
	var fighter = build.under(level).boxer(-level.position)
	await thrust(fighter)
	check_hits(fighter, ["Wall"])


func test_a_wielders_own_ragdoll_is_spared():
	var fighter = boxer()
	build.under(fighter).ragdoll("Model", {"arm": ahead(1)})
	build.dummy("Foe", ahead(2))
	await thrust(fighter)
	check_hits(fighter, ["Foe"])


func test_something_picked_up_in_mid_swing_is_spared_from_then_on():
	var fighter = boxer({"hit_reset_interval": 0.1})
	var prop = crate("Crate", HELD)
	await hold(fighter)
	prop.reparent(fighter)
	prop.damage_taken.clear()
	await seconds(0.3)
	check("Crate" in fighter.events.struck, "it was hit before")
	check_equal(prop.damage_taken, [])


## Puts each node under the one before it.
func _chain(nodes):
	var parent = self
	for node in nodes:
		parent.add_child(node)
		parent = node
	return nodes


func _trace_under(node):
	return build.under(node).add(MeleeTrace.new(), "Trace")
