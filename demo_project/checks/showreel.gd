extends "res://checks/bout.gd"
## The fight in the README's picture. `cargo xtask pictures` records it with Godot's movie writer.


func _run() -> void:
	await begin("The showreel", Vector3(0.6, 0.0, 0.4))
	arena.hud.hide()
	arena.camera.offset = Vector3(0.9, 3.8, 3.8)
	arena.camera.rotation_degrees.x = -32.0
	arena.camera.position = player.position + arena.camera.offset
	# A still camera keeps the picture's file small.
	arena.camera.set_process(false)
	player.face(Vector3.LEFT)
	var first := add(&"raider", ahead(1.7, 85.0))
	var second := add(&"duelist", ahead(3.4, -10.0))
	var third := add(&"raider", ahead(3.6, 40.0))
	first.vitals.health = 34.0
	await _parry_and_combo(first)
	await _spin_among([second, third])
	await _finish_off(third, &"heavy")
	await perform(&"swap")
	await _finish_off(second, &"light")
	await _kick_crates()
	await seconds(1.0)


func _parry_and_combo(foe: Character) -> void:
	foe.actions.request(&"light")
	await reach(foe, &"slash", 0.26)
	await tap(&"guard")
	await seconds(0.3)
	for step: StringName in [&"slash", &"backslash", &"stab"]:
		await tap(&"light")
		await reach(player, step, 0.3)


func _spin_among(foes: Array[Character]) -> void:
	for foe in foes:
		foe.heading = foe.offset_to(player).normalized()
	await seconds(0.5)
	await tap(&"spin")
	for foe in foes:
		foe.heading = Vector3.ZERO
	await finish(player)


func _kick_crates() -> void:
	var crate: Node3D = arena.get_node(^"Courtyard/Crates/Crate1")
	hold(&"move_right", true)
	await until(func() -> bool: return player.offset_to(crate).length() < 1.9, "it nears them")
	hold(&"move_right", false)
	player.face(player.offset_to(crate))
	await tap(&"kick")


func _finish_off(foe: Character, action: StringName) -> void:
	foe.vitals.health = 14.0
	await perform(action)
