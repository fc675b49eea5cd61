@tool
extends "res://editor/editor_case.gd"

const SIZES := ["radius", "capsule_half_height", "end_offset", "end_node", "size"]
const TIMING := ["start_time", "end_time", "start_marker", "end_marker"]


func test_a_socket_shows_only_its_shapes_fields() -> void:
	await desk.open()
	var socket: MeleeSocket = desk.find("*", "MeleeSocket")
	await desk.select(socket)
	await check_becomes(_rows.bind(SIZES), ["radius", "end_offset", "end_node"])
	socket.end_node = desk.find("Point")
	await check_becomes(_rows.bind(SIZES), ["radius", "end_node"])
	socket.shape = MeleeSocket.SHAPE_CAPSULE
	await check_becomes(_rows.bind(SIZES), ["radius", "capsule_half_height"])
	socket.shape = MeleeSocket.SHAPE_BOX
	await check_becomes(_rows.bind(SIZES), ["size"])
	check(property_of(socket, "radius").usage & PROPERTY_USAGE_STORAGE, "a hidden field is saved")


func test_a_switch_hides_what_hangs_on_it() -> void:
	await desk.open()
	var trace: MeleeTrace = desk.find("MeleeTrace")
	await desk.select(trace)
	check_equal(_rows(["floor_stops_swing"]), [])
	trace.stop_on_scenery = true
	await check_becomes(_rows.bind(["floor_stops_swing"]), ["floor_stops_swing"])
	var config := DamageConfig.new()
	check_equal(shown(config, ["authored_hit_direction_local"]), [])
	config.use_authored_hit_direction = true
	check_equal(shown(config, ["authored_hit_direction_local"]).size(), 1)


func test_both_kinds_of_window_offer_clips_and_markers() -> void:
	await desk.open()
	var clip := own_clip("chop")
	clip.add_marker(&"strike", 0.4)
	clip.add_marker(&"récupère", 0.5)
	for window in [MeleeTraceWindow.new(), MeleeTagWindow.new()]:
		desk.add(desk.find("MeleeTrace"), window, window.get_class())
		check_equal(offered(window, "animation"), ["chop", "idle", "kick", "slash", "spin", "stab"])
		check_equal(shown(window, TIMING), [], "with no clip")
		window.animation = &"stab"
		check_equal(shown(window, TIMING), ["start_time", "end_time"], "with no markers")
		check_near(float(offered(window, "end_time")[1]), 0.85, 1e-4, "the slider's end")
		window.animation = &"chop"
		check_equal(offered(window, "end_marker"), ["récupère", "strike"])
		window.start_marker = &"strike"
		check_equal(shown(window, TIMING), ["end_time", "start_marker", "end_marker"])


func test_a_window_offers_the_sockets_of_its_own_trace() -> void:
	await desk.open()
	desk.add(desk.find("FootR"), MeleeSocket.new(), "Socket", {"id": &"foot"})
	desk.add(desk.find("Far"), MeleeSocket.new(), "Stranger")
	desk.add(desk.scene, MeleeSocket.new(), "Flail", {"trace": desk.find("MeleeTrace")})
	check_equal(offered(desk.find("Slash"), "socket_ids"), ["Flail", "Sword", "foot"])


func test_tags_are_suggested_from_the_presets_and_the_scene() -> void:
	await desk.open()
	var burn := HitEffect.new()
	burn.status_tags = ["state.burning"]
	var config := DamageConfig.new()
	config.hit_effects = [burn, null]
	desk.find("Spin").damage_config = config
	desk.find("Spin").extra_damage_tags = ["attack.spin"]
	var trace := desk.find("MeleeTrace")
	var states := ["state.burning", "state.intangible"]
	await check_becomes(offered.bind(trace, "pass_through_tags"), states)
	check_equal(offered(burn, "suppress_on_target_tags"), states)
	check_equal(offered(trace, "skip_record_tags"), ["result.blocked", "result.parried"])
	for tag in ["attack.spin", "damage.elemental.fire"]:
		check(tag in offered(config, "damage_tags"), tag + " is suggested")


func test_an_effect_offers_its_librarys_cues() -> void:
	var cue := MeleeCue.new()
	cue.tag = "impact"
	var effect := HitEffect.new()
	effect.cue_library = MeleeCueLibrary.new()
	effect.cue_library.cues = [null, cue]
	check_equal(offered(effect, "cue_tag"), ["impact"])


## Those of `properties` that have a row in the inspector now.
func _rows(properties: Array) -> Array:
	var rows := EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	var names := rows.map(func(row): return str(row.get_edited_property()))
	return properties.filter(names.has)
