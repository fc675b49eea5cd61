extends Node3D
## One machine of a match. `cargo xtask test network` runs three, and compares what they print.
##
## -- server=FILE [plays]   Hosts on loopback, and writes its port to FILE.
## -- join=PORT [leaves]    One that leaves does so in mid-swing, and then joins again.
## -- fps=N ticks=N

const Fighter := preload("res://network/fighter.gd")
const Journal := preload("res://network/journal.gd")

const LOOPBACK := "127.0.0.1"
const FIGHTERS_EACH := 8
const SWINGS_EACH := 13
const ENDLESS := 1 << 30

var _options: Dictionary[String, String] = {}
var _slots := 0
## How many swings of each fighter the server has finished. A client waits for that to swing again.
var _confirmed: Dictionary[StringName, int] = {}
var _caught_up: Array[int] = []

@onready var _fighters: Node = $Fighters


func _ready() -> void:
	for argument: String in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0)] = argument.substr(argument.find("=") + 1)
	Engine.max_fps = _options.fps.to_int()
	Engine.physics_ticks_per_second = _options.ticks.to_int()
	var engine: String = ProjectSettings.get_setting("physics/3d/physics_engine")
	Journal.note("start", {"what": engine, "dedicated": OS.has_feature("dedicated_server")})
	if "server" in _options:
		_host()
		_direct()
	else:
		multiplayer.connected_to_server.connect(_listen, CONNECT_DEFERRED | CONNECT_ONE_SHOT)
		_join()


func _physics_process(_delta: float) -> void:
	var peer := multiplayer.multiplayer_peer
	if peer.get_connection_status() != MultiplayerPeer.CONNECTION_CONNECTED:
		return
	for fighter: Fighter in _fighters.get_children():
		if not fighter.is_rested():
			continue
		if multiplayer.is_server() and _confirmed.get(fighter.name, 0) < fighter.begun:
			_confirm.rpc(fighter.name, fighter.begun)
		if fighter.begun >= fighter.wanted:
			continue
		if multiplayer.is_server():
			fighter.attack()
			_began.rpc(fighter.name)
		elif fighter.player != multiplayer.get_unique_id():
			fighter.attack()
		elif _confirmed.get(fighter.name, 0) == fighter.begun:
			fighter.attack()
			_ask.rpc_id(1, fighter.name)


func _host() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(LOOPBACK)
	peer.create_server(0)
	multiplayer.multiplayer_peer = peer
	multiplayer.peer_disconnected.connect(_on_left)
	FileAccess.open(_options.server, FileAccess.WRITE).store_line(str(peer.host.get_local_port()))


func _join() -> void:
	var peer := ENetMultiplayerPeer.new()
	peer.create_client(LOOPBACK, _options.join.to_int())
	multiplayer.multiplayer_peer = peer
	Journal.peer = peer.get_unique_id()


## The link must have come by itself, with no trace here yet and no call to MeleeNetwork.of().
func _listen() -> void:
	(get_node("/root/MeleeNetwork") as MeleeNetwork).effect_received.connect(_on_received)


func _direct() -> void:
	await _until(func() -> bool: return multiplayer.get_peers().size() == 2)
	var first := multiplayer.get_peers()
	# No client ever has the brute, its targets or, until it is needed, its scene.
	_spawn("brute", 1).wanted = SWINGS_EACH
	if "plays" in _options:
		_spawn("fighter", 1).wanted = SWINGS_EACH
	for peer: int in first:
		_welcome(peer, SWINGS_EACH)
	await _until(_have_swung.bind(SWINGS_EACH))
	await _catch_up()

	Journal.note("churn", {})
	_churn.rpc()
	var is_new := func(peer: int) -> bool: return not peer in first
	await _until(func() -> bool: return Array(multiplayer.get_peers()).any(is_new))
	await _until(func() -> bool: return multiplayer.get_peers().size() == 2)
	_welcome(Array(multiplayer.get_peers()).filter(is_new)[0], 2)
	await _until(_have_swung.bind(2, first))
	_order.rpc(0)
	await _catch_up()
	await _until(_have_swung.bind(0))
	await _catch_up()
	_finish.rpc()
	await _catch_up()
	multiplayer.multiplayer_peer.close()
	get_tree().quit()


func _spawn(scene: String, player: int) -> Fighter:
	var fighter: Fighter = (load("res://network/%s.tscn" % scene) as PackedScene).instantiate()
	fighter.name = "%d_%d" % [player, _slots]
	_slots += 1
	_fighters.add_child(fighter)
	return fighter


func _welcome(peer: int, swings: int) -> void:
	for _index: int in FIGHTERS_EACH:
		_spawn("fighter", peer)
	_order.rpc_id(peer, swings)


func _have_swung(swings: int, excused := PackedInt32Array()) -> bool:
	for fighter: Fighter in _fighters.get_children():
		var done := fighter.begun >= maxi(swings, fighter.wanted) and fighter.is_rested()
		if not done and not fighter.player in excused:
			return false
	return true


func _until(condition: Callable) -> void:
	while not condition.call():
		await get_tree().physics_frame


## Waits until each client has played all that was sent, and all that it sent has come.
func _catch_up() -> void:
	_caught_up.clear()
	_call_roll.rpc()
	await _until(func() -> bool: return _caught_up.size() == multiplayer.get_peers().size())


func _own_fighters() -> Array[Node]:
	var own_id := multiplayer.get_unique_id()
	return _fighters.get_children().filter(func(it: Fighter) -> bool: return it.player == own_id)


func _on_left(peer: int) -> void:
	for fighter: Fighter in _fighters.get_children():
		if fighter.player == peer:
			fighter.queue_free()


## The trace tells of the others.
func _on_received(context: MeleeEffectContext) -> void:
	if context.attacker == null and context.effect.kind == HitEffect.KIND_HIT_STOP:
		Journal.note_effect("stop", context)


@rpc("any_peer", "reliable")
func _ask(fighter_name: String) -> void:
	(_fighters.get_node(fighter_name) as Fighter).wanted += 1


@rpc("reliable", "call_local")
func _confirm(fighter_name: StringName, count: int) -> void:
	_confirmed[fighter_name] = count


@rpc("reliable")
func _began(fighter_name: String) -> void:
	var fighter := _fighters.get_node_or_null(fighter_name) as Fighter
	if fighter != null and fighter.player != multiplayer.get_unique_id():
		fighter.wanted += 1


@rpc("reliable")
func _order(swings: int) -> void:
	for fighter: Fighter in _own_fighters():
		fighter.wanted = swings


@rpc("reliable")
func _call_roll() -> void:
	await get_tree().physics_frame
	await get_tree().physics_frame
	_answer_roll.rpc_id(1)


@rpc("any_peer", "reliable")
func _answer_roll() -> void:
	_caught_up.append(multiplayer.get_remote_sender_id())


@rpc("reliable")
func _churn() -> void:
	_order(ENDLESS)
	if "leaves" in _options:
		await (_own_fighters()[0] as Fighter).trace.effect_applied
		Journal.note("left", {"peer": multiplayer.get_unique_id()})
		await get_tree().process_frame
		multiplayer.multiplayer_peer.close()
		await get_tree().create_timer(0.5).timeout
		_join()


## The server's goodbye may be lost, so this does not wait long for it.
@rpc("reliable")
func _finish() -> void:
	multiplayer.server_disconnected.connect(get_tree().quit)
	get_tree().create_timer(5.0).timeout.connect(get_tree().quit)
