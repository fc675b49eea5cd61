@tool
extends "res://editor/editor_case.gd"
## The buttons that time a window.

const Clips := preload("res://kit/clips.gd")


func test_start_and_end_are_set_from_the_players_playhead() -> void:
	await desk.open()
	var window: MeleeTraceWindow = desk.find("Slash")
	var player: AnimationPlayer = desk.find("AnimationPlayer")
	own_clip("slash").add_marker(&"go", 0.1)
	window.start_marker = &"go"
	await desk.select(window)
	await desk.press("ShowClip")
	check_equal(player.assigned_animation, "slash", "the Animation panel's clip")
	check_equal(EditorInterface.get_selection().get_selected_nodes(), [window], "the selection")
	player.seek(0.25, true)
	await desk.frames()
	await desk.press("SetStart")
	check_equal([window.start_time, window.start_marker], [0.25, &""])
	player.seek(0.6, true)
	await desk.frames()
	await desk.press("SetEnd")
	check_equal(window.end_time, 0.6)
	desk.history().undo()
	desk.history().undo()
	check_equal([window.start_time, window.start_marker, window.end_time], [0.3, &"go", 0.5])


func test_the_timeline_moves_the_playhead_of_a_tag_window_and_poses_nothing() -> void:
	await desk.open()
	var window := desk.add(
		desk.find("Player"), MeleeTagWindow.new(), "Dodge", {"animation": "chop"}
	)
	var hand: Transform3D = desk.find("HandR").global_transform
	await desk.select(window)
	await desk.click_along(desk.in_inspector("Timeline"), 0.75)
	await desk.press("SetEnd")
	check_near(window.end_time, 0.75, 0.005)
	check_equal(desk.find("HandR").global_transform, hand, "the pose")


func test_the_proposal_is_near_the_frames_that_each_attack_was_made_with() -> void:
	await desk.open()
	var window: MeleeTraceWindow = desk.find("Slash")
	desk.find("Spin").free()
	var made := {
		"slash": [0.3, 0.5], "chop": [0.38, 0.53], "stab": [0.3, 0.42], "spin": [0.35, 0.74]
	}
	for clip in made:
		window.animation = clip
		await desk.select(desk.scene)
		await desk.select(window)
		await desk.press("Propose")
		check_near(window.start_time, made[clip][0], 0.05, clip + "'s start")
		check_near(window.end_time, made[clip][1], 0.05, clip + "'s end")


func test_each_window_of_a_combo_is_proposed_a_blow_of_its_own() -> void:
	await desk.open()
	var clip := own_clip("idle")
	clip.clear()
	clip.length = 2.0
	var track := clip.add_track(Animation.TYPE_ROTATION_3D)
	clip.track_set_path(track, "Skeleton3D:hips")
	for key in [[0.0, 0], [0.2, 0], [0.4, 150], [1.0, 150], [1.2, 30], [2.0, 30]]:
		clip.track_insert_key(track, key[0], Clips.yaw(key[1]))
	var spans := []
	for window_name in ["First", "Second"]:
		var window := MeleeTraceWindow.new()
		desk.add(desk.find("MeleeTrace"), window, window_name, {"animation": "idle"})
		await desk.select(window)
		await desk.press("Propose")
		spans.append([window.start_time, window.end_time])
	check_equal(spans, [[0.2, 0.4], [1.0, 1.2]])
