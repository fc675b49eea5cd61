extends RefCounted
## The clips of an AnimatedFighter, each 1 s long. "attack" turns the hand at a steady rate,
## so every clip time has its own bearing. "idle" and "hurt" loop, and hold its first pose.

const FIRST_BEARING := -80.0
const LAST_BEARING := 80.0


static func library() -> AnimationLibrary:
	var clips := AnimationLibrary.new()
	clips.add_animation(&"attack", turning(FIRST_BEARING, LAST_BEARING))
	for clip_name: StringName in [&"idle", &"hurt"]:
		var clip := turning(FIRST_BEARING, FIRST_BEARING)
		clip.loop_mode = Animation.LOOP_LINEAR
		clips.add_animation(clip_name, clip)
	return clips


## Where the blade points at a time in the attack, in degrees.
static func bearing_at(time: float) -> float:
	return lerpf(FIRST_BEARING, LAST_BEARING, time)


static func yaw(degrees: float) -> Quaternion:
	return Quaternion(Vector3.UP, deg_to_rad(degrees))


static func turning(from: float, to: float) -> Animation:
	var clip := Animation.new()
	var hand := func(time: float) -> Quaternion: return yaw(lerpf(from, to, time))
	var still := func(_time: float) -> Quaternion: return Quaternion.IDENTITY
	bake(clip, Animation.TYPE_ROTATION_3D, "Skeleton:hand", hand)
	bake(clip, Animation.TYPE_ROTATION_3D, "Skeleton:slot", still, 1)
	bake(clip, Animation.TYPE_ROTATION_3D, "Skeleton:leg", hand)
	return clip


## Adds a track with evenly spaced keys of `value_at(time)`, as an exporter would.
static func bake(
	clip: Animation, type: Animation.TrackType, path: String, value_at: Callable, steps := 30
) -> int:
	var track := clip.add_track(type)
	clip.track_set_path(track, path)
	clip.track_set_interpolation_loop_wrap(track, false)
	for key: int in steps + 1:
		var time := clip.length * key / steps
		clip.track_insert_key(track, time, value_at.call(time))
	return track
