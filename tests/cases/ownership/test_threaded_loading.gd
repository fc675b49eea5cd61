extends "res://kit/test_case.gd"
## Games load and instantiate their scenes off the main thread.


func test_a_scene_loaded_on_a_thread_fights():
	var folder = DirAccess.create_temp("melee_trace")
	var path = folder.get_current_dir().path_join("fighter.tscn")
	check_equal(ResourceSaver.save(_packed_fighter(), path), OK, "saving")
	# The engine leaks a load that is let go just as it ends, so a second request holds on to it.
	for _request in 2:
		ResourceLoader.load_threaded_request(path, "", true)
	await _check_it_fights(ResourceLoader.load_threaded_get(path).instantiate())
	ResourceLoader.load_threaded_get(path)


func test_a_scene_instantiated_on_a_thread_fights():
	var thread = Thread.new()
	var scene = _packed_fighter()
	thread.start(func(): return scene.instantiate())
	await _check_it_fights(thread.wait_to_finish())


func test_scenes_made_and_freed_on_threads_leave_a_running_swing_alone():
	var scene = _packed_fighter()
	var thread = Thread.new()
	var churn = func():
		for _copy in 30:
			scene.instantiate().free()
	var fighter = scene.instantiate()
	thread.start(churn)
	await _check_it_fights(fighter)
	thread.wait_to_finish()


func _packed_fighter():
	var workshop = Node3D.new()
	var fighter = build.under(workshop).animated_fighter()
	var window = fighter.add_attack_window()
	window.damage_config = DamageConfig.new()
	window.damage_config.damage = 25
	fighter.player.autoplay = "attack"
	var scene = Builder.pack(fighter)
	workshop.free()
	return scene


func _check_it_fights(fighter):
	var foe = build.dummy("Foe", bearing(0))
	add_child(fighter)
	await seconds(1)
	check_equal(foe.damage_taken, [25.0])
