extends SceneTree
## Brawl after brawl in one process, which must not grow. `cargo xtask abuse` runs it.
##
## godot --headless --fixed-fps 60 --path tests -s abuse/long.gd -- [OPTION=N ...]
##
## seed: of the first brawl. ticks: in all. narrate=1: print each act.
## each: ticks in a brawl. Many short ones are quicker to find what goes wrong as one ends.

const Brawl := preload("brawl.gd")
const MessageLog := preload("res://kit/message_log.gd")

## Caches and allocators have reached their size after this many brawls.
const WARM_BRAWLS := 8
## What the process may grow by after those.
const SPARE_OBJECTS := 100
const SPARE_KILOBYTES := 16_000
## So that a seed plays the same alone as after others, its frames must start at the same offset
## from its ticks. A prime rate sets one at which they never tie, and a multiple of every rate in
## use brings it back.
const PRIME_RATE := 1009
const COMMON_RATE := 720
## More than the engine remembers to smooth its steps.
const SMOOTHED_FRAMES := 16

var _options: Dictionary[String, int] = {"seed": 1, "ticks": 25_000, "each": 2500, "narrate": 0}
var _log := MessageLog.new()
var _totals: Dictionary[String, int] = {}
var _failed := false


func _initialize() -> void:
	for argument: String in OS.get_cmdline_user_args():
		_options[argument.get_slice("=", 0)] = argument.get_slice("=", 1).to_int()
	_run()


func _run() -> void:
	OS.add_logger(_log)
	await process_frame
	await _run_at(PRIME_RATE)
	var warm := Vector2i.ZERO
	for index: int in ceili(float(_options.ticks) / _options.each):
		var left := _options.ticks - index * _options.each
		await _brawl(_options.seed + index, mini(left, _options.each))
		if index < WARM_BRAWLS:
			warm = _size()
	var growth := _size() - warm
	if growth.x > SPARE_OBJECTS or growth.y > SPARE_KILOBYTES:
		_fail("growth", ["%d objects and %d kB more than when warm" % [growth.x, growth.y]])
	OS.remove_logger(_log)
	var counts := _totals.keys().map(func(it: String) -> String: return "%d %s" % [_totals[it], it])
	print("abuse: %s; grew by %d objects and %d kB" % [", ".join(counts), growth.x, growth.y])
	quit(1 if _failed else 0)


func _brawl(number: int, tick_count: int) -> void:
	var title := "seed=%d ticks=%d" % [number, tick_count]
	print("brawl: ", title)
	var brawl := Brawl.new()
	brawl.narrates = _options.narrate != 0
	await _run_at(COMMON_RATE)
	await _run_at(Engine.physics_ticks_per_second)
	await physics_frame
	root.add_child(brawl)
	await brawl.fight(number, tick_count)
	brawl.finished = true
	var counts := {
		"ticks": tick_count,
		"acts": brawl.act_count,
		"of them in callbacks": brawl.nested_act_count,
		"swings": brawl.judge.swing_count,
		"hits": brawl.judge.hit_count,
	}
	for what: String in counts:
		_totals[what] = _totals.get(what, 0) + counts[what]
	var faults := _log.settle(brawl.declared_messages) + brawl.verdict()
	brawl.queue_free()
	await process_frame
	await process_frame
	if not Node.get_orphan_node_ids().is_empty():
		faults.append("it leaked nodes outside the tree")
	if not faults.is_empty():
		_fail(title, faults)


func _run_at(tick_rate: int) -> void:
	var usual := Engine.physics_ticks_per_second
	Engine.physics_ticks_per_second = tick_rate
	for _frame: int in SMOOTHED_FRAMES:
		await process_frame
	Engine.physics_ticks_per_second = usual


## Objects, and resident kilobytes where the system tells.
func _size() -> Vector2i:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := ""
	while status != null and not status.eof_reached() and not line.begins_with("VmRSS"):
		line = status.get_line()
	return Vector2i(int(Performance.get_monitor(Performance.OBJECT_COUNT)), line.to_int())


func _fail(title: String, faults: PackedStringArray) -> void:
	_failed = true
	for fault: String in faults.slice(0, 5):
		print("FAIL %s: %s" % [title, fault])
