extends "res://cases/effects/support/effect_case.gd"
## Impulses on rigid bodies and ragdolls, and knockback for characters.

## Metres a second. Damping takes a little in the ticks before a speed is read.
const SPEED_TOLERANCE = 0.05


class Staggering:
	extends "res://kit/dummy.gd"
	var knocks := []

	func apply_knockback(impulse: Vector3) -> void:
		knocks.append(impulse)


func test_overall_force_shoves_a_prop_with_no_script_along_the_blow():
	var prop = barrel("Barrel", ahead(2))
	prop.mass = 2
	await _shove({"hit_overall_force": 4})
	check_near(prop.linear_velocity, ahead(2), SPEED_TOLERANCE, "velocity")
	check_near(prop.angular_velocity, Vector3.ZERO, SPEED_TOLERANCE, "spin")


func test_a_sleeping_prop_with_a_script_is_shoved_once():
	var prop = receiving(barrel("Barrel", ahead(2)))
	await ticks(2)
	prop.sleeping = true
	await _shove({"hit_overall_force": 2, "run_on_scenery_hits": true})
	check_near(prop.linear_velocity, ahead(2), SPEED_TOLERANCE)


func test_a_prop_struck_on_its_hurtbox_is_shoved():
	var prop = barrel("Barrel", ahead(2))
	receiving(build.under(prop).area("Hurtbox", Vector3.ZERO))
	await _shove({"hit_overall_force": 2})
	check_near(prop.linear_velocity, ahead(2), SPEED_TOLERANCE)


func test_bone_force_acts_at_the_contact_point():
	var plank = barrel("Plank", Vector3(0.5, 0, -2), Shapes.box(Vector3(2, 0.2, 0.2)))
	await _shove({"hit_bone_force": 1}, _authored(Vector3.FORWARD))
	check_near(plank.linear_velocity, ahead(1), SPEED_TOLERANCE, "velocity")
	check(plank.angular_velocity.y < -0.5, "its struck left end swings away")


func test_bone_force_acts_at_the_middle_if_a_script_has_spoilt_the_contact_point():
	var prop = barrel("Barrel", ahead(2))
	var fighter = boxer_with([effect(HitEffect.KIND_IMPULSE, {"hit_bone_force": 1})])
	fighter.trace.melee_hit.connect(func(hit): hit.position = Vector3(NAN, INF, 0))
	await thrust(fighter)
	await ticks()
	check_near(prop.angular_velocity, Vector3.ZERO, SPEED_TOLERANCE, "spin")
	check(prop.linear_velocity.is_finite() and prop.linear_velocity.z < -0.9, "it is shoved")


func test_rotational_force_sends_a_body_tumbling_on_the_spot():
	var prop = barrel("Barrel", ahead(2), Shapes.box(Vector3.ONE))
	await _shove({"hit_rotational_force": 1})
	check(prop.angular_velocity.length() > 1, "it tumbles")
	check_near(prop.linear_velocity, Vector3.ZERO, SPEED_TOLERANCE, "velocity")


func test_the_impulse_follows_an_authored_direction():
	var prop = barrel("Barrel", ahead(2))
	await _shove({"hit_overall_force": 2}, _authored(Vector3.UP))
	check_near(prop.linear_velocity, Vector3.UP * 2, SPEED_TOLERANCE)


func test_frozen_and_static_bodies_stay_put():
	var frozen = barrel("Frozen", ahead(1))
	frozen.freeze = true
	var stone = wall(2)
	await _shove({"hit_overall_force": 50, "hit_bone_force": 50, "run_on_scenery_hits": true})
	check_equal([frozen.position, stone.position], [ahead(1), ahead(2)])


func test_bone_force_moves_only_the_struck_limb_of_a_ragdoll():
	var foe = _ragdoll()
	_go_limp(foe)
	await _shove({"hit_bone_force": 2})
	check_near(_speed_of(foe, "chest"), ahead(2), SPEED_TOLERANCE, "chest")
	check_near(_speed_of(foe, "head"), Vector3.ZERO, SPEED_TOLERANCE, "head")


func test_overall_force_is_shared_across_a_ragdolls_bones():
	var foe = _ragdoll()
	_go_limp(foe)
	await _shove({"hit_overall_force": 2})
	for bone in ["chest", "head"]:
		check_near(_speed_of(foe, bone), ahead(1), SPEED_TOLERANCE, bone)


func test_a_killing_blow_on_the_capsule_throws_the_ragdoll_that_it_starts():
	var foe = _ragdoll()
	Shapes.attach(foe, Shapes.capsule(0.3, 1.8))
	foe.on_damage = _go_limp.bind(foe)
	await _shove({"hit_overall_force": 2})
	check_near(_speed_of(foe, "head"), ahead(1), SPEED_TOLERANCE)


func test_a_character_with_apply_knockback_is_handed_the_impulse_and_nothing_else():
	var foe = build.body(Staggering.new(), "Foe", ahead(2))
	var signalled = _listen_for_knockback(foe)
	await _shove({"hit_overall_force": 3, "hit_bone_force": 5})
	check_equal(foe.knocks, [ahead(3)])
	check_equal(signalled, [], "knockback_received")
	check_equal(foe.velocity, Vector3.ZERO, "velocity")


func test_otherwise_a_listener_on_its_melee_target_is():
	var foe = build.dummy("Foe", ahead(2))
	var signalled = _listen_for_knockback(foe)
	await _shove({"hit_overall_force": 3})
	check_equal(signalled, [ahead(3)])
	check_equal(foe.velocity, Vector3.ZERO, "velocity")


func test_otherwise_the_impulse_is_added_to_its_velocity():
	var foe = build.dummy_with_bone("Foe", ahead(2))
	mark(foe)
	foe.velocity = Vector3.RIGHT
	await _shove({"hit_overall_force": 3})
	check_near(foe.velocity, Vector3.RIGHT + ahead(3), 0.001)


func test_a_standing_character_struck_on_a_ragdoll_bone_is_knocked_back():
	var foe = _ragdoll()
	await _shove({"hit_overall_force": 3})
	check_near(foe.velocity, ahead(3), 0.001)


func test_an_impulse_aimed_at_the_attacker_warns_once_and_reaches_only_the_target():
	expect_fault(["affected_sides"])
	var properties = {"hit_overall_force": 3, "affected_sides": ATTACKER | TARGET}
	var fighter = boxer_with([effect(HitEffect.KIND_IMPULSE, properties)])
	var foe = build.dummy("Foe", ahead(2))
	await thrust(fighter)
	await thrust(fighter)
	check_equal(fighter.velocity, Vector3.ZERO, "the attacker")
	check_near(foe.velocity, ahead(6), 0.001, "the target")


func _shove(forces, config_properties = {}):
	var none = {"hit_bone_force": 0, "hit_overall_force": 0, "hit_rotational_force": 0}
	var impulse = effect(HitEffect.KIND_IMPULSE, forces.merged(none))
	await thrust(boxer_with([impulse], config_properties))
	await ticks()


func _authored(direction):
	return {"use_authored_hit_direction": true, "authored_hit_direction_local": direction}


## Two weightless bones of 1 kg with no joint between them.
func _ragdoll():
	var spot = build.under(build.add(Node3D.new(), "Spot", ahead(2)))
	var foe = spot.ragdoll("Foe", {"chest": Vector3.ZERO, "head": Vector3.UP * 0.6})
	for bone in foe.get_node("Skeleton/Simulator").get_children():
		configure(bone, {"gravity_scale": 0, "collision_mask": 0})
	return foe


func _go_limp(foe):
	foe.get_node("Skeleton/Simulator").physical_bones_start_simulation()


func _speed_of(foe, bone):
	var rid = foe.get_node("Skeleton/Simulator/" + bone).get_rid()
	return PhysicsServer3D.body_get_state(rid, PhysicsServer3D.BODY_STATE_LINEAR_VELOCITY)


func _listen_for_knockback(character):
	var impulses = []
	mark(character).knockback_received.connect(func(impulse): impulses.append(impulse))
	return impulses
