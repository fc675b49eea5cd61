extends "res://cases/timing/path_case.gd"
## Rigs of every kind play a flourish that weaves up and down four times a second, so that no
## curve through the poses of a 10 Hz frame rate comes near it.

const SPAN = Vector2(0.13, 0.77)


func test_a_plain_skeleton():
	await check_path(_rig, &"flourish", SPAN)


func test_motion_scale():
	var make = func(builder):
		var fighter = _rig(builder)
		fighter.skeleton.motion_scale = 1.7
		return fighter
	await check_path(make, &"flourish", SPAN)


func test_a_retargeted_skeleton_found_by_its_unique_name():
	var make = func(builder):
		var fighter = _rig(builder, _flourish("%GeneralSkeleton"))
		fighter.skeleton.name = "GeneralSkeleton"
		fighter.skeleton.owner = fighter.model
		fighter.skeleton.unique_name_in_owner = true
		return fighter
	await check_path(make, &"flourish", SPAN)


func test_a_clip_in_a_separate_library():
	var moves = AnimationLibrary.new()
	moves.add_animation(&"flourish", _flourish())
	var make = func(builder):
		var fighter = _rig(builder, Clips.turning(0, 0))
		fighter.player.add_animation_library(&"moves", moves)
		return fighter
	await check_path(make, &"moves/flourish", SPAN)


func test_a_compressed_clip():
	var clip = _flourish()
	clip.compress()
	check(clip.track_is_compressed(0), "the clip is compressed")
	await check_path(_rig.bind(clip), &"flourish", SPAN)


func test_sparse_keys_with_cubic_interpolation():
	var clip = _flourish("Skeleton", 1.0, 13)
	for track in clip.get_track_count():
		clip.track_set_interpolation_type(track, Animation.INTERPOLATION_CUBIC)
	await check_path(_rig.bind(clip), &"flourish", SPAN)


func test_root_motion():
	var clip = _flourish()
	var lunge = func(time): return Vector3(0, 0, -1.5 * smoothstep(0.3, 0.55, time))
	Clips.bake(clip, Animation.TYPE_POSITION_3D, "Skeleton:root", lunge)
	var make = func(builder):
		var fighter = _rig(builder, clip)
		fighter.player.root_motion_track = "Skeleton:root"
		return fighter
	await check_path(make, &"flourish", SPAN)


func test_a_rig_in_centimetres():
	var make = func(builder):
		var fighter = _rig(builder, _flourish("Skeleton", 100.0))
		fighter.model.scale = Vector3.ONE * 0.01
		fighter.weapon.scale = Vector3.ONE * 100
		return fighter
	await check_path(make, &"flourish", SPAN)


func test_scale_keys_that_shear_the_hand():
	var clip = _flourish()
	var squash = func(time): return Vector3.ONE + Vector3(0.3, -0.3, -0.1) * sin(time * 19)
	Clips.bake(clip, Animation.TYPE_SCALE_3D, "Skeleton:root", squash)
	await check_path(_rig.bind(clip), &"flourish", SPAN)


func test_a_weapon_on_an_unanimated_bone_with_a_rest_pose():
	var make = func(builder):
		var fighter = _rig(builder)
		var slot = fighter.skeleton.find_bone("slot")
		fighter.skeleton.set_bone_rest(
			slot, Transform3D(Basis(Vector3.RIGHT, 0.5), bearing(0, 0.2))
		)
		fighter.skeleton.reset_bone_pose(slot)
		fighter.hand.bone_name = "slot"
		return fighter
	await check_path(make, &"flourish", SPAN)


func test_a_node_moved_by_3d_tracks():
	var clip = Animation.new()
	Clips.bake(clip, Animation.TYPE_ROTATION_3D, "Hand", _turn)
	Clips.bake(clip, Animation.TYPE_POSITION_3D, "Hand", _reach)
	await check_path(_node_rig.bind(clip), &"flourish", SPAN)


func test_a_node_moved_by_value_tracks():
	var clip = Animation.new()
	Clips.bake(clip, Animation.TYPE_VALUE, "Hand:rotation", _angles)
	Clips.bake(clip, Animation.TYPE_VALUE, "Hand/Weapon:position", _reach)
	await check_path(_node_rig.bind(clip), &"flourish", SPAN)


func test_a_node_moved_by_bezier_tracks():
	var clip = Animation.new()
	for axis in 2:
		var track = clip.add_track(Animation.TYPE_BEZIER)
		clip.track_set_path(track, "Hand:rotation:" + "xy"[axis])
		for key in 8:
			var time = key / 7.0
			var handle = Vector2(0.05, 0.1)
			clip.bezier_track_insert_key(track, time, _angles(time)[axis], -handle, handle)
	await check_path(_node_rig.bind(clip), &"flourish", SPAN)


func _rig(builder, clip = null):
	var fighter = builder.animated_fighter()
	fighter.blade.radius = 0.02
	for stock_clip in fighter.library.get_animation_list():
		fighter.library.remove_animation(stock_clip)
	fighter.library.add_animation(&"flourish", clip if clip else _flourish())
	return fighter


func _node_rig(builder, clip):
	var fighter = builder.fighter()
	fighter.blade.radius = 0.02
	var library = AnimationLibrary.new()
	library.add_animation(&"flourish", clip)
	builder.under(fighter).add(AnimationPlayer.new(), "AnimationPlayer")
	fighter.get_node("AnimationPlayer").add_animation_library(&"", library)
	return fighter


func _flourish(skeleton = "Skeleton", units_per_metre = 1.0, steps = 30):
	var clip = Animation.new()
	var lean = func(time): return Quaternion(Vector3.BACK, 0.3 * sin(time * 9))
	var reach = func(time): return _reach(time) * units_per_metre
	Clips.bake(clip, Animation.TYPE_ROTATION_3D, skeleton + ":root", lean, steps)
	Clips.bake(clip, Animation.TYPE_ROTATION_3D, skeleton + ":hand", _turn, steps)
	Clips.bake(clip, Animation.TYPE_POSITION_3D, skeleton + ":hand", reach, steps)
	return clip


func _angles(time):
	return Vector3(0.4 * sin(time * 25), lerpf(-2, 2, smoothstep(0, 1, time)), 0)


func _turn(time):
	return Quaternion.from_euler(_angles(time))


func _reach(time):
	return Vector3(0.1 * sin(time * 31), 0.15 * cos(time * 22), -0.2)
