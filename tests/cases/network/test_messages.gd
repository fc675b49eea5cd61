extends "res://cases/network/support/net_case.gd"
## What a peer can and cannot do by calling the link itself.


func test_a_real_message_from_a_client_does_nothing_anywhere():
	var genuine := await _record_a_hit()
	for it in everyone:
		it.set_multiplayer_authority(PLAYER)
	for _again in 3:
		for peer in [0, 1, ONLOOKER]:
			player.link().rpc_id(peer, "_receive", genuine)
	expect_fault(["Server/MeleeNetwork", "from peer 2", "only the server"])
	expect_fault(["Onlooker/MeleeNetwork", "from peer 2", "only the server"])
	await arrival()
	check_stories([[], [], []])
	check_equal(server.foe.blows().size(), 2, "blows")
	server.link().rpc_id(ONLOOKER, "_receive", genuine)
	await arrival()
	check_stories([[], [], ["impact"]], "the same bytes from the server")


func test_malformed_messages_are_dropped_with_one_message():
	var genuine := await _record_a_hit()
	var bad := [null, 7, "res://icon.svg", [genuine], genuine + PackedByteArray([0])]
	bad.append(PackedByteArray([2]) + genuine.slice(1))
	for length in range(1, genuine.size()):
		bad.append(genuine.slice(0, length))
	for path in ["../", "/Fo", "F:e", "%Fo"]:
		bad.append(_swap(genuine, "Foe".to_utf8_buffer(), path.to_utf8_buffer()))
	var ten := PackedFloat64Array([10.0]).to_byte_array()
	bad.append(_swap(genuine, ten, PackedFloat64Array([NAN]).to_byte_array()))
	for payload in bad:
		server.link().rpc_id(ONLOOKER, "_receive", payload)
		player.link().rpc_id(1, "_receive", payload)
	expect_fault(["Onlooker/MeleeNetwork", "malformed", "peer 1"])
	expect_fault(["Server/MeleeNetwork", "malformed", "peer 2"])
	await arrival()
	check_stories([[], [], []])
	shoot(server)
	await arrival()
	check_stories([["impact"], ["impact"], ["impact"]], "afterwards")


func test_no_change_to_one_byte_of_a_message_is_an_error():
	var genuine := await _record_a_hit()
	onlooker.listen()
	tolerate_message(["MeleeTrace:"])
	for index in genuine.size():
		for value in [0, 1, 3, 47, 127, 255]:
			var changed := genuine.duplicate()
			changed[index] = value
			server.link().rpc_id(ONLOOKER, "_receive", changed)
	await arrival()
	check(onlooker.received.size() > genuine.size(), "many were well formed, and played")
	check_equal(onlooker.foe.blows(), [], "damage")


func test_a_message_holds_no_resource_path():
	await start([IMPACT])
	var effect: HitEffect = server.fighter.trace.default_damage_config.hit_effects[0]
	effect.resource_path = "res://secret_effect.tres"
	shoot(server)
	await arrival()
	for packet in server.pipe.sent:
		check(not "secret".to_utf8_buffer().hex_encode() in packet.bytes.hex_encode(), "no path")
	check_stories([["impact"], ["impact"], ["impact"]])


func _record_a_hit() -> PackedByteArray:
	await start([IMPACT])
	for it in everyone:
		it.fighter.set_multiplayer_authority(1)
	for _shot in 2:
		shoot(server)
		await arrival()
	var genuine := last_payload(server)
	forget()
	return genuine


func _swap(bytes: PackedByteArray, old: PackedByteArray, new: PackedByteArray) -> PackedByteArray:
	return bytes.hex_encode().replace(old.hex_encode(), new.hex_encode()).hex_decode()
