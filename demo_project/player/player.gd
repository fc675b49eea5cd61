extends CharacterBody3D
## Walks, and plays attack clips. The windows under MeleeTrace do all of the hitting.

## Each is the name of an input action and of a clip.
const ATTACKS: Array[StringName] = [&"slash", &"chop", &"stab", &"spin", &"kick"]
const WALK_SPEED := 3.5
const TURN_SPEED := 12.0
const FADE_SECONDS := 0.1

@onready var animations: AnimationPlayer = $Rig/AnimationPlayer
@onready var trace: MeleeTrace = $MeleeTrace


func _ready() -> void:
	animations.play(&"idle")


func _physics_process(delta: float) -> void:
	var input := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	velocity = Vector3(input.x * WALK_SPEED, velocity.y, input.y * WALK_SPEED)
	velocity += get_gravity() * delta
	if input != Vector2.ZERO:
		rotation.y = rotate_toward(rotation.y, atan2(-input.x, -input.y), TURN_SPEED * delta)
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	for clip in ATTACKS:
		if event.is_action_pressed(clip):
			attack(clip)


func attack(clip: StringName) -> void:
	if animations.current_animation == &"idle":
		animations.play(clip, FADE_SECONDS)
		animations.queue(&"idle")
