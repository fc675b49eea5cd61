extends SubViewport
## One machine of a game: a world and a MultiplayerAPI of its own.

const Builder := preload("res://kit/builder.gd")
const PipePeer := preload("res://cases/network/support/pipe_peer.gd")

var api := SceneMultiplayer.new()
var pipe := PipePeer.new()
var build := Builder.new(self)
var fighter: Node3D
var foe: Node3D
## Each run of an effect of its fighter's config.
var contexts: Array[MeleeEffectContext] = []
## Each run of an effect that the server sent, once listen() has been called.
var received: Array[MeleeEffectContext] = []


func _init() -> void:
	own_world_3d = true


func _enter_tree() -> void:
	get_tree().set_multiplayer(api, get_path())


func _exit_tree() -> void:
	get_tree().set_multiplayer(null, get_path())


func listen() -> void:
	MeleeNetwork.of(self).effect_received.connect(func(context): received.append(context))


func note(context: MeleeEffectContext) -> void:
	contexts.append(context)


## The name of each effect that ran, with a star if it played ahead.
func story() -> Array:
	return contexts.map(func(it): return it.effect.resource_name + ("*" if it.predicted else ""))


## Found without making one.
func link() -> Node:
	return get_node_or_null("MeleeNetwork")
