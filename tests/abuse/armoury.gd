extends RefCounted
## Makes the fighters, targets, weapons and resources of a brawl, wired to its judge and its acts.

const AnimatedFighter := preload("res://kit/animated_fighter.gd")
const Builder := preload("res://kit/builder.gd")
const Cue := preload("cue.gd")
const Dice := preload("dice.gd")
const Fighter := preload("res://kit/fighter.gd")
const Graphs := preload("res://kit/graphs.gd")
const Judge := preload("judge.gd")
const Meddlers := preload("meddlers.gd")
const Shapes := preload("res://kit/shapes.gd")

const CUE_GROUP := &"cues"
const HAND := ^"Model/Skeleton/Hand"
const PLAYER := ^"Model/AnimationPlayer"
const EFFECT_KINDS: Array[int] = [
	HitEffect.KIND_CUE, HitEffect.KIND_IMPULSE, HitEffect.KIND_STATUS, HitEffect.KIND_HIT_STOP
]

## Shared by all the fighters, as a game's resources are.
var configs: Array[DamageConfig] = []
var filters: Array[MeleeTraceFilter] = [MeleeTraceFilter.new(), MeleeTraceFilter.new(), null]
var cues := MeleeCueLibrary.new()

var _dice: Dice
var _judge: Judge
var _meddle: Callable


func _init(dice: Dice, judge: Judge, meddle: Callable) -> void:
	_dice = dice
	_judge = judge
	_meddle = meddle
	var sparks := Cue.new()
	sparks.add_to_group(CUE_GROUP, true)
	var cue := MeleeCue.new()
	cue.tag = "impact"
	cue.scene = Builder.pack(sparks)
	cue.lifetime = 0.3
	cues.cues = [cue]
	sparks.free()
	for _config: int in 4:
		configs.append(DamageConfig.new())
		configs[-1].hit_effects = [effect(), effect()]
	configs[0].multi_hit_interval = Judge.INTERVAL


static func attack(fighter: Node) -> void:
	var tree: AnimationTree = fighter.get_node_or_null("AnimationTree")
	if tree == null and fighter.has_node(PLAYER):
		fighter.get_node(PLAYER).play(&"attack")
	elif tree != null and tree.tree_root is AnimationNodeStateMachine:
		tree.get("parameters/playback").start(&"attack")
	elif tree != null:
		tree.set("parameters/mix/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)


## A seek just after a clip is played backwards from its start pauses it there, and `play` resumes.
static func attack_from_the_start(fighter: Node) -> void:
	attack(fighter)
	var player: AnimationPlayer = fighter.get_node(PLAYER)
	if player.is_playing() and player.current_animation_position > 0.0:
		player.seek(0.0)


## A fighter with no game code in it, which can be saved as a scene.
func plain_fighter() -> AnimatedFighter:
	var made := AnimatedFighter.new()
	made.name = "Fighter"
	made.assemble()
	made.events = null
	made.player.callback_mode_process = _dice.pick([0, 1])
	if _dice.chance(0.25):
		made.add_keyed_window(0.1, 0.8)
	else:
		made.add_attack_window(0.1, 0.8)
	made.add_window({"name": "ByHand"})
	if _dice.chance(0.5):
		made.add_tree(
			_dice.pick([Graphs.one_shot(0.05), Graphs.machine(Graphs.leaf(&"attack"), 0.05)])
		)
	var build := Builder.new(made)
	build.add(MeleeTarget.new(), "Target")
	var dodge: MeleeTagWindow = build.add(MeleeTagWindow.new(), "Dodge")
	dodge.animation = &"attack"
	dodge.start_time = 0.4
	dodge.end_time = 0.6
	for window: MeleeTagWindow in [dodge, build.add(MeleeTagWindow.new(), "ByHandDodge")]:
		window.state_tags = ["state.intangible"]
	return made


func fighter() -> Node3D:
	return wire(plain_fighter())


func wire(made: Node3D) -> Node3D:
	var trace: MeleeTrace = made.get_node("Trace")
	if _dice.chance(0.5):
		trace.set_script(Meddlers.Hooked)
		trace.meddle = _meddle
	trace.default_damage_config = _dice.pick(configs)
	trace.sense_groups = ["sensors"]
	_judge.watch(trace)
	var on_hit := _on_hit.bind(made.get_instance_id())
	for hit_signal: Signal in [trace.melee_hit, trace.melee_sensed, trace.swing_blocked]:
		hit_signal.connect(on_hit)
	trace.melee_hit_response.connect(on_hit.unbind(1))
	for other: Signal in [trace.window_opened, trace.window_closed, trace.effect_applied]:
		other.connect(_on_news.bind(made.get_instance_id()).unbind(1))
	_wire_target(made.get_node("Target"))
	return made


func target() -> Node3D:
	var shelf := Node3D.new()
	var made := _build_target(Builder.new(shelf))
	shelf.remove_child(made)
	shelf.free()
	return made


func weapon() -> Node3D:
	var made := Node3D.new()
	made.name = "Weapon"
	made.add_child(Fighter.new_blade())
	if _dice.chance(0.3):
		var pommel := Fighter.new_blade("Pommel")
		pommel.shape = _dice.pick([0, 1, 2, 3])
		made.add_child(pommel)
	return made


func shape() -> Shape3D:
	var size := _dice.between(0.2, 0.9)
	var makers: Array[Callable] = [
		Shapes.sphere.bind(size / 2.0),
		Shapes.capsule.bind(size / 2.0, size * 2.0),
		Shapes.cylinder.bind(size / 2.0, size),
		Shapes.box.bind(Vector3.ONE * size),
		Shapes.hull.bind(Vector3.ONE * size),
		Shapes.crate.bind(Vector3.ONE * size),
	]
	return _dice.pick(makers).call()


func effect() -> HitEffect:
	var made := HitEffect.new()
	if _dice.chance(0.5):
		made = Meddlers.Effect.new()
		made.meddle = _meddle
	made.set_meta(&"meddle", _meddle)
	made.kind = _dice.pick(EFFECT_KINDS)
	made.affected_sides = _dice.pick([1, 2, 3])
	made.run_on_scenery_hits = _dice.chance(0.3)
	made.cue_tag = "impact"
	made.cue_library = cues
	made.status_tags = [_dice.pick(["state.stunned", "state.intangible"])]
	made.status_duration = 0.2
	made.hit_stop_duration = 0.05
	return made


## Undoes the edits that would rightly keep a whole fighter from hitting.
func restore(made: Node3D) -> void:
	for part: Node in made.get_node(HAND).get_children():
		part.free()
	made.get_node(HAND).add_child(weapon())
	var trace: MeleeTrace = made.get_node("Trace")
	trace.default_damage_config = null
	trace.trace_filter = null
	trace.team_filter = MeleeTrace.TEAM_NO_FILTER
	trace.damage_application = MeleeTrace.DAMAGE_INTERFACE
	for window: MeleeTraceWindow in trace.get_children():
		window.damage_config = null
		window.socket_ids = []


func _build_target(build: Builder) -> Node3D:
	var at := Vector3.ZERO
	match _dice.pick(range(8)):
		0:
			var defender: Node3D = build.body(Meddlers.Defender.new(), "Defender", at, shape())
			defender.meddle = _meddle
			return defender
		1:
			return _with_health(build.body(StaticBody3D.new(), "Barrel", at, shape()))
		2:
			var crate: RigidBody3D = build.body(RigidBody3D.new(), "Crate", at, Shapes.sphere(0.3))
			crate.gravity_scale = 0.0
			crate.linear_damp = 10.0
			return _with_health(crate)
		3, 4, 5:
			var makers: Array[Callable] = [
				build.dummy.bind("Dummy", at, shape()),
				build.dummy_with_bone.bind("Boned", at, shape()),
				build.ragdoll.bind("Ragdoll", {"hips": at, "head": Vector3(0.2, 0.1, 0)}),
			]
			return _with_wounds(_dice.pick(makers).call())
		6:
			var sensor := build.area("Sensor", at, shape())
			sensor.add_to_group(&"sensors")
			return sensor
	return build.scenery("Wall", at, shape())


func _with_health(body: Node3D) -> Node3D:
	Builder.new(body).add(Meddlers.Health.new(), "Health").meddle = _meddle
	return body


func _with_wounds(dummy: Node3D) -> Node3D:
	dummy.on_damage = _on_wound.bind(dummy.get_instance_id())
	return dummy


func _wire_target(part: MeleeTarget) -> void:
	var on_news := _on_news.bind(part.get_parent().get_instance_id())
	part.team = _dice.pick([-1, 0, 1])
	part.damage_received.connect(on_news.unbind(2))
	part.status_applied.connect(on_news.unbind(2))
	part.status_expired.connect(on_news.unbind(1))
	part.knockback_received.connect(on_news.unbind(1))


func _on_hit(hit: MeleeHit, wielder: int) -> void:
	_meddle.call(null, [instance_from_id(wielder), hit.target, hit.collider])


func _on_news(character: int) -> void:
	_meddle.call(null, [instance_from_id(character)])


func _on_wound(dummy: int) -> void:
	_meddle.call(instance_from_id(dummy), [instance_from_id(dummy)])
