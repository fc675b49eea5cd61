extends RefCounted
## The scenes, each as its differences from setup.gd.

const Replay := preload("replay.gd")
const Setup := preload("setup.gd")

const TABLE: Dictionary[String, Dictionary] = {
	"duel": {characters = 2, rounds = 60},
	"crowd": {with_floor = true, rounds = 12},
	"crowd_signal": {listened = true},
	"crowd_masked": {masked = true},
	"crowd_moving": {moving = true},
	"crowd_1000": {characters = 1000, with_floor = true, rounds = 4},
	"crowd_idle_mode": {idle_mode = true},
	"crowd_tree": {tree = true},
	"brawl": {dense = true},
	"hurtboxes": {characters = 32, hurtboxes = 15, whole_body = true},
	"heightmap": {ground = Setup.Ground.HEIGHTMAP},
	"mesh_level": {ground = Setup.Ground.MESH},
	"windows_20": {windows = 20},
	"resting_player": {characters = 1000, resting = true, rounds = 10},
	"resting_tree": {characters = 1000, resting = true, tree = true, whole_body = true},
	"effects": {effects = true},
	"strikes": {resting = true},
	"spawn": {characters = 50, resting = true, whole_body = true, rounds = 20},
	"first_swing": {characters = 2, whole_body = true, rounds = 2},
	"memory": {characters = 100, effects = true},
}
## The rest are measured by replay.gd.
const MEASUREMENTS: Dictionary[String, GDScript] = {
	"strikes": preload("strikes.gd"),
	"spawn": preload("spawn.gd"),
	"first_swing": preload("first_swing.gd"),
	"memory": preload("memory.gd"),
}


static func defaults() -> PackedStringArray:
	return TABLE.keys().filter(func(scene: String) -> bool: return scene != "memory")


static func setup_for(scene: String) -> Setup:
	var setup := Setup.new()
	setup.scene = scene
	for property: StringName in TABLE[scene]:
		setup.set(property, TABLE[scene][property])
	return setup


static func measurement_for(scene: String) -> GDScript:
	return MEASUREMENTS.get(scene, Replay)


## Returns what is wrong with soaking these scenes, or an empty string.
static func check_soak(scenes: PackedStringArray) -> String:
	if scenes.size() != 1 or scenes[0] in ["first_swing", "memory"]:
		return "soak= needs scenes= to name one scene, other than first_swing or memory"
	return ""
