extends "res://kit/test_case.gd"
## The blade is where it is drawn: after skeleton modifiers, and carried by the wielder.


## Its result can be read only while the skeleton updates, like that of any IK.
class Lift:
	extends SkeletonModifier3D

	func _process_modification_with_delta(_delta):
		var hand = get_skeleton().find_bone("hand")
		get_skeleton().set_bone_pose_position(hand, Vector3.UP)


func test_a_modifier_moves_the_blade_in_idle_mode():
	await _check_lift(IDLE, 1.0, "High")


func test_a_modifier_moves_the_blade_in_physics_mode():
	await _check_lift(PHYSICS, 1.0, "High")


func test_a_modifier_counts_by_its_influence():
	await _check_lift(IDLE, 0.5, "Middle")


func test_a_modifier_moves_a_blade_that_no_clip_moves():
	var fighter = build.animated_fighter()
	fighter.aim(0)
	fighter.skeleton.add_child(Lift.new())
	_add_dummies(bearing(0))
	await settle()
	fighter.trace.start_tracing()
	await settle()
	check_hits(fighter, ["High"])


func test_a_leaping_wielder_carries_the_swing_along():
	var fighters = {}
	for mode in [IDLE, PHYSICS]:
		var plot = build.plot()
		var fighter = plot.animated_fighter(mode)
		fighter.blade.radius = 0.02
		fighter.add_attack_window(0.3, 0.7)
		# It rises as it swings, so that each bearing has its own height.
		var rise = func(): fighter.position.y = 4 * fighter.progress()
		fighter.player.mixer_applied.connect(rise)
		for time in [0.37, 0.55]:
			var on_path = bearing(Clips.bearing_at(time)) + Vector3.UP * 4 * time
			plot.dummy("At%d" % roundi(time * 100), on_path, Shapes.sphere(0.02))
			plot.dummy("Above", on_path + Vector3.UP * 0.1, Shapes.sphere(0.02))
			plot.dummy("Below", on_path + Vector3.DOWN * 0.1, Shapes.sphere(0.02))
		fighter.attack()
		fighters["Idle" if mode == IDLE else "Physics"] = fighter
	await seconds(1)
	for title in fighters:
		check_hits(fighters[title], ["At37", "At55"], title)


func _check_lift(mode, influence, struck):
	var fighter = build.animated_fighter(mode)
	var lift = Lift.new()
	lift.influence = influence
	fighter.skeleton.add_child(lift)
	fighter.add_attack_window()
	_add_dummies(bearing(-10))
	fighter.attack()
	await seconds(1)
	check_hits(fighter, [struck])


func _add_dummies(at):
	build.dummy("Low", at)
	build.dummy("Middle", at + Vector3.UP * 0.5)
	build.dummy("High", at + Vector3.UP)
