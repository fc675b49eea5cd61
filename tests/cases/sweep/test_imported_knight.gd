extends "res://kit/test_case.gd"
## An untouched glTF character, set up by the public names alone.

const CLIP = &"1H_Melee_Attack_Slice_Horizontal"


func test_a_horizontal_slice_hits_each_dummy_in_its_arc_once():
	var model = load_rig("Knight.glb")
	if model == null:
		return
	var knight = build.add(CharacterBody3D.new(), "Knight")
	Shapes.attach(knight, Shapes.capsule(0.4, 2), Vector3.UP)
	knight.add_child(model)
	var hand = BoneAttachment3D.new()
	hand.bone_name = "handslot.r"
	model.find_child("Skeleton3D").add_child(hand)
	var blade = build.under(hand).add(MeleeSocket.new(), "Blade", Vector3(0, 0.15, 0))
	blade.end_offset = Vector3(0, 1.25, 0)
	var trace = build.under(knight).add(MeleeTrace.new(), "Trace")
	var events = Recorder.new(trace)
	var window = MeleeTraceWindow.new()
	window.animation = CLIP
	window.start_time = 0.205
	window.end_time = 0.345
	trace.add_child(window)

	# A glTF character faces +Z.
	var places = {
		"Right": bearing(230, 1.5),
		"Front": bearing(180, 1.5),
		"Left": bearing(140, 1.5),
		"Behind": bearing(0, 1.5),
		"Distant": bearing(180, 3),
	}
	for place in places:
		build.dummy(place, places[place] + Vector3.UP, Shapes.capsule(0.2, 2))
	model.find_child("AnimationPlayer").play(CLIP)
	await seconds(1.2)
	check_equal(events.struck, ["Right", "Front", "Left"])
	check_equal(events.interruptions(), [false])
