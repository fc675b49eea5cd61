extends "res://checks/check.gd"
## Hosts on 127.0.0.1, and starts a second Godot that joins. The guest is wounded by a foe, kills
## it, kicks a crate and leaves. It runs in real time.

const GAME := preload("res://game/game.tscn")
const CRATE := ^"Courtyard/Crates/Crate7"
## A busy machine may take this long to start Godot, in seconds.
const START_PATIENCE := 60.0

var _game: Game
var _cues: Array[Array] = []


func _run() -> void:
	_game = GAME.instantiate()
	add_child(_game)
	var arguments := OS.get_cmdline_user_args()
	if arguments.is_empty():
		await _host()
	else:
		await _guest(int(arguments[0]))


func _host() -> void:
	_game.session.host(0, false)
	var arena := _game.stage as Arena
	for character in arena.roster.characters():
		if character.has_node(^"Brain"):
			character.get_node(^"Brain").free()
	var guest_process := Thread.new()
	guest_process.start(_run_guest.bind(_game.session.port))
	await until(func() -> bool: return _players().size() == 2, "a guest joins", START_PATIENCE)
	if _players().size() == 2:
		await _referee(arena, _players()[1])
	await until(func() -> bool: return not guest_process.is_alive(), "the guest quits", 60.0)
	expect_equal(guest_process.wait_to_finish(), 0, "the guest's exit code")
	expect_equal(_players().size(), 1, "the players left")


func _referee(arena: Arena, guest: Character) -> void:
	var struck: Array[Node] = []
	guest.trace.melee_hit.connect(func(hit: MeleeHit) -> void: struck.append(hit.target))
	var facing_guest := Basis(Vector3.UP, PI)
	var foe := arena.roster.add(
		&"raider", Transform3D(facing_guest, guest.position + Vector3.FORWARD)
	)
	foe.get_node(^"Brain").free()
	foe.actions.request(&"light")
	await until(func() -> bool: return not foe.is_alive(), "the guest kills the foe", 30.0)
	expect_equal(struck.count(foe), 3, "the blows that it took")
	expect_equal(guest.vitals.health, 110.0, "the guest's health on the host")


func _guest(port: int) -> void:
	_game.session.join(Session.THIS_MACHINE, port)
	var arena := _game.stage as Arena
	await until(func() -> bool: return arena.player != null, "the host gives it a player")
	var player := arena.player
	if player == null:
		return
	player.trace.melee_hit.connect(func(_hit: MeleeHit) -> void: expect(false, "it lands no hit"))
	await until(func() -> bool: return player.vitals.health == 110.0, "the foe's slash wounds it")
	player.trace.effect_applied.connect(_on_effect_applied)
	var foe := player.nearest_foe(3.0)
	var corpse := arena.roster.characters()[0]
	expect(corpse.ragdoll.is_simulating_physics(), "one who died before it joined lies dead")
	for health: float in [32.0, 4.0, 0.0]:
		await _close_in(player, foe)
		await tap(&"heavy")
		await until(func() -> bool: return foe.vitals.health <= health, "its blow lands")
	expect(foe.ragdoll.is_simulating_physics(), "the foe falls here too")
	var crate: RigidBody3D = arena.get_node(CRATE)
	await _close_in(player, crate)
	await tap(&"kick")
	await until(func() -> bool: return crate.position.z < 2.5, "the crate flies here too")
	expect_equal(_cues.count(["impact", true]) + _cues.count(["impact", false]), 3, "the impacts")
	expect(["impact", true] in _cues, "an impact plays ahead")
	expect_equal(_cues.count(["callout.damage", false]), 3, "the damage numbers from the host")
	_game.session.leave()


func _on_effect_applied(context: MeleeEffectContext) -> void:
	_cues.append([context.cue_tag, context.predicted])


func _close_in(player: Character, goal: Node3D) -> void:
	await until(func() -> bool: return player.animator.move == null, "its move ends")
	await seconds(0.2)
	player.position = goal.global_position.slide(Vector3.UP) + Vector3.BACK * 1.5
	player.face(Vector3.FORWARD)


func _players() -> Array[Node]:
	return get_tree().get_nodes_in_group(&"players")


func _run_guest(port: int) -> int:
	var project := ProjectSettings.globalize_path("res://")
	var arguments := [
		"--headless", "--max-fps", "60", "--path", project, scene_file_path, "--", port
	]
	var output: Array[String] = []
	var exit_code := OS.execute(OS.get_executable_path(), arguments, output, true)
	print("".join(output).indent("guest: "))
	return exit_code
