class_name Roster
extends MultiplayerSpawner
## Makes characters on the server, and with that on every machine.

const KINDS: Dictionary[StringName, PackedScene] = {
	&"player": preload("res://character/kinds/player.tscn"),
	&"ally": preload("res://character/kinds/ally.tscn"),
	&"raider": preload("res://character/kinds/raider.tscn"),
	&"duelist": preload("res://character/kinds/duelist.tscn"),
	&"corpse": preload("res://character/kinds/corpse.tscn"),
}

var _count := 0


func _init() -> void:
	spawn_function = _build


## Call it on the server. `peer` will move the character.
func add(kind: StringName, place: Transform3D, peer := 1) -> Character:
	_count += 1
	return spawn({"kind": kind, "number": _count, "place": place, "peer": peer})


func characters() -> Array[Character]:
	var all: Array[Character] = []
	all.assign(get_node(spawn_path).get_children())
	return all


func _build(data: Dictionary) -> Node:
	var character: Character = KINDS[data.kind].instantiate()
	character.name = "%s%d" % [character.name, data.number]
	character.transform = data.place
	character.give_to(data.peer)
	return character
