extends "res://kit/test_case.gd"
## A method key's call that is taken for a script's opens a swing that nothing closes.


func test_a_seek_and_then_a_new_parent_leave_nothing_open():
	for mode in [IDLE, PHYSICS]:
		var plot = build.plot()
		var fighter = plot.animated_fighter(mode)
		fighter.add_keyed_window(0.1, 0.8)
		await settle()
		fighter.attack()
		await settle()
		fighter.player.seek(0.5)
		fighter.reparent(plot.add(Node3D.new(), "Raft"))
		await seconds(1.2)
		check(not fighter.trace.is_tracing(), "nothing is open")
