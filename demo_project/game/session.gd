class_name Session
extends Node
## Hosts or joins a game over ENet. MeleeTrace needs nothing from here: it follows whichever peer
## the scene tree has.

## This machine has become a host, a client or alone, and needs a fresh arena.
signal changed
signal status_changed(status: String)

const DEFAULT_PORT := 24650
const MAX_GUESTS := 3
const THIS_MACHINE := "127.0.0.1"

## The port that is being hosted on.
var port := 0

@onready var _join_timer: Timer = $JoinTimer


func _ready() -> void:
	multiplayer.connected_to_server.connect(_on_connected)
	multiplayer.connection_failed.connect(_on_no_answer)
	multiplayer.server_disconnected.connect(leave.bind("The host has left."), CONNECT_DEFERRED)


## A `wanted_port` of 0 takes any that is free.
func host(wanted_port: int, open_to_network: bool) -> void:
	multiplayer.multiplayer_peer.close()
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("*" if open_to_network else THIS_MACHINE)
	if peer.create_server(wanted_port, MAX_GUESTS) != OK:
		leave("Cannot host: port %d is in use." % wanted_port)
		return
	port = peer.host.get_local_port()
	_use(peer, "Hosting on port %d." % port)


func join(address: String, host_port: int) -> void:
	var peer := ENetMultiplayerPeer.new()
	if address.is_empty() or peer.create_client(address, host_port) != OK:
		leave('Cannot find the address "%s".' % address)
		return
	_use(peer, "Joining %s..." % address)
	_join_timer.start()


func leave(status := "") -> void:
	_use(OfflineMultiplayerPeer.new(), status)


func is_online() -> bool:
	return multiplayer.multiplayer_peer is ENetMultiplayerPeer


func _use(peer: MultiplayerPeer, status: String) -> void:
	_join_timer.stop()
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = peer
	changed.emit()
	status_changed.emit(status)


func _on_connected() -> void:
	_join_timer.stop()
	status_changed.emit("Joined.")


func _on_no_answer() -> void:
	leave.call_deferred("No host answered.")
