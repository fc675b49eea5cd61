extends "res://cases/diagnostics/support/watched_case.gd"
## The same brawl, watched and unwatched, lands the same hits in the same ticks.

const WATCHED = {
	"draw_debug": true, "debug_draw_duration": 0, "explain_swings": true, "recorded_swings": 4
}


func test_a_crowd_that_moves_in_ticks():
	await _compare(PHYSICS)


func test_a_crowd_that_moves_in_frames():
	await _compare(IDLE)


func _compare(mode):
	var plain = await _brawl(mode, {})
	var watched = await _brawl(mode, WATCHED)
	check(plain.size() > 20, "many hits land: %d" % plain.size())
	check(printed.lines.size() > plain.size(), "more is touched than is hit")
	check(not "never came to it" in "".join(printed.lines), "every touch has a reason")
	check_equal(watched, plain, "hits")


func _brawl(mode, properties):
	await frames()
	await ticks()
	var random = RandomNumberGenerator.new()
	random.seed = 6
	var ground = build.under(build.add(Node3D.new(), "Ground"))
	var fighter = ground.animated_fighter(mode)
	fighter.add_attack_window(0.1, 0.9)
	mark(fighter, {"team": 0})
	configure(fighter.trace, properties)
	fighter.trace.hit_reset_interval = 0.1
	fighter.trace.team_filter = MeleeTrace.TEAM_ENEMIES_ONLY
	fighter.trace.trace_filter = filter({"collision_mask": 1})
	ground.scenery("Pillar", bearing(20, 0.7), Shapes.box(Vector3(0.1, 2, 0.1)))
	for index in 24:
		var home = bearing(random.randf_range(-80, 80), random.randf_range(0.6, 1.6))
		var foe = ground.dummy("Foe%d" % index, home)
		mark(foe, {"team": index % 4})
		for limb in 4 if index % 3 == 1 else 0:
			var offset = Vector3(random.randf_range(-0.3, 0.3), 0, random.randf_range(-0.3, 0.3))
			ground.under(foe).area("Hurtbox%d" % limb, offset)
		foe.collision_layer = 2 if index % 5 == 0 else 1
		var sway = func(time): foe.position = home + Vector3.RIGHT * sin(time * 9 + index) * 0.3
		# Those that are masked out move in the other phase, which a sweep must not wait for.
		ground.driver(sway, (mode == PHYSICS) == (foe.collision_layer == 1))
	var start = Engine.get_physics_frames()
	var hits = []
	var note = func(hit):
		var tick = Engine.get_physics_frames() - start
		var where = [Recorder.name_of(hit), hit.collider.name, hit.position.snappedf(1e-4)]
		hits.append([tick, where, snappedf(hit.time, 1e-6)])
	fighter.trace.melee_hit.connect(note)
	for attack in 2:
		fighter.attack()
		await seconds(1.1)
	ground.parent.free()
	return hits
