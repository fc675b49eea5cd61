@tool
extends "res://editor/editor_case.gd"
## What selecting a window draws and lists.

const BOTH := ["Right: hit", "Left: hit"]


func test_it_lists_the_hits_that_the_game_lands_at_the_same_times() -> void:
	await desk.open()
	desk.find("Player").rotation.y = 0.3
	add_box(StaticBody3D.new(), "Wall", Vector3(-0.7, 1, -0.5), Vector3(0.1, 2, 1.5))
	var crate := {"use_collision": true, "position": Vector3(0.3, 1, 1.6)}
	desk.add(desk.scene, CSGBox3D.new(), "Crate", crate)
	await desk.frames()
	var packed := PackedScene.new()
	packed.pack(desk.scene)
	ResourceSaver.save(packed, "user://staged.tscn")
	for window in [desk.find("Slash"), desk.find("Spin")]:
		await desk.select(window)
		var landed := _play("user://staged.tscn", window.animation)
		check(landed.size() >= 2 and not "Left" in str(landed), "the wall shields: %s" % [landed])
		if check_equal(summary().size(), landed.size(), "hits, of %s" % summary()):
			for index in landed.size():
				check(summary()[index].contains(landed[index][2] + ":"), summary()[index])
				check_near(summary()[index].to_float(), landed[index][1].to_float(), 0.001)


func test_it_follows_the_scene_and_the_traces_rules() -> void:
	await desk.open()
	var trace: MeleeTrace = desk.find("MeleeTrace")
	await desk.select(desk.find("Slash"))
	await check_becomes(outcomes, BOTH)
	desk.find("Far").position.z = -1.3
	await check_becomes(outcomes, ["Right: hit", "Far: hit", "Left: hit"], "moved in")
	trace.max_targets_per_swing = 2
	await check_becomes(outcomes, ["Right: hit", "Far: hit"], "with a limit")
	desk.find("Far").free()
	desk.add(desk.find("Player"), MeleeTarget.new(), "Team", {"team": 1})
	desk.find("Right").get_node("MeleeTarget").team = 1
	trace.team_filter = MeleeTrace.TEAM_ENEMIES_ONLY
	await check_becomes(outcomes, ["Left: hit"], "past an ally")
	trace.sense_groups = ["parry"]
	add_box(Area3D.new(), "Guard", Vector3(1.2, 1, -0.5), Vector3.ONE).add_to_group("parry")
	add_box(StaticBody3D.new(), "Pillar", Vector3(0, 1, -1.2), Vector3(0.2, 2, 0.2))
	trace.stop_on_scenery = true
	await check_becomes(outcomes, ["Guard: sensed", "Pillar: ends the swing"])
	check(_volume().position.x > -0.3, "the volume ends at the pillar")


func test_the_volume_is_round_the_blade_as_the_player_poses_it() -> void:
	await desk.open()
	var socket: MeleeSocket = desk.find("*", "MeleeSocket")
	await desk.select(desk.find("Slash"))
	var volume := _volume()
	var truth := AABB()
	for step in 41:
		await _seek(desk.find("AnimationPlayer"), 0.3 + 0.005 * step, 1)
		var blade := AABB(socket.global_position, Vector3.ZERO).expand(_tip())
		truth = truth.merge(blade) if step > 0 else blade
	truth = truth.grow(socket.radius)
	check_near(volume.position, truth.position, 0.015, "its low corner")
	check_near(volume.end, truth.end, 0.015, "its high corner")
	check_equal(_volume(), volume, "the volume, once the character has been posed")


func test_the_drawn_blade_follows_the_playhead() -> void:
	await desk.open()
	var socket: MeleeSocket = desk.find("*", "MeleeSocket")
	for time in [0.1, 0.37]:
		await _seek(desk.find("AnimationPlayer"), time)
		await desk.select(desk.find("Slash"))
		var blade := desk.drawn("Playhead")
		var middle := (socket.global_position + _tip()) / 2.0
		check_near(blade.get_child(0).get_aabb().get_center(), middle, 0.002, "at %s" % time)
		check_equal(blade.get_child_count(), 2 if time > 0.3 else 1, "filled only while open")


func test_it_goes_with_the_selection_unless_it_is_pinned() -> void:
	await desk.open()
	await desk.select(desk.find("Slash"))
	await desk.select(desk.find("Far"))
	check_equal(desk.drawn("Swing").get_child_count(), 0, "drawn parts")
	await desk.select(desk.find("Slash"))
	await desk.press("Pin")
	await desk.select(desk.find("Far"))
	check(desk.drawn("Swing").get_child_count() > 0, "it stays")
	desk.find("Player").free()
	await check_becomes(func(): return desk.drawn("Swing").get_child_count(), 0, "once deleted")
	await desk.select(desk.add(desk.scene, MeleeTraceWindow.new(), "Stray"))
	await desk.press("Pin")
	check("no character" in summary()[0], "a window with no trace says so")


func test_it_reads_a_tree_markers_and_method_keys() -> void:
	await desk.open()
	var clip := own_clip("slash")
	var window: MeleeTraceWindow = desk.find("Slash")
	var tree := {"anim_player": NodePath("../AnimationPlayer"), "active": false}
	window.animation_mixer = desk.add(desk.find("Rig"), AnimationTree.new(), "Tree", tree)
	await desk.select(window)
	await check_becomes(outcomes, BOTH, "under a tree")
	clip.add_marker(&"late", 0.39)
	window.start_marker = &"late"
	await check_becomes(outcomes, ["Left: hit"], "from a marker")
	window.animation = &""
	var track := clip.add_track(Animation.TYPE_METHOD)
	clip.track_set_path(track, "../MeleeTrace/Slash")
	clip.track_insert_key(track, 0.3, {"method": &"open", "args": []})
	clip.track_insert_key(track, 0.38, {"method": &"close", "args": []})
	await check_becomes(outcomes, ["Right: hit"], "from method keys")
	check(desk.in_inspector("SetStart").disabled, "keys leave no time to set")


func test_it_says_why_there_is_nothing_to_show() -> void:
	await desk.open()
	var window: MeleeTraceWindow = desk.find("Slash")
	await desk.select(window)
	desk.find("AnimationPlayer").root_motion_track = ^"Skeleton3D:hips"
	var last := func(): return summary()[-1]
	await check_becomes(last, "Root motion is left out, as it is from the model.")
	window.end_time = 0.0
	await check_becomes(last, "Set its start and end.")
	desk.add(desk.find("Player"), MeleeSocket.new(), "Belt")
	window.socket_ids = ["Belt"]
	await check_becomes(last, "This animation does not move its sockets.")
	check(desk.in_inspector("Propose").disabled, "there is nothing to propose")
	desk.find("Belt").radius = NAN
	await check_becomes(last, "It has no socket to sweep.")
	window.animation = &"slosh"
	await check_becomes(last, "The character has no such animation.")


func _volume() -> AABB:
	return desk.drawn("Swing").get_node("Volume").get_aabb()


func _tip() -> Vector3:
	var socket: MeleeSocket = desk.find("*", "MeleeSocket")
	return socket.to_global(socket.end_offset)


func _seek(player: AnimationPlayer, time: float, frames := 3) -> void:
	player.assigned_animation = &"slash"
	player.seek(time, true)
	await desk.frames(frames)


## Each hit that the running game lands, as ["hit", time, name].
func _play(scene: String, clip: String) -> Array:
	var output := []
	var project := ProjectSettings.globalize_path("res://")
	var game := ["--headless", "--path", project, "--fixed-fps", "30", "-s", "editor/play.gd"]
	OS.execute(OS.get_executable_path(), game + ["--", scene, clip], output)
	var lines := Array(output[0].split("\n")).filter(func(line): return line.begins_with("hit "))
	return lines.map(func(line): return line.strip_edges().split(" "))
