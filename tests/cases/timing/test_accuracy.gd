extends "res://kit/test_case.gd"
## A quick version of the rows of the accuracy benchmark that must have no errors.

const Benchmark := preload("res://bench/accuracy/benchmark.gd")

const OWN_RIG := "res://fighter/fighter_rig.tscn"
const SETTINGS: Array[String] = [
	"methods=ours", "mixer=player,tree", "mode=idle,physics", "layer=none,run", "phases=1"
]
## Two mixers, two modes and two layers.
const ROW_COUNT := 8
const TARGETS := 12
const WORST_POINT_METRES := 0.01
const ERRORS_SHOWN := 2


func test_10_ticks_a_second() -> void:
	await _check_exact(OWN_RIG, 10, "slash,kick")


func test_24_ticks_a_second() -> void:
	await _check_exact(OWN_RIG, 24, "spin")


func test_45_ticks_a_second() -> void:
	await _check_exact(OWN_RIG, 45, "chop")


func test_144_ticks_a_second() -> void:
	await _check_exact(OWN_RIG, 144, "stab")


func test_the_knights_slice() -> void:
	await _check_outside_rig("Knight.glb", 24, "1H_Melee_Attack_Slice_Horizontal")


func test_the_kaijus_tail() -> void:
	await _check_outside_rig("kaiju-animations.glb", 10, "Tail Attack")


func _check_outside_rig(file: String, tick_rate: int, clips: String) -> void:
	if rigs_dir.is_empty():
		skip("needs rigs=DIR with " + file)
	else:
		await _check_exact(rigs_dir.path_join(file), tick_rate, clips)


func _check_exact(rig: String, tick_rate: int, clips: String) -> void:
	var benchmark: Benchmark = build.add(Benchmark.new(), "Benchmark")
	var arguments := PackedStringArray(SETTINGS)
	arguments.append_array(["rig=" + rig, "clips=" + clips])
	arguments.append_array(["ticks=%d" % tick_rate, "targets=%d" % TARGETS])
	var rows := await benchmark.measure(arguments)
	check_equal(benchmark.fault, "", "the benchmark's fault")
	check_equal(rows.size(), ROW_COUNT, "rows")
	for row in rows:
		var title := "{mixer} {mode} {layer}: ".format(row)
		check(row.contacts > 0, title + "the blade touches some targets")
		check(row.near_misses > 0, title + "the blade passes some targets by")
		check_equal(row.missed, 0, title + "missed")
		check_equal(row.false_hits, 0, title + "false hits")
		check_near(row.worst_point_error, 0.0, WORST_POINT_METRES, title + "worst point")
	check_equal(benchmark.details.slice(0, ERRORS_SHOWN), PackedStringArray(), "first errors")
