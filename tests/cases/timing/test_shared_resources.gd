extends "res://kit/test_case.gd"
## Nothing that the addon does at run time may reach a saved file or another character.

## Lines of a saved scene that the engine itself changes as a clip plays.
const POSE_LINES = ["bones/", "transform", "parameters/", "current_animation"]


func test_a_packed_player_scene_is_the_same_after_a_swing():
	await _check_pack_is_unchanged(false)


func test_a_packed_tree_scene_is_the_same_after_a_swing():
	await _check_pack_is_unchanged(true)


func test_characters_that_share_a_clip_and_a_graph_swing_apart():
	var library = Clips.library()
	var graph = Graphs.one_shot(0.1)
	var fighters = []
	for _index in 3:
		var fighter = _fighter_sharing(library, graph)
		fighter.add_attack_window()
		fighters.append(fighter)
	await settle()
	fighters[0].attack()
	await until(func(): return fighters[0].trace.is_tracing(), "the first one strikes")
	fighters[1].attack()
	fighters[0].tree.set("parameters/mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_ABORT)
	await seconds(1)
	check_equal(fighters.map(func(it): return it.events.interruptions()), [[true], [false], []])


func test_a_character_with_no_window_is_not_disturbed_by_one_that_shares_its_clip():
	var library = Clips.library()
	var graph = Graphs.one_shot()
	var bystander = _fighter_sharing(library, graph)
	bystander.trace.free()
	await settle()
	bystander.attack()
	var disturbances = []
	await settle()
	bystander.tree.caches_cleared.connect(disturbances.append.bind("caches cleared"))
	library.get_animation(&"attack").changed.connect(disturbances.append.bind("clip changed"))
	var fighter = _fighter_sharing(library, graph)
	fighter.add_attack_window(0.1, 0.2)
	fighter.attack()
	await until(func(): return not fighter.events.closed.is_empty(), "the other one swings")
	check_equal(disturbances, [])


func test_an_edited_clip_is_followed_from_the_next_attack():
	var fighter = build.animated_fighter()
	fighter.add_attack_window(0.05, 0.95)
	build.dummy("High", bearing(Clips.bearing_at(0.55)) + Vector3.UP * 0.6)
	await step_at(10)
	fighter.attack()
	await seconds(1.2)
	check_hits(fighter, [], "before the edit")
	# A hop that lies wholly between two frames.
	var clip = fighter.library.get_animation(&"attack")
	var hop = func(time): return Vector3.UP * (0.6 if is_equal_approx(time, 0.55) else 0.0)
	Clips.bake(clip, Animation.TYPE_POSITION_3D, "Skeleton:hand", hop, 20)
	fighter.attack()
	await seconds(1.2)
	check_hits(fighter, ["High"], "after the edit")


func _fighter_sharing(library, graph):
	var fighter = build.plot().animated_fighter()
	fighter.player.remove_animation_library(&"")
	fighter.player.add_animation_library(&"", library)
	fighter.add_tree(graph)
	return fighter


func _check_pack_is_unchanged(with_tree):
	var level = Node3D.new()
	level.name = "Level"
	var fighter = build.under(level).animated_fighter()
	if with_tree:
		var graph = Graphs.one_shot()
		graph.get_node(&"mix").filter_enabled = true
		graph.get_node(&"mix").set_filter_path("Skeleton:hand", true)
		# Entering the tree would set this, and change the file with no help from the addon.
		fighter.add_tree(graph).root_node = "../Model"
	fighter.hand.bone_idx = fighter.skeleton.find_bone("hand")
	fighter.add_attack_window().damage_config = DamageConfig.new()
	build.under(level).dummy("Foe", bearing(0), Shapes.hull(Vector3.ONE * 0.2))
	Builder.pack(level)
	# The ids in a scene file are drawn from its path, so both saves use the same one.
	var folder = DirAccess.create_temp("melee_trace")
	var path = folder.get_current_dir().path_join("level.tscn")
	var before = _saved_lines(level, path)

	add_child(level)
	await settle()
	fighter.attack()
	await seconds(1.2)
	check_hits(fighter, ["Foe"])
	var after = _saved_lines(level, path)
	check_equal(after.filter(func(line): return line not in before), [], "new lines")
	check_equal(before.filter(func(line): return line not in after), [], "lost lines")


func _saved_lines(level, path):
	var scene = PackedScene.new()
	scene.pack(level)
	check_equal(ResourceSaver.save(scene, path), OK, "saving")
	var lines = Array(FileAccess.get_file_as_string(path).split("\n")).slice(1)
	return lines.filter(func(line): return not _is_pose(line))


func _is_pose(line):
	return POSE_LINES.any(func(start): return line.begins_with(start))
