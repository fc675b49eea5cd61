extends "res://cases/timing/scenarios/table.gd"


func _init():
	rig = Scenario.Rig.PLAYER
	_add_plain_play()
	_add_endings()
	_add_interruptions()
	_add_seeks()


func _add_plain_play():
	add("plain", [WHOLE])
	add("a 2 ms window", [WHOLE], {span = TWO_MS})
	add("speed 20", [WHOLE], {speed = 20.0})
	add("speed 0.5", [WHOLE], {speed = 0.5})
	add("the whole clip", [WHOLE], {span = WHOLE_CLIP})
	add("an early window while blending in", [WHOLE], {span = EARLY, fade = 0.3})
	add("backwards", [WHOLE], {start = func(it): it.player.play_backwards(&"attack")})
	add("a loop", [WHOLE, WHOLE, WHOLE, WHOLE], {loop = Animation.LOOP_LINEAR})
	add("ping-pong", [WHOLE, WHOLE, WHOLE, WHOLE], {loop = Animation.LOOP_PINGPONG})

	var manual = func(it):
		it.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	add("advanced by hand", [WHOLE], {span = TWO_MS, prepare = manual})


func _add_endings():
	var queue_idle = func(it):
		it.player.play(&"attack")
		it.player.queue(&"idle")
	add("the last 5 ms, with a clip queued", [WHOLE], {span = LAST_5_MS, start = queue_idle})

	var idle_after = _when_finished_play(&"idle")
	add("the last 5 ms, then play()", [WHOLE], {span = LAST_5_MS, prepare = idle_after})

	var replay = {span = Vector2(0.1, 0.3), prepare = _when_finished_play(&"attack")}
	add("replayed as it finishes", [WHOLE, WHOLE, WHOLE, WHOLE], replay)

	var section = func(it): it.player.play_section(&"attack", 0.1, 0.45)
	add("a section that ends inside", [EITHER], {start = section, covers = Vector2(0.3, 0.45)})


func _add_interruptions():
	var stop = func(it): it.player.stop()
	add("stop()", [CUT], {action = stop})
	add("a loop, stopped", [CUT], {span = WHOLE_CLIP, loop = Animation.LOOP_LINEAR, action = stop})
	add("stop() that keeps the pose", [CUT], {action = func(it): it.player.stop(true)})
	add("made inactive", [CUT], {action = func(it): it.player.active = false})
	add("freed", [CUT], {action = func(it): it.player.queue_free()})
	add("another clip", [CUT], {action = _playing(&"hurt")})
	add("another clip, blended", [CUT], {span = LONG, action = _playing(&"hurt", 0.1)})
	add("cancelled before it", [], {span = Vector2(0.65, 0.9), action = _playing(&"hurt", 0.3)})
	add("play() of the same clip", [WHOLE], {action = _playing(&"attack")})

	var pause = func(it): it.player.pause()
	add("paused and resumed", [WHOLE], {action = pause, afterwards = func(it): it.player.play()})

	var freeze = func(it): it.player.speed_scale = 0
	var thaw = func(it): it.player.speed_scale = 1
	add("speed 0 and back", [WHOLE], {action = freeze, afterwards = thaw})

	var restart = func(it):
		it.player.stop()
		it.player.play(&"attack")
	add("stopped and played again", [CUT, WHOLE], {action = restart})


func _add_seeks():
	add("a seek to the start", [CUT, WHOLE], {action = _seeking(0.0)})
	add("a seek over it", [], {at = 0.09, action = _seeking(0.8)})
	add("a seek into it", [WHOLE], {at = 0.09, action = _seeking(0.4)})
	add("a seek out of it, with no update", [CUT], {action = func(it): it.player.seek(0.8)})


static func _playing(clip, blend = -1.0):
	return func(it): it.player.play(clip, blend)


static func _seeking(time):
	return func(it): it.player.seek(time, true)


static func _when_finished_play(clip):
	return func(it): it.player.animation_finished.connect(it.player.play.bind(clip).unbind(1))
