extends RefCounted
## Writes down what a MeleeTrace signals. It outlives the trace, and takes names as the signals
## come, so that a test can still read them after a handler has freed something.

var hits: Array[MeleeHit] = []
## For each hit: the name of its target, else of its collider, else "server".
var struck: Array[String] = []
var sensed: Array[MeleeHit] = []
var blocked: Array[MeleeHit] = []
var results: Array[MeleeDamageResult] = []
var opened: Array[MeleeSwing] = []
var closed: Array[MeleeSwing] = []
## Every signal in order: "opened", "hit A", "response A", "sensed A", "blocked A", "closed".
var story: Array[String] = []
var signals_outside_physics := 0


func _init(trace: MeleeTrace) -> void:
	trace.melee_hit.connect(_on_hit)
	trace.melee_hit_response.connect(_on_response)
	trace.melee_sensed.connect(_on_contact.bind("sensed", sensed))
	trace.swing_blocked.connect(_on_contact.bind("blocked", blocked))
	trace.window_opened.connect(_on_window.bind("opened", opened))
	trace.window_closed.connect(_on_window.bind("closed", closed))


static func name_of(hit: MeleeHit) -> String:
	if is_instance_valid(hit.target):
		return hit.target.name
	if is_instance_valid(hit.collider):
		return hit.collider.name
	return "server"


## The names of what one swing hit, in order.
static func struck_by(swing: MeleeSwing) -> Array[String]:
	var names: Array[String] = []
	for hit: MeleeHit in swing.hits:
		names.append(name_of(hit))
	return names


## For each closed swing, whether it was interrupted.
func interruptions() -> Array:
	return closed.map(func(swing: MeleeSwing) -> bool: return swing.interrupted)


func clear() -> void:
	for list: Array in [hits, struck, sensed, blocked, results, opened, closed, story]:
		list.clear()


func _on_hit(hit: MeleeHit) -> void:
	struck.append(name_of(hit))
	_on_contact(hit, "hit", hits)


func _on_response(hit: MeleeHit, result: MeleeDamageResult) -> void:
	results.append(result)
	_note("response " + name_of(hit))


func _on_contact(hit: MeleeHit, event: String, list: Array[MeleeHit]) -> void:
	list.append(hit)
	_note("%s %s" % [event, name_of(hit)])


func _on_window(swing: MeleeSwing, event: String, list: Array[MeleeSwing]) -> void:
	list.append(swing)
	_note(event)


func _note(event: String) -> void:
	story.append(event)
	if not Engine.is_in_physics_frame():
		signals_outside_physics += 1
