@tool
extends "res://editor/editor_case.gd"
## The editor changes nothing that the user did not, and runs no combat.

const Witness := preload("res://editor/scenes/witness.gd")

const SOURCE := "res://editor/scenes/everything.tscn"
const COPY := "res://editor/scenes/saved.tscn"


func test_looking_at_everything_and_saving_changes_nothing() -> void:
	DirAccess.copy_absolute(SOURCE, COPY)
	await desk.open(COPY)
	for node in desk.scene.find_children("*"):
		if node.get_class().begins_with("Melee"):
			await desk.select(node)
			if desk.in_inspector("Timeline") != null:
				await desk.click_along(desk.in_inspector("Timeline"), 0.4)
	await desk.select(desk.find("Slash"))
	check(desk.drawn("Swing").get_child_count() > 0, "the swing is drawn as it saves")
	check(not desk.history().has_undo(), "there is nothing to undo")
	EditorInterface.save_scene_as(COPY, false)
	check("unique_id" in _text(COPY) or "uid=" in _text(COPY), "the editor wrote the file")
	check_equal(_content(COPY), _content(SOURCE), "the saved scene")


func test_undo_does_not_fix_what_was_only_a_default() -> void:
	await desk.open()
	var socket := desk.find("*", "MeleeSocket")
	var trace := desk.find("MeleeTrace")
	for edit in [[socket, "id", &"edge"], [trace, "wielder", desk.find("Rig")]]:
		var old: Variant = edit[0].get(edit[1])
		edit[0].set(edit[1], edit[2])
		check(property_of(edit[0], edit[1]).usage & PROPERTY_USAGE_STORAGE, "a choice is saved")
		edit[0].set(edit[1], old)
		check(not property_of(edit[0], edit[1]).usage & PROPERTY_USAGE_STORAGE, "undone, it is not")


func test_playing_an_attack_in_the_editor_runs_no_combat() -> void:
	await desk.open()
	var witness := add_box(Witness.new(), "Witness", Vector3(0, 1, -1.2), Vector3.ONE * 0.6)
	var trace: MeleeTrace = desk.find("MeleeTrace")
	var heard := []
	trace.window_opened.connect(heard.append)
	trace.melee_hit.connect(heard.append)
	await desk.select(desk.find("Slash"))
	check("Witness: hit" in outcomes(), "the witness is in the way")
	var player: AnimationPlayer = desk.find("AnimationPlayer")
	player.play(&"slash", -1, 2.0)
	await player.animation_finished
	await desk.frames()
	check_equal([heard, witness.blows], [[], 0], "signals and blows")
	check_equal(Performance.get_custom_monitor_names(), [], "the game's monitors")


func test_a_tool_scripts_calls_are_refused_with_a_message() -> void:
	await desk.open()
	var witness := add_box(Witness.new(), "Witness", Vector3(0, 1, -1), Vector3.ONE)
	var trace: MeleeTrace = desk.find("MeleeTrace")
	expect_message(["was called in the editor"], 5)
	check_equal(trace.start_tracing(), null)
	check_equal(trace.strike_line(Vector3.UP, witness.position), null)
	check_equal(trace.register_sphere_socket(&"fist", "hand_l"), null)
	desk.find("Slash").open()
	MeleeDamage.deal_damage(witness, MeleeDamageInfo.from_config(DamageConfig.new()))
	await desk.frames()
	check_equal([desk.find("Slash").is_open(), witness.blows], [false, 0])


func _text(path: String) -> String:
	return FileAccess.get_file_as_string(path)


## Its lines, less the ids that Godot gives to every file, node and resource as it saves.
func _content(path: String) -> PackedStringArray:
	var ids := RegEx.create_from_string(
		r' (uid="[^"]*"|unique_id=\d+|load_steps=\d+|parent_id_path=\w+\([^)]*\)|index="\d+")'
	)
	return ids.sub(_text(path), "", true).split("\n", false)
