extends "res://cases/rules/support/rule_case.gd"
## A server, a player and an onlooker in one tree. Each has its own boxer, which is the player's,
## and its own foe 2 m ahead of it.

const Machine := preload("res://cases/network/support/machine.gd")

const PLAYER := 2
const ONLOOKER := 3
const OUT_OF_REACH := Vector3(5, 0, -2)

const IMPACT := {"resource_name": "impact", "cue_tag": "impact"}
const BLOOD := {"resource_name": "blood", "cue_tag": "blood", "require_damage_applied": true}
const STOP := {"resource_name": "stop", "kind": HitEffect.KIND_HIT_STOP, "hit_stop_duration": 1.0}
const SHOVE := {"resource_name": "shove", "kind": HitEffect.KIND_IMPULSE}
const STUN := {"resource_name": "stun", "kind": HitEffect.KIND_STATUS, "status_tags": ["stunned"]}

var server: Machine
var player: Machine
var onlooker: Machine
var everyone: Array[Machine] = []


## Each of `effects` is the properties of one, which may include a `script`.
func start(effects: Array, trace := {}) -> void:
	server = machine("Server", 1)
	player = machine("Player", PLAYER)
	onlooker = machine("Onlooker", ONLOOKER)
	everyone = [server, player, onlooker]
	for it in everyone:
		populate(it, effects, trace)
	await ticks(2)
	for it in everyone:
		go_online(it)
	await arrival()


func machine(machine_name: String, id: int) -> Machine:
	var made: Machine = build.add(Machine.new(), machine_name)
	made.pipe.id = id
	return made


func go_online(it: Machine) -> void:
	it.api.multiplayer_peer = it.pipe
	if it != server:
		it.pipe.join(server.pipe)


func populate(it: Machine, effects: Array, trace := {}) -> void:
	it.fighter = it.build.boxer()
	it.fighter.set_multiplayer_authority(PLAYER)
	it.foe = it.build.body(Defender.new(), "Foe", ahead(2))
	var made := effects.map(make_effect)
	for effect: HitEffect in made:
		effect.applied.connect(it.note)
	configure(it.fighter.trace, trace)
	it.fighter.trace.default_damage_config = config({"hit_effects": made})


func make_effect(properties: Dictionary) -> HitEffect:
	var rest := properties.duplicate()
	rest.erase("script")
	return configure(properties.script.new() if "script" in properties else HitEffect.new(), rest)


## The same thrust on each of `machines`, in the same ticks.
func thrust_on(machines: Array) -> void:
	for it: Machine in machines.slice(1):
		thrust(it.fighter)
	await thrust(machines[0].fighter)


## Waits until a message sent now, and its answer, have been acted on.
func arrival() -> void:
	await ticks(2 * server.pipe.delay + 2)
	await settle()


## The server's, the player's and the onlooker's.
func check_stories(stories: Array, what := "effects") -> void:
	for index in everyone.size():
		check_equal(
			everyone[index].story(), stories[index], "%s on %s" % [what, everyone[index].name]
		)


func forget() -> void:
	for it in everyone:
		it.contexts.clear()
		it.pipe.sent.clear()


## What the addon put in the last packet that `it` sent. Godot's own header is four bytes, once the
## other end has confirmed the node's path.
func last_payload(it: Machine) -> PackedByteArray:
	return it.pipe.sent[-1].bytes.slice(4)


func library(tags: Array) -> MeleeCueLibrary:
	var root := Node3D.new()
	root.set_script(preload("res://cases/effects/support/sparks.gd"))
	root.name = "Sparks"
	var scene := Builder.pack(root)
	root.free()
	var cues := tags.map(func(tag): return configure(MeleeCue.new(), {"tag": tag, "scene": scene}))
	return configure(MeleeCueLibrary.new(), {"cues": cues})


## The cues' scenes that are showing on `it`.
func sparks_on(it: Machine) -> Array:
	return it.get_children().filter(func(node): return node.has_method("_on_melee_cue"))


## Runs the effects of the fighter's config on the foe, as an arrow would.
func shoot(it: Machine, locally := false) -> MeleeDamageResult:
	var info := MeleeDamageInfo.from_config(it.fighter.trace.default_damage_config, it.fighter)
	var result := MeleeDamage.deal_damage(it.foe, info)
	MeleeDamage.run_hit_effects(it.foe, info, result, locally)
	return result
