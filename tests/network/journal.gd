extends RefCounted
## Prints what happens on this machine, a line of JSON for each event, for xtask to judge.

## Kept, since a peer that has closed cannot be asked.
static var peer := 1


static func note(event: String, facts: Dictionary) -> void:
	print("event: ", JSON.stringify(facts.merged({"event": event})))


static func note_effect(what: String, context: MeleeEffectContext) -> void:
	var facts := describe(context.position, context.normal, context.result)
	facts.what = what
	facts.peer = peer
	facts.surface = context.surface
	facts.has_attacker = context.attacker != null
	facts.held = MeleeDamage.is_in_hit_stop(context.attacker)
	facts.predicted = context.predicted
	if context.predicted:
		facts.hit = context.target.get(&"hit_name")
	if context.attacker != null and context.target != null:
		facts.ticks_late = context.attacker.call(&"ticks_since_contact", context.target, facts.hit)
	note("effect", facts)


## A target names each hit in the result's tags.
static func describe(position: Vector3, normal: Vector3, result: MeleeDamageResult) -> Dictionary:
	return {
		"hit": ",".join(result.result_tags),
		"position": [position.x, position.y, position.z],
		"normal": [normal.x, normal.y, normal.z],
		"damage": result.damage_applied,
		"fatal": result.fatal,
	}
