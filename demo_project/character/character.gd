class_name Character
extends CharacterBody3D
## A fighter's body. Its multiplayer authority moves it: a player's own machine, or else the server.

signal died

const TURN_SPEED := 16.0
const ACCELERATION := 45.0
## How quickly knockback dies away, in m/s².
const FRICTION := 14.0
## An attack turns to a foe this near, in metres.
const AIM_RANGE := 4.0
## An attack's step stops this far from its foe, in metres.
const PERSONAL_SPACE := 1.15
const CLOTH := preload("res://character/cloth.tres")

@export var colour := Color(0.16, 0.33, 0.66)
@export var run_speed := 4.6
## An impulse is divided by this to give knockback.
@export var mass := 14.0

## Where its controller wants to go, no longer than 1.
var heading := Vector3.ZERO

var _walk := Vector3.ZERO
var _knockback := Vector3.ZERO

@onready var actions: Actions = $Actions
@onready var animator: Animator = $Animator
@onready var off_hand: OffHand = $OffHand
@onready var ragdoll: Ragdoll = $Rig/Skeleton3D/Ragdoll
@onready var status_bars: Node3D = $StatusBars
@onready var target: MeleeTarget = $MeleeTarget
@onready var trace: MeleeTrace = $MeleeTrace
@onready var vitals: Vitals = $Vitals


func _ready() -> void:
	_dye_clothes()
	vitals.emptied.connect(_die)
	if not is_alive():
		_die()


func _physics_process(delta: float) -> void:
	if is_multiplayer_authority() and not MeleeDamage.is_in_hit_stop(self):
		_turn(delta)
		_move(delta)
	animator.set_stride(Vector2(velocity.x, velocity.z).length() / run_speed)


## Call it before the character enters the tree. Vitals and reactions stay with the server.
func give_to(peer: int) -> void:
	for node: Node in [self, $Actions, $OwnerSync]:
		node.set_multiplayer_authority(peer, false)


func is_alive() -> bool:
	return vitals.health > 0.0


func forward() -> Vector3:
	return -global_basis.z


## The level vector from here to `other`.
func offset_to(other: Node3D) -> Vector3:
	return (other.global_position - global_position).slide(Vector3.UP)


## The nearest living character of another team, or null. A `side` leaves out those not that way.
func nearest_foe(within: float, side := Vector3.ZERO) -> Character:
	var nearest: Character
	for other: Character in get_tree().get_nodes_in_group(&"living"):
		var offset := offset_to(other)
		var is_that_way := side == Vector3.ZERO or side.angle_to(offset) < PI / 3.0
		if other.target.team != target.team and offset.length() < within and is_that_way:
			nearest = other
			within = offset.length()
	return nearest


func push(impulse: Vector3) -> void:
	_knockback = impulse.slide(Vector3.UP) / mass


func face(direction: Vector3, max_angle := PI) -> void:
	if direction != Vector3.ZERO:
		rotation.y = rotate_toward(rotation.y, atan2(-direction.x, -direction.z), max_angle)


func _turn(delta: float) -> void:
	if animator.move == null:
		face(heading, TURN_SPEED * delta)
	elif animator.is_winding_up() or actions.is_guarding():
		var foe := nearest_foe(AIM_RANGE, heading)
		face(offset_to(foe) if foe else heading, TURN_SPEED * delta)


func _move(delta: float) -> void:
	if animator.move == null:
		_walk = _walk.move_toward(heading * run_speed, ACCELERATION * delta)
	elif animator.is_playing(&"dodge") or nearest_foe(PERSONAL_SPACE, forward()) == null:
		_walk = forward() * animator.dash_speed()
	else:
		_walk = Vector3.ZERO
	_knockback = _knockback.move_toward(Vector3.ZERO, FRICTION * delta)
	velocity = _walk + _knockback + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()


func _dye_clothes() -> void:
	var cloth: StandardMaterial3D = CLOTH.duplicate()
	cloth.albedo_color = colour
	for mesh: MeshInstance3D in $Rig.find_children("*", "MeshInstance3D"):
		if mesh.material_override == CLOTH:
			mesh.material_override = cloth


func _die() -> void:
	# Blades still strike a corpse and shove it, but send it no damage.
	target.can_be_damaged = false
	# This also cancels the swing that it was making.
	animator.active = false
	collision_layer = 0
	status_bars.hide()
	set_physics_process(false)
	remove_from_group(&"living")
	ragdoll.go_limp()
	died.emit()
