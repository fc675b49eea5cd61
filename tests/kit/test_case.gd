extends "res://kit/checks.gd"
## What a test file extends. The node is the root of that test's scene.
##
## A test starts in a physics tick, before that tick's sweep, and so does whatever follows
## `await ticks()`. Positions are easiest as `bearing(degrees, distance)` from a fighter.

const AnimatedFighter := preload("res://kit/animated_fighter.gd")
const Builder := preload("res://kit/builder.gd")
const Clips := preload("res://kit/clips.gd")
const Dummy := preload("res://kit/dummy.gd")
const Fighter := preload("res://kit/fighter.gd")
const Graphs := preload("res://kit/graphs.gd")
const Recorder := preload("res://kit/recorder.gd")
const Shapes := preload("res://kit/shapes.gd")

const IDLE := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
const PHYSICS := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
const MANUAL := AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL

## Metres. The sweep is good to 1 mm on a straight path and 2 mm on a curved one.
const POINT_TOLERANCE := 0.003
## The length of the difference between two unit vectors: about three degrees.
const NORMAL_TOLERANCE := 0.05

var build := Builder.new(self)


## A point level with a fighter at the origin. 0 degrees is ahead (-Z), and positive is left.
static func bearing(degrees: float, distance := 1.0) -> Vector3:
	return Vector3.FORWARD.rotated(Vector3.UP, deg_to_rad(degrees)) * distance


func ticks(count := 1) -> void:
	for _tick: int in count:
		await get_tree().physics_frame


func frames(count := 1) -> void:
	for _frame: int in count:
		await get_tree().process_frame


## Waits in game time, then until all that moved in that time has been swept.
func seconds(duration: float) -> void:
	while duration > 0.0:
		await ticks()
		duration -= get_physics_process_delta_time()
	await settle()


## Waits until a change made now has been animated and swept, whatever the frame rate.
func settle() -> void:
	await frames(2)
	await ticks(2)


## Polls each tick, and fails the test after `limit` seconds of game time.
func until(condition: Callable, claim: String, limit := 3.0) -> bool:
	while not condition.call() and limit > 0.0:
		await ticks()
		limit -= get_physics_process_delta_time()
	return check(condition.call(), claim)


## A whole swing: opens a window, turns the blade from one bearing to the other, and closes it.
func swing(fighter: Fighter, from := -60.0, to := 60.0, tick_count := 4) -> MeleeSwing:
	fighter.aim(from)
	await ticks(2)
	var opened := fighter.trace.start_tracing()
	var trace := fighter.trace
	await turn(fighter, from, to, tick_count)
	if is_instance_valid(trace):
		trace.stop_tracing()
	await ticks()
	return opened


## Only the movement of a swing. Its first step is in this tick, and its last has been swept
## when it returns. A handler may free the fighter on the way.
func turn(fighter: Fighter, from: float, to: float, tick_count := 1) -> void:
	for step: int in tick_count:
		if is_instance_valid(fighter):
			fighter.aim(lerpf(from, to, (step + 1.0) / tick_count))
		await ticks()


## A whole straight blow of the hand, in one tick, between two points in the fighter's space.
func thrust(fighter: Fighter, from := Vector3(0, 0, -0.5), to := Vector3(0, 0, -4)) -> MeleeSwing:
	fighter.hand.position = from
	await ticks(2)
	var opened := fighter.trace.start_tracing()
	await ticks()
	fighter.hand.position = to
	await ticks()
	fighter.trace.stop_tracing()
	await ticks()
	return opened


## Checks who was hit since the last `events.clear()`, by name and in order.
func check_hits(fighter: Fighter, names: Array, what := "hits") -> bool:
	return check_equal(fighter.events.struck, names, what)


## Checks that there was exactly one hit since the last `events.clear()`, and where.
func check_contact(fighter: Fighter, point: Vector3, normal: Vector3, what := "contact") -> bool:
	if not check_equal(fighter.events.hits.size(), 1, what + ", number of hits"):
		return false
	var hit := fighter.events.hits[0]
	var on_point := check_near(hit.position, point, POINT_TOLERANCE, what + ", position")
	return check_near(hit.normal, normal, NORMAL_TOLERANCE, what + ", normal") and on_point


## Makes every frame and every tick last 1 / `rate` seconds of game time.
func step_at(rate: float) -> void:
	Engine.physics_ticks_per_second = fps
	Engine.time_scale = fps / rate
	await settle()


## Loads an outside character, not yet in the tree. Without `rigs=` it skips and gives null.
func load_rig(file: String) -> Node3D:
	if rigs_dir.is_empty():
		skip("needs rigs=DIR with " + file)
		return null
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if not check_equal(document.append_from_file(rigs_dir.path_join(file), state), OK, file):
		return null
	return document.generate_scene(state)
