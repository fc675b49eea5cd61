extends "res://kit/test_case.gd"
## A brawl of seeded random acts, from ticks, frames and handlers. When it is over nothing may be
## open, no swing may have hit a target twice, and everyone left must still be able to hit.

const TICKS := 600
const CROWD := 4

var _random := RandomNumberGenerator.new()
var _fighters := []
var _dummies := []
var _ground: Node3D
var _acting := false
var _hit_count := 0


func test_a_first_brawl_leaves_every_fighter_sound() -> void:
	await _brawl(1)


func test_a_second_brawl_leaves_every_fighter_sound() -> void:
	await _brawl(2)


func _brawl(number: int) -> void:
	_random.seed = number
	tolerate_message(["was still open on the same socket"])
	_ground = build.add(Node3D.new(), "Ground")
	build.under(_ground).add(Node3D.new(), "Raft")
	_acting = true
	for _tick: int in TICKS:
		_fill_ranks()
		_act()
		await frames()
		_act()
		await ticks()
	_acting = false
	get_tree().paused = false
	_fill_ranks()
	await seconds(1.5)
	for fighter: AnimatedFighter in _fighters:
		fighter.trace.get_node("ByHand").close()
	await settle()
	for fighter: AnimatedFighter in _fighters:
		check(not fighter.trace.is_tracing(), "nothing is open")
		check_equal(fighter.events.closed.size(), fighter.events.opened.size(), "closed")
		await _check_can_hit(fighter)
	check(_hit_count > 0, "blows landed")


func _check_can_hit(fighter: AnimatedFighter) -> void:
	fighter.position = Vector3(50, 0, 0)
	fighter.rotation = Vector3.ZERO
	var mark := build.dummy("Mark", fighter.position + bearing(Clips.bearing_at(0.45)))
	await settle()
	fighter.attack()
	await seconds(1.3)
	check_equal(mark.damage_taken.size(), 1, "a last blow")
	mark.free()
	fighter.position = Vector3.ZERO


func _fill_ranks() -> void:
	_fighters = _fighters.filter(_is_staying)
	_dummies = _dummies.filter(_is_staying)
	while _fighters.size() < CROWD:
		_fighters.append(_new_fighter())
	while _dummies.size() < CROWD:
		var dummy: Dummy = build.under(_ground).dummy("Dummy", _spot(), Shapes.sphere(0.4))
		dummy.on_damage = _act
		_dummies.append(dummy)


func _is_staying(node: Variant) -> bool:
	return is_instance_valid(node) and not node.is_queued_for_deletion()


func _new_fighter() -> AnimatedFighter:
	var fighter: AnimatedFighter = build.under(_ground).animated_fighter(
		_pick([IDLE, PHYSICS]), _spot()
	)
	fighter.add_attack_window(0.1, 0.8)
	fighter.add_window({"name": "ByHand"})
	if _random.randf() < 0.5:
		fighter.add_tree(Graphs.one_shot(0.05))
	var stop := HitEffect.new()
	stop.kind = HitEffect.KIND_HIT_STOP
	fighter.trace.default_damage_config = DamageConfig.new()
	fighter.trace.default_damage_config.hit_effects = [stop]
	fighter.trace.melee_hit.connect(_on_hit)
	fighter.trace.window_opened.connect(_act.unbind(1))
	fighter.trace.window_closed.connect(_act.unbind(1))
	return fighter


func _on_hit(hit: MeleeHit) -> void:
	_hit_count += 1
	if is_instance_valid(hit.target):
		var same := hit.swing.hits.filter(func(other): return other.target == hit.target)
		check_equal(same.size(), 1, "hits on one target in one swing")
	_act()


func _spot() -> Vector3:
	return Vector3(_random.randf_range(-1.2, 1.2), 0, _random.randf_range(-1.2, 1.2))


func _pick(list: Array) -> Variant:
	return list[_random.randi() % list.size()]


func _act() -> void:
	var fighter: Variant = _pick(_fighters)
	var dummy: Variant = _pick(_dummies)
	if not _acting or not _is_staying(fighter) or not _is_staying(dummy):
		return
	var roll := _random.randi() % 80
	var body: Node3D = _pick([fighter, dummy, dummy])
	if roll < 20:
		_act_on_fighter(fighter, roll)
	else:
		_act_on_either(body, roll)


func _act_on_fighter(fighter: AnimatedFighter, roll: int) -> void:
	match roll:
		0, 1, 2, 3, 4, 5:
			fighter.attack()
		6:
			fighter.trace.get_node("ByHand").open()
		7:
			fighter.trace.get_node("ByHand").close()
		8:
			fighter.trace.stop_tracing()
		9:
			fighter.blade.free()
			fighter.blade = Fighter.new_blade()
			fighter.weapon.add_child(fighter.blade)
		10:
			fighter.trace.strike_arc(fighter.position, Vector3.FORWARD, 2.0, 120.0)
		11:
			fighter.rotate_y(_random.randf_range(-2, 2))
		12:
			if fighter.tree == null and not get_tree().paused:
				fighter.player.play(_pick([&"hurt", &"idle"]))
		13:
			get_tree().paused = true
		14, 15, 16, 17, 18:
			get_tree().paused = false


func _act_on_either(body: Node3D, roll: int) -> void:
	match roll:
		20:
			body.queue_free()
		21:
			# The engine refuses to free a node that is in the middle of one of its own calls.
			if not body is Dummy or body.damage_taken.is_empty():
				body.free()
		22:
			body.reparent(_pick([_ground, _ground.get_node("Raft")]))
		23, 24:
			body.position = _spot()
		25:
			body.get_node("Shape").disabled = not body.get_node("Shape").disabled
		26:
			var size := Vector3.ONE * 0.5
			body.get_node("Shape").shape = _pick(
				[Shapes.box(size), Shapes.hull(size), Shapes.sphere(0.3)]
			)
		27:
			body.collision_layer = _pick([0, 1, 1, 2])
