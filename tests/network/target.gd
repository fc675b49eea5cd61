extends CharacterBody3D
## A ball that is put in a new place for each swing.

const Journal := preload("res://network/journal.gd")

const RADIUS := 0.1

## Names its fighter, the swing and itself.
var hit_name := ""
## When in the clip the blade touches it, by geometry. Infinite if it is out of reach.
var contact_time := INF
## The tick after which the clip was first seen past that time, or -1.
var contact_tick := -1


func _init() -> void:
	var ball := SphereShape3D.new()
	ball.radius = RADIUS
	var holder := CollisionShape3D.new()
	holder.shape = ball
	add_child(holder)
	set_meta(&"surface", "flesh")


func handle_incoming_damage(info: MeleeDamageInfo) -> MeleeDamageResult:
	var result := MeleeDamageResult.new()
	result.damage_applied = info.damage - hit_name.hash() % 5
	result.fatal = hit_name.hash() % 3 == 0
	result.result_tags = [hit_name]
	var facts := Journal.describe(info.hit.position, info.hit.normal, result)
	facts.peers = Array(multiplayer.get_peers()) + [multiplayer.get_unique_id()]
	Journal.note("damage", facts)
	return result
