extends "acts.gd"
## Freeing, moving, re-parenting and loading nodes.

const Builder := preload("res://kit/builder.gd")

const PARTS: PackedStringArray = [
	"MeleeTrace",
	"MeleeTraceWindow",
	"MeleeTagWindow",
	"MeleeTarget",
	"AnimationMixer",
	"Skeleton3D",
	"BoneAttachment3D",
	"CollisionShape3D",
	"Area3D",
]

var _folder := DirAccess.create_temp("melee_trace_abuse")
var _scene_path := _folder.get_current_dir().path_join("fighter.scn")
var _loading := false
var _scene: PackedScene
var _maker: Thread


func weights() -> Dictionary[Callable, int]:
	return {
		_free_body: 5,
		_free_part: 3,
		_free_socket: 3,
		_free_world: 1,
		_reparent: 8,
		_mount: 2,
		_bench: 3,
		_unbench: 4,
		_swap_weapon: 12,
		_hand_over_weapon: 4,
		_register_socket: 4,
		_teleport: 12,
		_step_and_turn: 30,
		_load_on_a_thread: 3,
		_change_scene: 1,
	}


func stop() -> void:
	while _loading or _maker != null:
		_load_on_a_thread()
	while not stage.benched.is_empty():
		_unbench()
	for body: Node in stage.tree.get_nodes_in_group(Stage.FIGHTER_GROUP):
		_dismount(body)
	for body: Node in stage.tree.get_nodes_in_group(Stage.TARGET_GROUP):
		_dismount(body)


func _free_body() -> void:
	_free(stage.body())


func _free_part() -> void:
	var part := stage.any(dice.pick(PARTS))
	stage.maim(part)
	_free(part)


func _free_socket() -> void:
	_free(stage.any("MeleeSocket"))


func _free_world() -> void:
	if dice.chance(0.3):
		_free(dice.pick(stage.tree.get_nodes_in_group(Stage.WORLD_GROUP)))


func _free(node: Node) -> void:
	if node == null:
		return
	if dice.chance(0.5) or stage.holds_running(node):
		node.queue_free()
	else:
		node.free()


func _reparent() -> void:
	var body := stage.body()
	if body != null:
		body.reparent(stage.ground())


func _mount() -> void:
	var rider := stage.body()
	var steed := stage.body()
	if rider != null and steed != null and rider != steed and not rider.is_ancestor_of(steed):
		rider.reparent(steed)


func _dismount(body: Node) -> void:
	if not body.get_parent().is_in_group(Stage.GROUND_GROUP):
		body.reparent(stage.ground())


func _bench() -> void:
	var body := stage.body()
	if body != null:
		body.get_parent().remove_child(body)
		stage.benched.append(body)


func _unbench() -> void:
	var body: Variant = stage.benched.pop_front()
	if is_instance_valid(body):
		stage.ground().add_child(body, true)


func _swap_weapon() -> void:
	var hand := _any_hand()
	if hand != null:
		hand.get_children().map(_free)
		hand.add_child(stage.armoury.weapon(), true)


func _hand_over_weapon() -> void:
	var giver := _any_hand()
	var taker := _any_hand()
	if giver != null and taker != null and giver.get_child_count() > 0:
		giver.get_child(0).reparent(taker, false)


func _register_socket() -> void:
	var trace: MeleeTrace = stage.any("MeleeTrace")
	if trace != null and dice.chance(0.5):
		trace.register_sphere_socket(&"fist", "leg", 0.3)
	elif trace != null:
		trace.unregister_trace_socket(dice.pick([&"fist", &"Pommel"]))


func _teleport() -> void:
	var body := stage.body()
	if body != null:
		body.global_position = dice.spot() * dice.pick([1, 1, 1, 1, 1, 1, 1, 1000])
		if dice.chance(0.3):
			body.reset_physics_interpolation()


func _step_and_turn() -> void:
	var body := stage.body()
	if body != null:
		body.position = body.position.move_toward(dice.spot(), 0.3)
		body.rotate_y(dice.between(-2.0, 2.0))


## Three calls make a fighter. Between them it is loaded, and copies are made and freed, on threads.
## The one that stays is waited for: ids break ties, so every run must deal them in the same order.
func _load_on_a_thread() -> void:
	if _maker != null:
		_maker.wait_to_finish()
		ResourceLoader.load_threaded_get(_scene_path)
		_maker.start(_scene.instantiate)
		var fighter: Node3D = _maker.wait_to_finish()
		_maker = null
		stage.enlist(stage.armoury.wire(fighter), Stage.FIGHTER_GROUP)
	elif _loading:
		_loading = false
		_scene = ResourceLoader.load_threaded_get(_scene_path)
		_maker = Thread.new()
		_maker.start(_make_and_free)
	else:
		_loading = true
		_begin_to_load()


func _begin_to_load() -> void:
	var model := stage.armoury.plain_fighter()
	model.trace.default_damage_config = DamageConfig.new()
	model.trace.default_damage_config.hit_effects = [HitEffect.new()]
	ResourceSaver.save(Builder.pack(model), _scene_path)
	model.free()
	# The engine leaks a load that is let go just as it ends, so a second request holds on to it.
	for _request: int in 2:
		ResourceLoader.load_threaded_request(
			_scene_path, "", true, ResourceLoader.CACHE_MODE_IGNORE
		)


func _make_and_free() -> void:
	for _copy: int in 2:
		_scene.instantiate().free()


func _change_scene() -> void:
	if dice.chance(0.3):
		stage.change_scene()


func _any_hand() -> Node:
	var fighter := stage.fighter()
	return fighter.get_node_or_null(Armoury.HAND) if fighter != null else null
