extends SceneTree
## Makes the .wav files beside it:
## godot --headless --path demo_project --script combat/sounds/synthesize.gd

const RATE := 22050

var _random := RandomNumberGenerator.new()
var _samples := PackedFloat32Array()


func _init() -> void:
	_random.seed = 1
	_rush(0.22, 500.0, 2200.0)
	_save("swing", 0.45)
	_rush(0.4, 500.0, 150.0)
	_save("roll", 0.4)
	_rush(0.2, 2500.0, 6000.0)
	_ring([3100.0, 4650.0], 0.1, 0.1)
	_save("draw", 0.3)
	_crack(0.03, 3200.0, 1.0)
	_thump(170.0, 0.06, 1.0)
	_ring([1250.0, 1930.0], 0.025, 0.2)
	_save("body", 0.85)
	_crack(0.02, 700.0, 0.8)
	_thump(110.0, 0.06, 1.0)
	_save("corpse", 0.7)
	_crack(0.022, 9000.0, 1.6)
	_ring([2350.0, 3720.0, 5140.0, 6900.0], 0.05, 0.4)
	_save("stone", 0.75)
	_crack(0.008, 2000.0, 1.0)
	_ring([215.0, 390.0, 610.0, 940.0], 0.04, 1.0)
	_save("wood", 0.85)
	_crack(0.012, 6000.0, 1.2)
	_ring([560.0, 1130.0, 1790.0, 2610.0], 0.08, 0.6)
	_save("block", 0.75)
	_crack(0.01, 9000.0, 1.0)
	_ring([1320.0, 1985.0, 3010.0, 4480.0], 0.22, 0.7)
	_save("parry", 0.8)
	quit()


## Noise that swells and fades, while its pitch slides.
func _rush(seconds: float, from_hertz: float, to_hertz: float) -> void:
	var low := 0.0
	var band := 0.0
	for index in int(seconds * RATE):
		var share := index / (seconds * RATE)
		var step := minf(TAU * lerpf(from_hertz, to_hertz, share) / RATE, 1.2)
		low += step * band
		band += step * (_random.randf_range(-1.0, 1.0) - low - 0.6 * band)
		_add(index, band * pow(sin(PI * pow(share, 0.6)), 2.0))


## A burst of noise, dulled above `hertz`.
func _crack(decay: float, hertz: float, level: float) -> void:
	var value := 0.0
	for index in _length(decay):
		value = lerpf(value, _random.randf_range(-1.0, 1.0), 1.0 - exp(-TAU * hertz / RATE))
		_add(index, level * value * exp(-index / (decay * RATE)))


## A low note that drops by an octave.
func _thump(hertz: float, decay: float, level: float) -> void:
	var phase := 0.0
	for index in _length(decay):
		var fade := exp(-index / (decay * RATE))
		phase += TAU * hertz * (0.5 + 0.5 * fade) / RATE
		_add(index, level * sin(phase) * fade)


## The notes of a struck solid. The higher ones are quieter.
func _ring(notes: Array[float], decay: float, level: float) -> void:
	for note in notes.size():
		for index in _length(decay):
			var wave := sin(TAU * notes[note] * index / RATE)
			_add(index, level * wave * exp(-index / (decay * RATE)) / (note + 1.0))


func _length(decay: float) -> int:
	return int(decay * 5.0 * RATE)


func _add(index: int, value: float) -> void:
	if index == _samples.size():
		_samples.append(0.0)
	_samples[index] += value


func _save(sound: String, peak: float) -> void:
	var loudest := 0.0
	for sample in _samples:
		loudest = maxf(loudest, absf(sample))
	var bytes := PackedByteArray()
	bytes.resize(_samples.size() * 2)
	for index in _samples.size():
		bytes.encode_s16(index * 2, int(_samples[index] / loudest * peak * 32767.0))
	var wav := AudioStreamWAV.new()
	wav.format = AudioStreamWAV.FORMAT_16_BITS
	wav.mix_rate = RATE
	wav.data = bytes
	wav.save_to_wav("res://combat/sounds/%s.wav" % sound)
	_samples.clear()
