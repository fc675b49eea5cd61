extends "res://cases/timing/duel_case.gd"
## A body that frames were moving is handed to the physics engine in mid-swing.


func test_a_victim_that_goes_limp_does_not_stall_the_swing() -> void:
	var fighter := build.animated_fighter()
	fighter.add_attack_window()
	var chest := bearing(Clips.bearing_at(0.36))
	var victim := build.ragdoll("A", {"chest": chest, "head": chest + Vector3.UP * 0.4})
	build.dummy("B", bearing(Clips.bearing_at(0.57)))
	build.scenery("Floor", Vector3(0, -1.5, 0), Shapes.box(Vector3(20, 1, 20)))
	var skeleton: Skeleton3D = victim.get_node("Skeleton")
	var nod := func(time: float) -> void: skeleton.set_bone_pose_rotation(1, Clips.yaw(time * 10))
	build.driver(nod, false)
	victim.on_damage = skeleton.get_node("Simulator").physical_bones_start_simulation
	await strike_first(fighter)
	await check_over(fighter, ["A", "B"])


func test_a_carried_crate_that_is_let_go_does_not_stall_the_swing() -> void:
	var fighter := duel(PHYSICS)
	var crate: RigidBody3D = build.body(RigidBody3D.new(), "Crate", Vector3(0, 0.4, -1))
	crate.freeze = true
	crate.gravity_scale = 0
	var carry := func(time: float) -> void:
		if crate.freeze:
			crate.position.x = time * 0.1
	build.driver(carry, false)
	await strike_first(fighter)
	crate.freeze = false
	await check_over(fighter, ["A", "B"])
