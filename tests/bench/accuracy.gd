extends SceneTree
## Prints `ROW ` and a line of JSON for each method, mixer, mode and layer.
##
## godot --headless --fixed-fps F --path tests -s bench/accuracy.gd -- ticks=T [fps=F]
##     [rig=FILE.glb] [bone=NAME] [end_bone=NAME] [from=0.15] [to=1.4] [clips=A,B]
##     [mixer=player,tree] [mode=idle,physics] [layer=none,run,aim,crossfade,ik]
##     [methods=ours|all] [targets=40] [phases=3] [seed=1] [verbose]
##
## Distances are in metres. `left_out` counts grazes, and `strikes_left_out` the strikes in which
## the engine's own pose jumps. `pose_error` checks the benchmark itself: it is how far the live
## blade ever was from the true path.

const Benchmark := preload("accuracy/benchmark.gd")


func _initialize() -> void:
	var benchmark := Benchmark.new()
	root.add_child(benchmark)
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	for row in await benchmark.measure(arguments):
		print("ROW ", JSON.stringify(row, "", false))
	if "verbose" in arguments:
		for line in benchmark.details:
			print(line)
	if not benchmark.fault.is_empty():
		printerr("accuracy: ", benchmark.fault)
	quit(0 if benchmark.fault.is_empty() else 1)
