class_name Move
extends Resource
## How one clip is played. What it hits is up to the windows under the character's MeleeTrace.
##
## Every time is in seconds of the clip.

## The name of an input of the AnimationTree's Transition node.
@export var id: StringName
@export var speed := 1.0
## Until then the character still turns, and plays at its [member Animator.windup_pace].
@export var windup := 0.0
## From then another move may follow.
@export var free_time := 0.0
## Then the character walks again.
@export var end_time := INF
## What another light attack turns into while this plays.
@export var follow_up: StringName
## Whether the server forces it on the character, who can then do nothing until it is free.
@export var is_reaction := false
@export var sound: AudioStream

@export_group("Dash", "dash_")
@export var dash_speed := 0.0
@export var dash_start := 0.0
@export var dash_end := 0.0
