extends RefCounted
## Gives characters one method's hit detection, and takes it away again.

const Attack := preload("attack.gd")
const Character := preload("character.gd")
const Delivery := preload("delivery.gd")
const Method := preload("../methods/method.gd")
const Model := preload("model.gd")
const Setup := preload("setup.gd")

const NONE := "none"
const OURS := "melee_trace"
## Only the engine calls that an exact sweep needs. `cargo xtask bench` builds its class.
const FLOOR := "floor"
const FLOOR_CLASS := &"MeleeFloor"
const METHODS: Array[String] = [OURS, "area", "shape_cast", "rays", "sub_steps"]
const ALTERNATIVES: Dictionary[String, GDScript] = {
	"area": preload("../methods/area.gd"),
	"shape_cast": preload("../methods/shape_cast.gd"),
	"rays": preload("../methods/rays.gd"),
	"sub_steps": preload("../methods/sub_steps.gd"),
}

## In the order in which they were added.
var alternatives: Array[Method] = []
var traces: Array[MeleeTrace] = []

var _attack: Attack
var _setup: Setup
var _config := DamageConfig.new()
var _filters: Dictionary[int, MeleeTraceFilter] = {}
var _delivery := Delivery.new()
var _added: Array[Node] = []


func _init(attack: Attack, setup: Setup) -> void:
	_attack = attack
	_setup = setup
	if setup.effects:
		_add_effects()


## The character must be in the tree.
func add(character: Character, method: String) -> void:
	if method == OURS:
		_add_melee_trace(character)
	elif method == FLOOR:
		_add_floor(character)
	elif method != NONE:
		_add_alternative(character, ALTERNATIVES[method].new())


func remove_all() -> void:
	for node in _added:
		node.free()
	_added.clear()
	alternatives.clear()
	traces.clear()


func _add_melee_trace(character: Character) -> void:
	if _setup.effects or _setup.hurtboxes > 0:
		var target := MeleeTarget.new()
		target.hurtboxes.assign(character.hurtboxes)
		_add_under(character, target)
	var socket := MeleeSocket.new()
	socket.radius = _attack.strike.radius
	socket.end_offset = character.tip.position
	_add_under(character.base, socket)
	var trace := MeleeTrace.new()
	trace.default_damage_config = _config
	if _setup.listened:
		trace.melee_hit.connect(_delivery.on_cue)
	if _setup.masked:
		trace.trace_filter = _filter(character.blade_mask)
	for index in _setup.windows:
		var window := MeleeTraceWindow.new()
		window.animation = Model.window_clip(index)
		window.start_time = _attack.strike.start_time
		window.end_time = _attack.strike.end_time
		trace.add_child(window)
	_add_under(character, trace)
	traces.append(trace)


func _add_floor(character: Character) -> void:
	if _added.is_empty():
		_add_under(character.get_parent(), ClassDB.instantiate(FLOOR_CLASS))
	var window := Vector2(_attack.strike.start_time, _attack.strike.end_time)
	_added[0].call(&"add", character, character.mixer, character.base.get_parent(), window)


func _add_alternative(character: Character, method: Method) -> void:
	method.collision_mask = character.blade_mask
	method.collide_with_areas = _setup.hurtboxes > 0
	if not _setup.masked:
		method.ignored.append(character.get_rid())
	for hurtbox in character.hurtboxes:
		method.ignored.append(hurtbox.get_rid())
	_add_under(character, method)
	method.attach(character.base, character.tip, _attack.strike.radius)
	# The area lives on the blade, after the tip.
	if character.base.get_child_count() > 1:
		_added.append(character.base.get_child(1))
	if _setup.hurtboxes > 0:
		method.hit.connect(_delivery.to_hurtbox.bind(character, {}))
	elif _setup.effects:
		method.hit.connect(_delivery.with_effects.bind(character))
	else:
		method.hit.connect(_delivery.to_body)
	alternatives.append(method)


func _add_under(parent: Node, node: Node) -> void:
	parent.add_child(node)
	_added.append(node)


func _filter(mask: int) -> MeleeTraceFilter:
	if not _filters.has(mask):
		_filters[mask] = MeleeTraceFilter.new()
		_filters[mask].collision_mask = mask
	return _filters[mask]


func _add_effects() -> void:
	var cue := HitEffect.new()
	cue.kind = HitEffect.KIND_CUE
	cue.cue_tag = &"impact"
	cue.applied.connect(_delivery.on_cue)
	var impulse := HitEffect.new()
	impulse.kind = HitEffect.KIND_IMPULSE
	impulse.hit_overall_force = Delivery.KNOCKBACK
	var status := HitEffect.new()
	status.kind = HitEffect.KIND_STATUS
	status.status_tags = [Delivery.STATUS]
	status.status_duration = Delivery.STATUS_SECONDS
	_config.hit_effects = [cue, impulse, status]
