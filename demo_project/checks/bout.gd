extends "res://checks/check.gd"
## Stages one short fight after another in an empty arena, and records what the traces report.

const ARENA := preload("res://arena/arena.tscn")
const KINDS: Array[String] = ["damageable", "inert", "scenery"]

var arena: Arena
var player: Character
## Every hit of this bout.
var hits: Array[MeleeHit] = []
## The tag of every cue of this bout.
var cues: Array[String] = []


## A fresh arena with the player alone in it, facing north.
func begin(title: String, place := Vector3.ZERO) -> void:
	print("\n", title)
	if arena:
		arena.free()
	hits.clear()
	cues.clear()
	arena = ARENA.instantiate()
	arena.autostart = false
	add_child(arena)
	player = _watch(arena.roster.add(&"player", Transform3D(Basis.IDENTITY, place)))
	await seconds(0.1)


## Adds a character who faces the player. Unless it `thinks`, it does only what it is told.
func add(kind: StringName, offset: Vector3, thinks := false) -> Character:
	var place := Transform3D(Basis.looking_at(-offset), player.position + offset)
	var character := _watch(arena.roster.add(kind, place))
	if not thinks and character.has_node(^"Brain"):
		character.get_node(^"Brain").free()
	return character


func ahead(metres: float, degrees_left := 0.0) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees_left)) * metres


## Taps `action`, and waits for the move that it starts to end.
func perform(action: StringName, on_gamepad := false) -> void:
	await tap(action, on_gamepad)
	await finish(player)


func finish(character: Character) -> void:
	await seconds(0.05)
	await until(func() -> bool: return character.animator.move == null, "the move ends")


## Waits until the character is this many seconds into the clip of the move `id`.
func reach(character: Character, id: StringName, time: float) -> void:
	var animator := character.animator
	var is_there := func() -> bool: return animator.is_playing(id) and animator.time >= time
	await until(is_there, "%s plays %s" % [character.name, id])


## The name of the window of each hit on `target`, in order.
func windows_that_hit(target: Node) -> Array[String]:
	var names: Array[String] = []
	for hit in hits:
		if target in [hit.target, hit.collider]:
			names.append(String(hit.swing.window.name))
	return names


func health_lost(character: Character) -> float:
	return character.vitals.max_health - character.vitals.health


func _watch(character: Character) -> Character:
	character.trace.melee_hit.connect(_on_melee_hit.bind(character))
	character.trace.effect_applied.connect(_on_effect_applied)
	return character


func _on_melee_hit(hit: MeleeHit, attacker: Character) -> void:
	hits.append(hit)
	var struck: Node = hit.target if hit.target else hit.collider
	var who := [attacker.name, hit.swing.window.name, struck.name, KINDS[hit.kind]]
	var how := [hit.position, hit.blade_velocity.length()]
	print("  hit: %s's %s struck %s (%s) at %.2v, moving at %.0f m/s" % (who + how))


func _on_effect_applied(context: MeleeEffectContext) -> void:
	if context.effect.kind == HitEffect.KIND_CUE:
		cues.append(context.cue_tag)
