extends "res://cases/timing/path_case.gd"
## Real animators' attacks, in untouched glTF files.


func test_the_knights_sword_attacks():
	var scene = _packed_rig("Knight.glb")
	if scene == null:
		return
	var make = func(builder):
		var knight = _character(builder, scene)
		var blade = _add_blade(knight, "handslot.r")
		blade.position.y = 0.15
		blade.end_offset = Vector3(0, 1.25, 0)
		return knight
	var player = make.call(build.plot()).find_child("AnimationPlayer", true, false)
	for clip in player.get_animation_list():
		if clip.match("?H_Melee_Attack_*"):
			await check_path(make, clip, Vector2(0.11, 0.73) * player.get_animation(clip).length)


func test_a_tail_whose_span_changes_length():
	var scene = _packed_rig("kaiju-animations.glb")
	if scene == null:
		return
	var make = func(builder):
		var kaiju = _character(builder, scene)
		_add_blade(kaiju, "Tail_Mid.001").end_node = _attach(kaiju, "Tail_Tip")
		return kaiju
	await check_path(make, &"Tail Attack", Vector2(0.21, 1.13))


func _packed_rig(file):
	var model = load_rig(file)
	if model == null:
		return null
	var scene = Builder.pack(model)
	model.free()
	return scene


func _character(builder, scene):
	var character = builder.add(CharacterBody3D.new(), "Character")
	character.add_child(scene.instantiate())
	builder.under(character).add(MeleeTrace.new(), "Trace")
	return character


func _add_blade(character, bone):
	return build.under(_attach(character, bone)).add(MeleeSocket.new(), "Blade")


func _attach(character, bone):
	var attachment = BoneAttachment3D.new()
	attachment.bone_name = bone
	character.find_child("Skeleton3D", true, false).add_child(attachment)
	return attachment
