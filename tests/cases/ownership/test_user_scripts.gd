extends "res://kit/test_case.gd"
## A script's _ready or _physics_process replaces a native method of that name, so the addon must
## not depend on its own.

const CALLBACKS = """
extends %s
var calls := {}
func _enter_tree(): calls["_enter_tree"] = true
func _ready(): calls["_ready"] = true
func _process(_delta): calls["_process"] = true
func _physics_process(_delta): calls["_physics_process"] = true
func _notification(_what): calls["_notification"] = true
func _exit_tree(): pass
"""

const CALLING_BACK = """
extends MeleeTrace
var ids_when_ready
func _ready():
	ids_when_ready = get_registered_socket_ids()
	melee_hit.connect(func(_hit): stop_tracing())
func _physics_process(_delta):
	if not is_tracing() and base_damage > 0:
		start_tracing()
		set_physics_process(false)
"""


func test_scripts_on_every_node_leave_the_swing_working():
	var fighter = build.animated_fighter()
	fighter.blade.free()
	fighter.trace.free()
	var blade = build.under(fighter.weapon).add(_scripted(CALLBACKS % "MeleeSocket"), "Blade")
	blade.end_offset = Fighter.TIP
	var trace = build.under(fighter).add(_scripted(CALLBACKS % "MeleeTrace"), "Trace")
	var events = Recorder.new(trace)
	var window = _scripted(CALLBACKS % "MeleeTraceWindow")
	window.animation = &"attack"
	window.start_time = 0.3
	window.end_time = 0.6
	trace.add_child(window)
	var foe = build.dummy("Foe", bearing(0))
	var target = build.under(foe).add(_scripted(CALLBACKS % "MeleeTarget"), "Target")
	fighter.attack()
	await seconds(1)
	check_equal(events.struck, ["Foe"])
	check_equal(events.interruptions(), [false])
	for node in [blade, trace, window, target]:
		check_equal(node.calls.size(), 5, "callbacks run on %s" % node.name)
	fighter.weapon.free()
	check_equal(trace.get_registered_socket_ids(), [])


func test_a_script_on_the_trace_can_call_it_from_its_callbacks():
	var fighter = build.fighter()
	fighter.trace.free()
	var trace = build.under(fighter).add(_scripted(CALLING_BACK), "Trace")
	var events = Recorder.new(trace)
	build.dummy("First", bearing(20))
	build.dummy("Second", bearing(50))
	await ticks(2)
	await turn(fighter, 0, 70)
	check_equal(trace.ids_when_ready, ["Blade"])
	check_equal(events.struck, ["First"])


func test_switching_off_a_nodes_own_processing_leaves_the_swing_working():
	var fighter = build.animated_fighter()
	var window = fighter.add_attack_window()
	build.dummy("Foe", bearing(0))
	for node in [fighter.trace, fighter.blade, window]:
		node.set_process(false)
		node.set_physics_process(false)
	fighter.attack()
	await seconds(1)
	check_hits(fighter, ["Foe"])


func test_movement_in_a_late_physics_callback_is_swept_in_that_tick():
	var fighter = build.fighter()
	build.dummy("Foe", bearing(30))
	fighter.trace.start_tracing()
	await ticks()
	build.driver(func(_time): fighter.aim(60)).process_physics_priority = 1000000
	await ticks()
	check_hits(fighter, ["Foe"])


func _scripted(source):
	var script = GDScript.new()
	script.source_code = source
	script.reload()
	return script.new()
