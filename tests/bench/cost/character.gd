extends CharacterBody3D
## A fighter with no hit detection of its own.

const Setup := preload("setup.gd")

const ALL_LAYERS := 0xFFFFFFFF
const TEAM_LAYERS: Array[int] = [2, 4]
const RADIUS := 0.35
const HEIGHT := 1.8

static var _capsule: CapsuleShape3D

var mixer: AnimationMixer
var base: Node3D
var tip: Node3D
var hurtboxes: Array[CollisionObject3D] = []
## The layers that its blade looks at.
var blade_mask := ALL_LAYERS
var swings := 0
var hits_taken := 0

var _player: AnimationPlayer


func _init(model_scene: PackedScene, setup: Setup, team: int) -> void:
	if _capsule == null:
		_capsule = CapsuleShape3D.new()
		_capsule.radius = RADIUS
		_capsule.height = HEIGHT
	collision_layer = TEAM_LAYERS[team]
	if setup.masked:
		blade_mask = TEAM_LAYERS[1 - team]
	var collision := CollisionShape3D.new()
	collision.shape = _capsule
	collision.position.y = HEIGHT / 2.0
	add_child(collision)
	var model := model_scene.instantiate()
	add_child(model)
	mixer = model.get_node(^"%Mixer")
	base = model.get_node(^"%Base")
	tip = base.get_node(^"Tip")
	_player = mixer as AnimationPlayer
	if setup.hurtboxes > 0:
		hurtboxes.assign(model.find_children("Hurtbox"))


func _ready() -> void:
	rest()


func attack() -> void:
	swings += 1
	if _player:
		_player.play(&"attack")
	else:
		mixer.set(&"parameters/shot/request", AnimationNodeOneShot.ONE_SHOT_REQUEST_FIRE)


func rest() -> void:
	if _player:
		_player.play(&"idle")


func take_damage(_amount: float) -> void:
	hits_taken += 1


## The body stays where it is, so that every round is the same.
func apply_knockback(impulse: Vector3) -> void:
	velocity = impulse
