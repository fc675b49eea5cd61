extends "res://cases/bad_input/support/fault_case.gd"
## Sockets and windows that name what is not there, or contradict themselves.


func test_a_blade_of_no_length():
	var fighter = culprit()
	fighter.blade.end_offset = Vector3.ZERO
	expect_blame(fighter, ["Blade", "end_offset"])
	await attack_twice()


func test_a_blade_that_ends_on_itself():
	var fighter = culprit()
	fighter.blade.end_node = fighter.blade
	expect_blame(fighter, ["Blade", "end_node"])
	await attack_twice()


func test_two_sockets_with_one_id():
	var fighter = culprit()
	fighter.blade.id = "edge"
	fighter.weapon.add_child(configure(Fighter.new_blade("Twin"), {"id": "edge"}))
	expect_blame(fighter, ["edge"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_two_ids_that_differ_only_in_case_and_spaces():
	var fighter = culprit()
	fighter.blade.id = "edge_1a"
	fighter.weapon.add_child(configure(Fighter.new_blade("Twin"), {"id": " Edge_1a"}))
	expect_blame(fighter, ["dge_1a"])
	await attack_twice()


func test_swapping_a_weapon_for_one_with_the_same_id_is_no_fault():
	var fighter = culprit()
	fighter.weapon.queue_free()
	fighter.hand.add_child(Fighter.new_blade())
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_a_missing_clip():
	var fighter = culprit()
	window_of(fighter).animation = &"atack"
	expect_blame(fighter, ["Window", "atack"])
	await attack_twice()
	check_equal(fighter.events.story, [])


func test_a_missing_clip_leaves_the_fighters_other_windows_working():
	var fighter = culprit()
	fighter.add_window({"name": "Stray", "animation": &"uppercut", "end_time": 0.5})
	expect_blame(fighter, ["Stray", "uppercut"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_a_clip_with_no_mixer_to_play_it():
	var fighter = build.fighter()
	fighter.add_window({"animation": &"attack", "end_time": 0.5})
	expect_blame(fighter, ["Window", "attack"])
	await attack_twice()


func test_a_missing_marker():
	for property in ["start_marker", "end_marker"]:
		var fighter = culprit()
		window_of(fighter).set(property, &"nowhere")
		expect_blame(fighter, ["Window", "nowhere"])
	await attack_twice()


func test_an_end_before_or_at_its_start():
	var fighters = [culprit(), culprit()]
	configure(window_of(fighters[0]), {"start_time": 0.6, "end_time": 0.3})
	configure(window_of(fighters[1]), {"start_time": 0.5, "end_time": 0.5})
	await attack_twice()
	for fighter in fighters:
		expect_blame(fighter, ["Window", "end_time"])
		check_hits(fighter, [])


func test_an_end_marker_before_its_start_marker():
	var fighter = culprit()
	fighter.library.get_animation(&"attack").add_marker(&"early", 0.3)
	fighter.library.get_animation(&"attack").add_marker(&"late", 0.6)
	configure(window_of(fighter), {"start_marker": "late", "end_marker": "early"})
	expect_blame(fighter, ["Window"])
	await attack_twice()
	check_hits(fighter, [])


func test_a_window_that_starts_after_its_clip_has_ended():
	var fighter = culprit()
	configure(window_of(fighter), {"start_time": 12, "end_time": 18})
	expect_blame(fighter, ["Window", "start_time"])
	await attack_twice()


func test_a_window_with_no_trace():
	var window = build.add(MeleeTraceWindow.new(), "Lonely")
	expect_fault(["Lonely"])
	window.open()
	window.open()
	await attack_twice()
	check(not window.is_open(), "it did not open")


func test_a_tag_window_with_a_missing_clip_or_marker_or_an_end_before_its_start():
	var usual = {"state_tags": ["a"], "animation": "attack", "start_time": 0.3, "end_time": 0.6}
	var faults = {
		"roll": {"animation": "roll"},
		"nowhere": {"end_marker": "nowhere"},
		"end_time": {"end_time": 0.1},
	}
	for text in faults:
		var fighter = culprit()
		var window = configure(MeleeTagWindow.new(), faults[text].merged(usual))
		build.under(fighter).add(window, "Dodge")
		expect_blame(fighter, ["Dodge", text])
	await attack_twice()


func test_a_socket_registered_on_a_missing_bone():
	var fighter = culprit()
	for _attempt in 2:
		check_equal(fighter.trace.register_sphere_socket("Fist", "paw"), null, "sphere")
		check_equal(fighter.trace.register_capsule_socket("Kick", "hoof"), null, "capsule")
		check_equal(fighter.trace.register_two_point_capsule("Tail", "root", "sting"), null, "span")
	for bone in ["paw", "hoof", "sting"]:
		expect_blame(fighter, [bone])
	check_equal(fighter.trace.get_registered_socket_ids(), ["Blade"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_a_socket_registered_with_no_skeleton():
	var fighter = boxer()
	expect_blame(fighter, ["Skeleton3D"])
	check_equal(fighter.trace.register_sphere_socket("Fist", "hand"), null)
	await attack_twice()


func test_a_socket_under_an_attachment_to_a_missing_bone():
	var fighter = culprit()
	var attachment = configure(BoneAttachment3D.new(), {"bone_name": "paw"})
	attachment.add_child(Fighter.new_blade("Claw"))
	fighter.skeleton.add_child(attachment)
	expect_blame(fighter, ["paw"])
	await attack_twice()
	check_hits(fighter, ["Foe", "Foe"])


func test_a_weapon_that_no_one_holds_is_no_fault():
	build.add(Node3D.new(), "Rack").add_child(Fighter.new_blade())
	await attack_twice()
