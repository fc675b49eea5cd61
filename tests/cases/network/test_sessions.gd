extends "res://cases/network/support/net_case.gd"


## An API that is no SceneMultiplayer, as one that logs or encrypts would be.
class Wrapper:
	extends MultiplayerAPIExtension

	var inner := SceneMultiplayer.new()

	func _init() -> void:
		inner.peer_connected.connect(_on_peer_connected)

	func _on_peer_connected(id: int) -> void:
		peer_connected.emit(id)

	func _poll() -> Error:
		return inner.poll()

	func _rpc(peer: int, object: Object, method: StringName, args: Array) -> Error:
		return inner.rpc(peer, object, method, args)

	func _object_configuration_add(object: Object, configuration: Variant) -> Error:
		return inner.object_configuration_add(object, configuration)

	func _object_configuration_remove(object: Object, configuration: Variant) -> Error:
		return inner.object_configuration_remove(object, configuration)

	func _set_multiplayer_peer(peer: MultiplayerPeer) -> void:
		inner.multiplayer_peer = peer

	func _get_multiplayer_peer() -> MultiplayerPeer:
		return inner.multiplayer_peer

	func _get_unique_id() -> int:
		return inner.get_unique_id()

	func _get_remote_sender_id() -> int:
		return inner.get_remote_sender_id()

	func _get_peer_ids() -> PackedInt32Array:
		return inner.get_peers()


func test_a_single_player_game_gets_no_node():
	server = machine("Alone", 1)
	populate(server, [IMPACT], {"predict_hits": true})
	var nodes := get_tree().get_node_count()
	await thrust(server.fighter)
	server.api.multiplayer_peer = null
	await thrust(server.fighter)
	shoot(server)
	await settle()
	check_equal(server.story(), ["impact", "impact", "impact"])
	check_equal(get_tree().get_node_count(), nodes, "nodes")
	check(not get_tree().root.has_node("MeleeNetwork"), "the root has no link")


func test_the_link_is_neither_listed_nor_saved():
	await start([IMPACT])
	check_equal(MeleeNetwork.of(server.fighter), server.link(), "the link")
	check(not server.link() in server.get_children(), "it is internal")
	var scene := PackedScene.new()
	scene.pack(server)
	check_equal(scene.get_state().get_node_count(), 1, "nodes saved")


func test_asking_for_the_link_of_no_node_gets_a_message():
	expect_fault(["`MeleeNetwork.of`"])
	check_equal(MeleeNetwork.of(null), null)


func test_two_games_in_one_tree_hear_nothing_of_each_other():
	await start([IMPACT])
	var first := everyone
	await start([IMPACT])
	await thrust(server.fighter)
	await arrival()
	check_stories([["impact"], ["impact"], ["impact"]])
	check_equal(first.map(func(it): return it.story()), [[], [], []], "in the other game")


func test_one_who_joins_with_no_trace_hears_only_later_hits():
	await start([IMPACT])
	shoot(server)
	var newcomer := machine("Newcomer", 4)
	newcomer.listen()
	go_online(newcomer)
	shoot(server)
	await arrival()
	check_equal(newcomer.received.size(), 1, "cues")


func test_a_game_that_connects_before_its_first_trace_loses_no_cue():
	server = machine("Server", 1)
	player = machine("Player", PLAYER)
	everyone = [server, player]
	for it in everyone:
		go_online(it)
		populate(it, [IMPACT])
	shoot(server)
	await arrival()
	check_stories([["impact"], ["impact"]])


func test_a_player_who_leaves_in_mid_swing_breaks_nothing_and_gains_no_authority():
	await start([IMPACT], {"predict_hits": true})
	thrust_on(everyone)
	await ticks(3)
	player.pipe.close()
	await arrival()
	check_equal([server.story(), onlooker.story()], [["impact"], ["impact"]])
	await thrust(player.fighter)
	check_equal(player.foe.blows(), [], "blows with a closed peer")
	player.api.multiplayer_peer = null
	await thrust(player.fighter)
	check_equal(player.foe.blows(), [10.0], "blows with no peer")


func test_a_host_that_closes_its_peer_plays_on():
	await start([IMPACT])
	server.pipe.close()
	await thrust(server.fighter)
	await arrival()
	check_stories([["impact"], [], []])


func test_a_swing_left_open_while_connecting_takes_its_new_part():
	server = machine("Server", 1)
	player = machine("Player", PLAYER)
	everyone = [server, player]
	for it in everyone:
		populate(it, [IMPACT])
		it.fighter.trace.start_tracing()
	await ticks(2)
	for it in everyone:
		go_online(it)
		it.fighter.hand.position = ahead(3)
	await arrival()
	check_equal([server.foe.blows(), player.foe.blows()], [[10.0], []])
	check_stories([["impact"], ["impact"]])


func test_an_api_of_the_games_own_works():
	server = machine("Server", 1)
	player = machine("Player", PLAYER)
	everyone = [server, player]
	for it in everyone:
		var wrapper := Wrapper.new()
		get_tree().set_multiplayer(wrapper, it.get_path())
		wrapper.multiplayer_peer = it.pipe
		populate(it, [IMPACT, BLOOD], {"predict_hits": true})
	await ticks(2)
	player.pipe.join(server.pipe)
	await thrust_on(everyone)
	await arrival()
	check_stories([["impact", "blood"], ["impact*", "blood"]])


func test_websockets_work():
	server = machine("Server", 1)
	player = machine("Player", PLAYER)
	everyone = [server, player]
	var peers := [WebSocketMultiplayerPeer.new(), WebSocketMultiplayerPeer.new()]
	var port := 20000 + OS.get_process_id() % 10000
	while peers[0].create_server(port, "127.0.0.1") != OK:
		port += 1
	peers[1].create_client("ws://127.0.0.1:%d" % port)
	for index in 2:
		everyone[index].api.multiplayer_peer = peers[index]
		populate(everyone[index], [IMPACT])
	build.driver(func(_time): OS.delay_msec(1))
	await until(func(): return not server.api.get_peers().is_empty(), "they connect", 30.0)
	await thrust(server.fighter)
	await until(func(): return not player.contexts.is_empty(), "the cue arrives", 30.0)
	check_stories([["impact"], ["impact"]])
