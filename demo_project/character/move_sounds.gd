extends AudioStreamPlayer3D
## The rush of each swing, and the sound of any other move that has one.

@export var swing_sound: AudioStream


func _on_window_opened(_swing: MeleeSwing) -> void:
	_play_varied(swing_sound)


func _on_move_started(move: Move) -> void:
	if move.sound:
		_play_varied(move.sound)


func _play_varied(sound: AudioStream) -> void:
	stream = sound
	pitch_scale = randf_range(0.88, 1.12)
	play()
