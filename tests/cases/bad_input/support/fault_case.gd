extends "res://cases/rules/support/rule_case.gd"
## A test case in which some fighters are set up wrongly. They attack twice, so that a message
## that repeats is caught, beside a sound fighter that must land both of its own attacks.

const BAD_NUMBERS: Array[float] = [NAN, INF, -INF, -2.0]

var _culprits: Array[AnimatedFighter] = []


## A fighter with a name of its own, "Trace/Window" on its attack, and a foe in the way.
func culprit(script: Script = null) -> AnimatedFighter:
	var fighter := _attacker("Culprit%03d" % _culprits.size(), script)
	_culprits.append(fighter)
	return fighter


func window_of(fighter: Fighter) -> MeleeTraceWindow:
	return fighter.trace.get_node("Window")


func foe_of(fighter: Fighter) -> Node3D:
	return fighter.get_node("../Foe")


## Puts another body where the foe stood, and returns it.
func replace_foe(fighter: Fighter, body: CollisionObject3D) -> Variant:
	foe_of(fighter).free()
	return build.under(fighter.get_parent()).body(body, "Foe", bearing(0))


## Gives the resource the fighter's name, so that a message may name either. Returns it.
func named_after(fighter: Fighter, resource: Resource) -> Variant:
	resource.resource_name = fighter.name
	return resource


## Gives the fighter's window a config with these properties.
func arm(fighter: Fighter, properties: Dictionary) -> void:
	window_of(fighter).damage_config = configure(
		named_after(fighter, DamageConfig.new()), properties
	)


## Demands one message that names the fighter, or a node under it, and holds all of `texts`.
func expect_blame(fighter: Fighter, texts: PackedStringArray) -> void:
	expect_fault(PackedStringArray([fighter.name]) + texts)


func attack_twice() -> void:
	var sound := _attacker("Sound", null)
	await settle()
	for _attack: int in 2:
		for fighter: AnimatedFighter in _culprits + [sound]:
			fighter.attack()
		await seconds(1.05)
	check_equal(foe_of(sound).damage_taken, [10.0, 10.0], "the sound fighter's blows")
	for fighter: AnimatedFighter in _culprits:
		_check_unspoilt(fighter)


func _check_unspoilt(fighter: AnimatedFighter) -> void:
	check(not fighter.trace.is_tracing(), "%s left no swing open" % fighter.name)
	for hit: MeleeHit in fighter.events.hits:
		var sum := hit.position + hit.normal + hit.direction + hit.blade_velocity
		check(sum.is_finite(), "%s's hit is finite" % fighter.name)
	var foe := foe_of(fighter) as Dummy
	if foe != null:
		check(foe.velocity.is_finite(), "%s's knockback is finite" % fighter.name)
		for amount: float in foe.damage_taken:
			check(is_finite(amount) and amount >= 0.0, "%s dealt %s" % [fighter.name, amount])


func _attacker(fighter_name: String, script: Script) -> AnimatedFighter:
	var plot := build.plot()
	var fighter := AnimatedFighter.new()
	fighter.assemble()
	if script != null:
		fighter.trace.set_script(script)
	fighter.add_attack_window()
	plot.dummy("Foe", bearing(0))
	return plot.add(fighter, fighter_name)
