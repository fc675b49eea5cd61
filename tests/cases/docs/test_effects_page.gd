extends "res://cases/docs/support/example_case.gd"


class Healer:
	extends "res://kit/fighter.gd"

	var healed := 0.0

	func heal(amount: float) -> void:
		healed += amount


func test_heavy_blow_shoves_freezes_and_stuns_the_unarmoured() -> void:
	var fighter := build.fighter()
	fighter.trace.default_damage_config = example("heavy_blow").make()
	var dummy := build.dummy("Dummy", bearing(0.0))
	var target: MeleeTarget = build.under(dummy).add(MeleeTarget.new(), "Target")
	await swing(fighter, -60.0, 60.0, 1)
	check_equal(dummy.damage_taken, [25.0], "damage")
	check_near(dummy.velocity, bearing(0.0, 8.0), 0.001, "knockback")
	check(MeleeDamage.is_in_hit_stop(fighter) and MeleeDamage.is_in_hit_stop(dummy), "both stop")
	check(target.has_state_tag("state.stunned"), "it is stunned")
	await seconds(0.5)
	target.state_tags = ["state.armoured"]
	await swing(fighter)
	check_equal(dummy.damage_taken.size(), 2, "hits")
	check(not target.has_state_tag("state.stunned"), "the stun ends, and armour stops the next")


func test_sparks_grow_with_the_damage_and_are_freed() -> void:
	var root: Node3D = example("sparks").new()
	root.name = "ManualSparks"
	var cue := MeleeCue.new()
	cue.tag = "impact"
	cue.scene = Builder.pack(root)
	cue.lifetime = 0.3
	root.free()
	var effect := HitEffect.new()
	effect.cue_tag = "impact"
	effect.cue_library = MeleeCueLibrary.new()
	effect.cue_library.cues = [cue]
	var fighter := build.fighter()
	await _strike_with(fighter, effect)
	var sparks: Node3D = get_viewport().get_node("ManualSparks")
	check_near(sparks.scale, Vector3.ONE * 2.0, 0.001, "scale")
	check_near(sparks.global_position, fighter.events.hits[0].position, 0.001, "position")
	await seconds(0.4)
	check(not is_instance_valid(sparks), "they are freed")


func test_manual_animator_waits_out_a_hit_stop() -> void:
	var fighter := build.animated_fighter(MANUAL)
	var animator: Node = example("manual_animator").new()
	animator.character = fighter
	animator.mixer = fighter.player
	build.add(animator, "Animator")
	fighter.add_attack_window().damage_config = example("heavy_blow").make()
	build.dummy("Dummy", bearing(0.0))
	fighter.attack()
	await until(func(): return MeleeDamage.is_in_hit_stop(fighter), "the hit lands")
	var held_at := fighter.progress()
	await ticks(3)
	check_equal(fighter.progress(), held_at, "the pose during the stop")
	await seconds(0.2)
	check(fighter.progress() > held_at, "it carries on")


func test_life_steal_heals_the_attacker_by_half_the_damage() -> void:
	var healer := Healer.new()
	healer.assemble()
	await _strike_with(build.add(healer, "Healer"), example("life_steal").new())
	check_equal(healer.healed, 5.0, "healed")


func _strike_with(fighter: Fighter, effect: HitEffect) -> void:
	fighter.trace.default_damage_config = DamageConfig.new()
	fighter.trace.default_damage_config.hit_effects = [effect]
	build.dummy("Dummy", bearing(0.0))
	await swing(fighter)
