extends CharacterBody3D
## Swings at two targets of its own. It is named `<player>_<slot>`, and all else follows from that.

const Journal := preload("res://network/journal.gd")
const Target := preload("res://network/target.gd")

const SPACING := 5.0
const TIP := 1.5
const TOUCHING := 0.05 + Target.RADIUS
const FIRST_BEARING := -80.0
const DEGREES_PER_SECOND := 400.0
## Clip seconds by which the sweep's tolerance may bring a contact forward.
const EARLY := 0.002
## Ticks between swings, so that no target is hit on its way to a new place.
const REST := 3
const LONG_AGO := 1000

var player := 1
## Swings that it has begun, and that it should have.
var begun := 0
var wanted := 0

var _targets: Array[Target] = []
var _rested := 0
var _swinging := false

@onready var trace: MeleeTrace = $MeleeTrace
@onready var _animations: AnimationPlayer = $AnimationPlayer


func _ready() -> void:
	player = name.get_slice("_", 0).to_int()
	var slot := name.get_slice("_", 1).to_int()
	position.x = slot * SPACING
	if slot % 2 == 0:
		set_multiplayer_authority(player)
	else:
		$Input.set_multiplayer_authority(player)
		trace.prediction_authority = $Input
	for index: int in 2:
		var target := Target.new()
		target.name = "%s_%d" % [name, index]
		get_node("../../Targets").add_child(target)
		tree_exiting.connect(target.queue_free)
		_targets.append(target)
	_place_targets()
	trace.melee_hit.connect(_on_hit)
	trace.effect_applied.connect(_on_effect)


func _physics_process(_delta: float) -> void:
	if _animations.is_playing():
		return
	_rested += 1
	if _swinging and _rested > 1:
		_swinging = false
		_place_targets()


## It runs after the animation player.
func _process(_delta: float) -> void:
	for target: Target in _targets:
		if _swinging and target.contact_tick < 0 and _clip_time() >= target.contact_time:
			target.contact_tick = Engine.get_physics_frames()


func is_rested() -> bool:
	return not _swinging and _rested > REST


func attack() -> void:
	begun += 1
	_rested = 0
	_swinging = true
	_animations.play(&"attack")
	if multiplayer.is_server():
		var due := _targets.filter(func(it: Target) -> bool: return it.contact_time < INF)
		var names := due.map(func(it: Target) -> String: return it.hit_name)
		Journal.note("swing", {"peer": player, "due": names})


## Negative if the blade has yet to arrive.
func ticks_since_contact(target: Target, hit_name: String) -> int:
	if hit_name != target.hit_name:
		return LONG_AGO
	if not _swinging:
		return -1
	if target.contact_tick >= 0:
		return Engine.get_physics_frames() - target.contact_tick
	return 0 if _clip_time() >= target.contact_time - EARLY else -1


func _clip_time() -> float:
	return _animations.current_animation_position


## The first is always in reach. The second is within 7 cm of the tip's reach, on either side.
func _place_targets() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = hash([position.x, begun])
	var distances: Array[float] = [
		random.randf_range(0.7, 1.4), TIP + TOUCHING + random.randi_range(-4, 3) * 0.02 + 0.01
	]
	for index: int in 2:
		var target := _targets[index]
		var bearing := random.randf_range(-35.0, -5.0) + 45.0 * index
		var way := Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(bearing))
		target.position = position + way * distances[index]
		target.hit_name = "%s.%d.%d" % [name, begun, index]
		target.contact_tick = -1
		var turn := bearing - FIRST_BEARING - rad_to_deg(_lead(distances[index]))
		target.contact_time = turn / DEGREES_PER_SECOND


## The angle by which the blade is short of a target's bearing as it touches it.
func _lead(distance: float) -> float:
	if distance <= TIP:
		return asin(TOUCHING / distance)
	if distance > TIP + TOUCHING:
		return -INF
	return acos((TIP * TIP + distance * distance - TOUCHING * TOUCHING) / (2.0 * TIP * distance))


func _on_hit(hit: MeleeHit) -> void:
	Journal.note("signal", {"hit": hit.target.get(&"hit_name")})


func _on_effect(context: MeleeEffectContext) -> void:
	if context.effect.kind == HitEffect.KIND_HIT_STOP:
		Journal.note_effect("stop", context)
