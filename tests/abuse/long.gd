extends SceneTree
## Brawl after brawl in one process, which must not grow. `cargo xtask abuse` runs it.
##
## godot --headless --fixed-fps 60 --path tests -s abuse/long.gd -- [seed=N] [ticks=N] [narrate=1]

const Brawl := preload("brawl.gd")
const MessageLog := preload("res://kit/message_log.gd")

const TICKS_PER_BRAWL := 2500
## Caches and allocators have reached their size after this many brawls.
const WARM_BRAWLS := 8
## What the process may grow by after those.
const SPARE_OBJECTS := 100
const SPARE_KILOBYTES := 16_000

var _options: Dictionary[String, int] = {"seed": 1, "ticks": 25_000, "narrate": 0}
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
	var warm := Vector2i.ZERO
	for index: int in ceili(float(_options.ticks) / TICKS_PER_BRAWL):
		var left := _options.ticks - index * TICKS_PER_BRAWL
		await _brawl(_options.seed + index, mini(left, TICKS_PER_BRAWL))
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
	print("brawl: seed=%d" % number)
	var brawl := Brawl.new()
	brawl.narrates = _options.narrate != 0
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
		_fail("seed=%d" % number, faults)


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
