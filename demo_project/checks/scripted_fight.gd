extends "res://checks/bout.gd"
## Plays each of the demo's features through its real controls, prints the hits and checks them.


func _run() -> void:
	for on_gamepad: bool in [false, true]:
		await _attacks(on_gamepad)
		await _defences(on_gamepad)
	await _kick()
	await _broken_stance()
	await _hit_stop()
	await _ally()
	await _corpse()
	await _crates()
	await _surfaces()
	await _wall()
	await _waves()


func _attacks(on_gamepad: bool) -> void:
	var device := ", on the gamepad" if on_gamepad else ", on the keyboard"
	await begin("A light combo" + device)
	var foe := add(&"raider", ahead(1.5))
	for step: StringName in [&"slash", &"backslash", &"stab"]:
		await tap(&"light", on_gamepad)
		await reach(player, step, 0.25)
	await finish(player)
	expect_equal(windows_that_hit(foe), ["Slash", "Backslash", "Stab"], "the combo")
	expect_equal(health_lost(foe), 36.0, "the combo's damage")

	await begin("A heavy blow" + device)
	foe = add(&"raider", ahead(1.8))
	await perform(&"heavy", on_gamepad)
	expect_equal(health_lost(foe), 28.0, "the heavy blow's damage")
	expect(foe.position.z < -2.2, "it knocks the foe back")

	await begin("A spin" + device)
	var ring: Array[Character] = []
	for degrees in range(0, 360, 90):
		ring.append(add(&"raider", ahead(1.4, degrees)))
	await perform(&"spin", on_gamepad)
	expect_equal(ring.map(health_lost), [14.0, 14.0, 14.0, 14.0], "the spin's damage")

	await begin("Two swords" + device)
	foe = add(&"duelist", ahead(1.5))
	await perform(&"swap", on_gamepad)
	await tap(&"light", on_gamepad)
	await reach(player, &"twin_slash", 0.4)
	await perform(&"light", on_gamepad)
	var sockets := hits.map(func(hit: MeleeHit) -> StringName: return hit.socket_id)
	expect_equal([sockets.count(&"sword"), sockets.count(&"off_hand")], [2, 2], "each hand's hits")
	await perform(&"swap", on_gamepad)
	expect("off_hand" not in player.trace.get_registered_socket_ids(), "the sword is put away")


func _defences(on_gamepad: bool) -> void:
	var foe := await _be_attacked("No defence")
	await finish(foe)
	expect_equal(health_lost(player), 10.0, "the damage taken")

	foe = await _be_attacked("A dodge, into the blade")
	await reach(foe, &"slash", 0.27)
	await perform(&"dodge", on_gamepad)
	expect_equal(hits.size(), 0, "the hits on a dodger")
	expect(player.offset_to(foe).length() < 1.0, "the dodger was in reach")

	foe = await _be_attacked("A block")
	hold(&"guard", true, on_gamepad)
	await finish(foe)
	hold(&"guard", false, on_gamepad)
	expect_equal([health_lost(player), player.vitals.stance], [0.0, 84.0], "damage and stance")
	expect("block" in cues, "the block rings")

	foe = await _be_attacked("A parry")
	await reach(foe, &"slash", 0.28)
	await tap(&"guard", on_gamepad)
	await reach(foe, &"recoil", 0.0)
	expect_equal([health_lost(player), foe.vitals.stance], [0.0, 25.0], "damage and foe's stance")
	expect("parry" in cues, "the parry rings")

	hold(&"move_right", true, on_gamepad)
	await seconds(0.7)
	hold(&"move_right", false, on_gamepad)
	expect(player.position.x > 1.0, "the player runs")


func _be_attacked(title: String) -> Character:
	await begin(title)
	var foe := add(&"raider", ahead(1.5))
	foe.actions.request(&"light")
	return foe


func _kick() -> void:
	await begin("A kick, through a guard that stops a sword")
	var foe := add(&"raider", ahead(1.4))
	foe.actions.wants_guard = true
	await reach(foe, &"block", 0.0)
	await perform(&"light")
	expect_equal(health_lost(foe), 0.0, "the sword's damage")
	await perform(&"kick", true)
	expect_equal(windows_that_hit(foe), ["Slash", "Kick"], "the hits")
	expect_equal(health_lost(foe), 5.0, "the kick's damage")


func _broken_stance() -> void:
	await begin("A broken stance")
	var foe := add(&"raider", ahead(1.4))
	foe.vitals.drain_stance(60.0)
	await perform(&"light")
	expect(foe.animator.is_playing(&"stagger"), "the foe staggers")
	await perform(&"light")
	expect_equal(health_lost(foe), 25.0, "a blow, and then one and a half")
	await finish(foe)
	expect_equal(foe.vitals.stance, foe.vitals.max_stance, "the stance afterwards")


func _hit_stop() -> void:
	await begin("Hit-stop")
	var foe := add(&"raider", ahead(1.6))
	await tap(&"heavy")
	await until(func() -> bool: return health_lost(foe) > 0.0, "the blow lands")
	var times := [player.animator.time, foe.animator.time]
	await seconds(0.08)
	expect_equal([player.animator.time, foe.animator.time], times, "both clips' times")
	await reach(player, &"heavy", 0.9)


func _ally() -> void:
	await begin("An ally, whom the player cannot hurt")
	var ally := add(&"ally", ahead(1.2, 60.0))
	var foe := add(&"raider", ahead(1.4))
	await perform(&"spin")
	expect_equal([health_lost(ally), health_lost(foe)], [0.0, 14.0], "the damage to each")

	await begin("An ally and an enemy, left to fight", Vector3(0.0, 0.0, 6.0))
	ally = add(&"ally", ahead(6.0), true)
	foe = add(&"raider", ahead(10.0), true)
	var both_are_hurt := func() -> bool: return health_lost(ally) > 0.0 and health_lost(foe) > 0.0
	await until(both_are_hurt, "each wounds the other", 20.0)


func _corpse() -> void:
	await begin("A kill, and a blow to the corpse")
	var foe := add(&"raider", ahead(1.3))
	foe.vitals.health = 5.0
	await perform(&"light")
	await seconds(2.0)
	var hips := foe.ragdoll.hips
	var resting_place := hips.global_position
	expect(not foe.is_alive() and resting_place.y < 0.4, "the foe falls")
	player.position = resting_place.slide(Vector3.UP) - ahead(2.1)
	player.face(Vector3.FORWARD)
	cues.clear()
	await perform(&"heavy")
	var is_inert := func(hit: MeleeHit) -> bool: return hit.kind == MeleeHit.KIND_INERT
	expect(hits.any(is_inert) and "corpse" in cues, "the corpse is struck as a corpse")
	expect("callout.damage" not in cues, "it takes no damage")
	expect(hips.global_position.distance_to(resting_place) > 0.3, "it is shoved")


func _crates() -> void:
	await begin("A crate", Vector3(-4.6, 0.0, 5.8))
	var crate: RigidBody3D = arena.get_node(^"Courtyard/Crates/Crate7")
	await tap(&"kick")
	await until(func() -> bool: return crate.position.y > 0.8, "the crate leaves the ground")
	await until(func() -> bool: return crate.position.z < 2.0, "it flies over two metres")
	expect_equal(cues, ["impact.wood"], "the cues")


func _surfaces() -> void:
	await begin("Stone", Vector3(3.6, 0.0, -1.8))
	await perform(&"light")
	expect("impact.stone" in cues, "the pillar sounds like stone")
	await begin("Wood", Vector3(5.2, 0.0, 4.2))
	await perform(&"light")
	expect_equal(cues, ["impact.wood"], "the post's cues")


func _wall() -> void:
	await begin("A wall, with a foe in reach behind it", Vector3(-5.6, 0.0, 0.75))
	var foe := add(&"raider", ahead(1.1))
	await tap(&"light")
	await reach(player, &"recoil", 0.0)
	await finish(player)
	expect_equal([cues, health_lost(foe)], [["impact.stone"], 0.0], "the cues and the damage")
	arena.get_node(^"Courtyard/StoneWall").free()
	await perform(&"light")
	expect_equal(health_lost(foe), 10.0, "the damage with the wall gone")


func _waves() -> void:
	print("\nThe game as it opens")
	arena.free()
	arena = ARENA.instantiate()
	add_child(arena)
	var first := arena.player
	first.position.z = 1.0
	await until(func() -> bool: return not first.is_alive(), "enemies kill an idle player", 90.0)
	await until(func() -> bool: return arena.player != first, "the player comes back")
	for character in arena.roster.characters():
		if character.target.team == 1:
			character.vitals.health = 0.0
	await until(func() -> bool: return arena.director.wave == 2, "a second wave comes")
