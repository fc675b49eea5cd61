extends RefCounted
## What one strike truly touches. No frame rate enters into it, so processes share it on disk.

const BladePath := preload("blade_path.gd")
const Options := preload("options.gd")
const Performer := preload("performer.gd")
const Rig := preload("rig.gd")
const Scatter := preload("scatter.gd")
const Strike := preload("strike.gd")
const Target := preload("target.gd")

const HERTZ := 2400.0
const CACHE_FOLDER := "user://accuracy_truth"

static var _code_fingerprint := ""

var strike: Strike
var path := BladePath.new()
## Each start phase has an Array[Target] of its own, grazes included.
var targets_by_phase: Array[Array] = []


func _init(of_strike: Strike) -> void:
	strike = of_strike


## `parent` must be in the tree, at the world's origin.
func find(parent: Node, rig: Rig, options: Options, mixer: String, layer: String) -> void:
	var inputs := [
		[Engine.get_version_info().string, _fingerprint_code(), rig.fingerprint()],
		[strike.clip, strike.bone, strike.end_bone, strike.from, strike.to, strike.radius],
		[mixer, layer, options.targets, options.phases, options.random_seed],
	]
	var file := CACHE_FOLDER.path_join(var_to_str(inputs).md5_text())
	if _load(file):
		return
	var performer := Performer.new()
	parent.add_child(performer)
	performer.set_up(rig, strike, mixer, layer)
	path.record(performer, HERTZ, strike.start_time, strike.end_time)
	performer.free()
	var scatter := Scatter.new(path, strike.radius, hash([options.random_seed, strike.label()]))
	for _phase in options.phases:
		var targets: Array[Target] = []
		for _target in options.targets:
			targets.append(scatter.next_target())
		targets_by_phase.append(targets)
	_save(file)


func _load(file: String) -> bool:
	if not FileAccess.file_exists(file):
		return false
	var saved: Variant = bytes_to_var(FileAccess.get_file_as_bytes(file))
	if saved is not Dictionary:
		return false
	path.times = saved.times
	path.bases = saved.bases
	path.tips = saved.tips
	for phase: Array in saved.phases:
		var targets: Array[Target] = []
		for values: Array in phase:
			targets.append(Target.new())
			targets[-1].from_array(values)
		targets_by_phase.append(targets)
	return true


func _save(file: String) -> void:
	var phases: Array[Array] = []
	for targets in targets_by_phase:
		phases.append(targets.map(func(target: Target) -> Array: return target.to_array()))
	DirAccess.make_dir_recursive_absolute(CACHE_FOLDER)
	# Renamed into place, so that a parallel process never reads half of it.
	var draft := "%s.%d" % [file, OS.get_process_id()]
	var stream := FileAccess.open(draft, FileAccess.WRITE)
	if stream == null:
		return
	stream.store_buffer(
		var_to_bytes({times = path.times, bases = path.bases, tips = path.tips, phases = phases})
	)
	stream.close()
	DirAccess.rename_absolute(draft, file)


func _fingerprint_code() -> String:
	if _code_fingerprint.is_empty():
		var folder := (get_script() as Script).resource_path.get_base_dir()
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == "gd":
				_code_fingerprint += FileAccess.get_md5(folder.path_join(file))
	return _code_fingerprint
