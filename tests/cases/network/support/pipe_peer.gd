extends MultiplayerPeerExtension
## A peer whose packets go straight to another in this process, a fixed number of ticks later.

var id := 1
var delay := 6
## The other ends, by their ids.
var ends := {}
## Each packet that it has put, as {to, bytes}.
var sent := []

var _status := CONNECTION_CONNECTED
var _target := 0
var _inbox := []


func join(server: MultiplayerPeerExtension) -> void:
	ends[1] = weakref(server)
	server.ends[id] = weakref(self)
	server.peer_connected.emit(id)
	peer_connected.emit(1)


func deliver(from: int, bytes: PackedByteArray) -> void:
	_inbox.append({"from": from, "bytes": bytes, "due": Engine.get_physics_frames() + delay})


func _put_packet_script(bytes: PackedByteArray) -> Error:
	sent.append({"to": _target, "bytes": bytes})
	ends[_target].get_ref().deliver(id, bytes)
	return OK


func _get_available_packet_count() -> int:
	return int(not _inbox.is_empty() and _inbox[0].due <= Engine.get_physics_frames())


func _get_packet_script() -> PackedByteArray:
	return _inbox.pop_front().bytes


func _get_packet_peer() -> int:
	return _inbox[0].from


func _close() -> void:
	_status = CONNECTION_DISCONNECTED
	for end in ends.values():
		end.get_ref().ends.erase(id)
		end.get_ref().peer_disconnected.emit(id)


func _set_target_peer(peer: int) -> void:
	_target = peer


func _get_unique_id() -> int:
	return id


func _is_server() -> bool:
	return id == 1


func _get_connection_status() -> ConnectionStatus:
	return _status


func _is_server_relay_supported() -> bool:
	return true


func _get_packet_channel() -> int:
	return 0


func _get_packet_mode() -> TransferMode:
	return TRANSFER_MODE_RELIABLE


func _set_transfer_channel(_channel: int) -> void:
	pass


func _set_transfer_mode(_mode: TransferMode) -> void:
	pass


func _poll() -> void:
	pass
