extends "res://kit/test_case.gd"
## The same scenes give the same hits here as on rapier, whichever physics engine is running.

const Stage := preload("res://parity/stage.gd")

## Metres, for a point and for how far the blade moves in the error of a time.
const SAME_PLACE := 0.001
## The length of the difference between two normals: about half a degree.
const SAME_NORMAL := 0.01


func test_sphere_sockets_hit_as_on_rapier() -> void:
	await _replay_all("sphere")


func test_capsule_sockets_hit_as_on_rapier() -> void:
	await _replay_all("capsule")


func test_two_point_sockets_hit_as_on_rapier() -> void:
	await _replay_all("two_point")


func test_box_sockets_hit_as_on_rapier() -> void:
	await _replay_all("box")


## One scene at a time, since a half-space would reach into any other.
func _replay_all(socket_kind: String) -> void:
	for scene: Dictionary in Stage.load_scenes():
		if scene.socket.kind == socket_kind:
			var root := build.add(Node3D.new(), "Scene")
			await _replay(scene, Stage.new(scene, build.under(root)))
			root.free()


func _replay(scene: Dictionary, stage: Stage) -> void:
	await ticks(2)
	stage.fighter.trace.start_tracing()
	for tick: int in int(scene.ticks):
		stage.pose(tick + 1)
		await ticks()
	stage.fighter.trace.stop_tracing()
	await ticks()

	var names: Array = scene.hits.map(func(hit: Dictionary) -> String: return hit.name)
	if check_hits(stage.fighter, names, "scene %d" % scene.seed):
		for index: int in names.size():
			var what := "scene %d, %s" % [scene.seed, names[index]]
			_check_hit(stage.fighter.events.hits[index], scene.hits[index], what)


func _check_hit(hit: MeleeHit, expected: Dictionary, what: String) -> void:
	check_equal(hit.shape_index, expected.shape_index, what + ", shape")
	check_near(hit.time, expected.time, SAME_PLACE / expected.speed, what + ", time")
	check_near(hit.position, Stage.vector(expected.point), SAME_PLACE, what + ", position")
	check_near(hit.normal, Stage.vector(expected.normal), SAME_NORMAL, what + ", normal")
