class_name Director
extends Node
## Runs the fight on the server: a player for each peer, an ally, and waves of enemies.

const RESPAWN_SECONDS := 3.0
const CORPSE_SECONDS := 20.0

@export var roster: Roster
@export var friend_places: Node3D
@export var enemy_places: Node3D
@export var corpse_place: Marker3D

## WaveSync sends this to the clients.
var wave := 0

var _enemies_left := 0
var _ally: Character

@onready var _wave_timer: Timer = $WaveTimer


func start() -> void:
	multiplayer.peer_connected.connect(_add_player)
	multiplayer.peer_disconnected.connect(_remove_player)
	roster.add(&"corpse", corpse_place.transform)
	_add_player(multiplayer.get_unique_id())
	_start_wave()


func _add_player(peer: int) -> void:
	var player := _add(&"player", _free_friend_place(), peer)
	player.died.connect(_on_player_died.bind(player))


func _remove_player(peer: int) -> void:
	for character in roster.characters():
		if character.get_multiplayer_authority() == peer:
			character.queue_free()


func _start_wave() -> void:
	wave += 1
	if _ally == null or not _ally.is_alive():
		_ally = _add(&"ally", _free_friend_place())
	_enemies_left = mini(wave + 2, enemy_places.get_child_count())
	for index in _enemies_left:
		var place: Marker3D = enemy_places.get_child(index)
		var enemy := _add(&"duelist" if index % 3 == 2 else &"raider", place.transform)
		enemy.died.connect(_on_enemy_died)
	if wave > 1:
		get_tree().call_group(&"brains", &"alert")


func _on_enemy_died() -> void:
	_enemies_left -= 1
	if _enemies_left == 0:
		_wave_timer.start()


func _add(kind: StringName, place: Transform3D, peer := 1) -> Character:
	var character := roster.add(kind, place, peer)
	character.died.connect(_on_character_died.bind(character))
	return character


func _on_character_died(character: Character) -> void:
	character.create_tween().tween_callback(character.queue_free).set_delay(CORPSE_SECONDS)


func _on_player_died(player: Character) -> void:
	# The tween goes with the corpse, so a peer that leaves does not come back.
	var respawn := _add_player.bind(player.get_multiplayer_authority())
	player.create_tween().tween_callback(respawn).set_delay(RESPAWN_SECONDS)


func _free_friend_place() -> Transform3D:
	var living := get_tree().get_nodes_in_group(&"living")
	for place: Marker3D in friend_places.get_children():
		var is_near := func(other: Node3D) -> bool:
			return other.position.distance_to(place.position) < 1.0
		if not living.any(is_near):
			return place.transform
	return (friend_places.get_children().pick_random() as Marker3D).transform
