extends "res://kit/test_case.gd"
## The physics server is a tick behind the nodes, and with threaded physics it is also behind on
## what exists. A still blade is open in each test, and each check follows the very next sweep.

const ON_BLADE = Vector3(0, 0, -1)
const BESIDE_BLADE = Vector3(0.3, 0, -1)

var _fighter


func _ready():
	_fighter = build.fighter()


func test_a_character_that_slides_onto_the_blade():
	var foe = build.dummy("Foe", BESIDE_BLADE)
	await _open()
	foe.velocity = (ON_BLADE - BESIDE_BLADE) / get_physics_process_delta_time()
	foe.move_and_slide()
	await _check_next_sweep_hits(["Foe"])


func test_bodies_and_areas_that_are_put_onto_the_blade():
	_fighter.trace.trace_filter = MeleeTraceFilter.new()
	_fighter.trace.trace_filter.scenery_shields = false
	var lift = AnimatableBody3D.new()
	lift.sync_to_physics = false
	var movers = [
		build.dummy_with_hurtbox("Hurt", Vector3(0.2, 0, -0.6)),
		build.body(lift, "Lift", Vector3(0.25, 0, -1)),
		build.scenery("Post", Vector3(0.3, 0, -1.4)),
	]
	await _open()
	for mover in movers:
		mover.position.x = 0
	await _check_next_sweep_hits(["Hurt", "Lift", "Post"])


func test_a_hurtbox_whose_bone_is_posed_onto_the_blade():
	var foe = build.dummy_with_bone("Foe", BESIDE_BLADE)
	await _open()
	foe.get_node("Skeleton").set_bone_pose_position(0, ON_BLADE - BESIDE_BLADE)
	await _check_next_sweep_hits(["Foe"])


func test_a_ragdoll_bone_that_is_posed_onto_the_blade():
	var foe = build.ragdoll("Foe", {"head": BESIDE_BLADE})
	await _open()
	foe.get_node("Skeleton").set_bone_pose_position(0, ON_BLADE)
	await _check_next_sweep_hits(["Foe"])


func test_a_character_that_steps_aside_as_the_blade_comes():
	var foe = build.dummy("Foe", bearing(40, 1.5))
	await _open()
	foe.position = bearing(40, 1.8)
	_fighter.aim(42)
	await _check_next_sweep_hits([])


func test_a_body_added_on_the_blade():
	await _open()
	build.dummy("Spawn", ON_BLADE)
	await _check_next_sweep_hits(["Spawn"])


func test_a_body_added_and_then_placed_is_not_hit_where_it_was_added():
	await _open()
	build.dummy("Spawn", ON_BLADE).position = Vector3(30, 0, 0)
	await _check_next_sweep_hits([])
	await _check_next_sweep_hits([])


func test_a_body_added_and_then_placed_on_the_blade_is_hit_by_the_next_tick():
	await _open()
	build.dummy("Spawn", Vector3(30, 0, 0)).position = ON_BLADE
	await ticks()
	await _check_next_sweep_hits(["Spawn"])


func test_bodies_freed_or_removed_as_the_blade_comes():
	var freed = build.dummy("Freed", bearing(15))
	var queued = build.dummy("Queued", bearing(30))
	var removed = build.dummy("Removed", bearing(45))
	build.dummy("Foe", bearing(60))
	await _open()
	freed.free()
	queued.queue_free()
	remove_child(removed)
	_fighter.aim(70)
	await _check_next_sweep_hits(["Foe"])
	removed.free()


# Asking Godot Physics for a shape index that is gone kills the process.
func test_a_body_stripped_of_its_shapes_as_the_blade_comes():
	var stripped = build.dummy("Stripped", bearing(20))
	Shapes.attach(stripped, Shapes.hull(Vector3.ONE * 0.1))
	build.dummy("Foe", bearing(60))
	await _open()
	for holder in stripped.get_children():
		holder.free()
	_fighter.aim(70)
	await _check_next_sweep_hits(["Foe"])


func _open():
	await settle()
	_fighter.trace.start_tracing()
	await ticks(2)
	check_hits(_fighter, [], "at rest")


func _check_next_sweep_hits(names):
	await ticks()
	check_hits(_fighter, names)
