extends "res://cases/rules/support/rule_case.gd"
## A test case that writes down each run of the effects that it makes.

const ATTACKER := HitEffect.SIDE_ATTACKER
const TARGET := HitEffect.SIDE_TARGET

var contexts: Array[MeleeEffectContext] = []


class Idle:
	extends HitEffect

	func _apply(_context: MeleeEffectContext) -> void:
		pass


func effect(kind: int, properties := {}) -> HitEffect:
	var made: HitEffect = Idle.new() if kind == HitEffect.KIND_CUSTOM else HitEffect.new()
	made.applied.connect(_on_applied)
	return configure(made, {"kind": kind}.merged(properties))


## An effect that does nothing but be written down.
func probe(properties := {}) -> HitEffect:
	return effect(HitEffect.KIND_CUSTOM, properties)


## A boxer whose every blow has these effects.
func boxer_with(effects: Array, config_properties := {}) -> Fighter:
	var attack := config(config_properties.merged({"hit_effects": effects}))
	return boxer({"default_damage_config": attack})


## Checks what was struck in each run of an effect, by name and in order.
func check_ran_on(names: Array, what := "ran on") -> bool:
	var struck := contexts.map(func(it: MeleeEffectContext): return Recorder.name_of(it.hit))
	return check_equal(struck, names, what)


func _on_applied(context: MeleeEffectContext) -> void:
	contexts.append(context)
