extends SceneTree
## Prints `ROW ` and a line of JSON for each scene and method.
##
## godot --headless --fixed-fps 60 --path tests -s bench/cost.gd -- [scenes=A,B]
##     [methods=melee_trace,area,shape_cast,rays,sub_steps] [rounds=N] [rig=FILE.glb] [soak=SECONDS]
##
## An exported build takes the same arguments, with cost/benchmark.tscn as its main scene.
## The scenes are in cost/scenes.gd, and cost/timings.gd explains a row's figures.
## `soak` replays one scene with one method and no baseline, for a profiler.

const BENCHMARK := preload("cost/benchmark.tscn")


func _initialize() -> void:
	root.add_child(BENCHMARK.instantiate())
