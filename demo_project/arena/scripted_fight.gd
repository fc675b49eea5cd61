extends Node
## With no display, or after `-- scripted`, plays every attack, prints the hits and quits.

const Player := preload("res://player/player.gd")

## The dummies that each attack should strike, in order.
const EXPECTED_HITS: Dictionary[StringName, Array] = {
	&"slash": [&"Right", &"Front", &"Left"],
	&"chop": [&"Front"],
	&"stab": [&"Front"],
	&"spin": [&"Right", &"Front", &"Left", &"Behind"],
	&"kick": [&"Front"],
}

@export var player: Player

var _attack: StringName
var _struck: Array[StringName] = []


func _ready() -> void:
	if DisplayServer.get_name() == "headless" or "scripted" in OS.get_cmdline_user_args():
		_fight.call_deferred()


func _fight() -> void:
	player.set_physics_process(false)
	player.set_process_unhandled_input(false)
	player.trace.melee_hit.connect(_on_melee_hit)
	var exit_code := 0
	for attack in EXPECTED_HITS:
		_attack = attack
		_struck.clear()
		player.attack(attack)
		await player.animations.animation_changed
		await get_tree().create_timer(0.2, true, true).timeout
		if _struck != EXPECTED_HITS[attack]:
			printerr("%s should hit %s, but hit %s" % [attack, EXPECTED_HITS[attack], _struck])
			exit_code = 1
	get_tree().quit(exit_code)


func _on_melee_hit(hit: MeleeHit) -> void:
	if hit.kind == MeleeHit.KIND_SCENERY:
		return
	_struck.append(hit.target.name)
	print(
		(
			"hit: %s struck %s for %d at %.2v, moving at %.0f m/s"
			% [
				_attack,
				hit.target.name,
				hit.damage_config.damage,
				hit.position,
				hit.blade_velocity.length(),
			]
		)
	)
