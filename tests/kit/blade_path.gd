extends RefCounted
## Where a blade truly went, from the engine's own pose at 2400 Hz, and which balls it touched.

const SAMPLE_RATE := 2400.0
## Metres. A ball that the blade meets or misses by less than this proves nothing either way.
const GRAZE := 0.01
const SMALLEST_RADIUS := 0.02
const LARGEST_RADIUS := 0.15
## Metres from the blade, along each axis, within which balls are scattered.
const SCATTER := 0.25


class Ball:
	var centre: Vector3
	var radius: float
	var touched := false
	## On the ball's surface. Set only if it was touched.
	var first_contact: Vector3


var _hilts := PackedVector3Array()
var _tips := PackedVector3Array()
var _radius: float


## Plays `clip` by hand and notes the blade, in world space, from `span.x` to `span.y`.
func _init(player: AnimationPlayer, clip: StringName, span: Vector2, blade: MeleeSocket) -> void:
	_radius = blade.radius
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	player.play(clip)
	player.advance(0.0)
	player.advance(span.x)
	var steps := ceili((span.y - span.x) * SAMPLE_RATE)
	for _step: int in steps + 1:
		_hilts.append(_fresh_transform(blade).origin)
		if blade.end_node != null:
			_tips.append(_fresh_transform(blade.end_node).origin)
		else:
			_tips.append(blade.global_transform * blade.end_offset)
		player.advance((span.y - span.x) / steps)


## Up to `count` balls about the path. None is a graze, and none touches the blade at the start.
func scatter(count: int) -> Array[Ball]:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var balls: Array[Ball] = []
	for _attempt: int in count:
		var sample := random.randi_range(0, _tips.size() - 1)
		var ball := Ball.new()
		ball.radius = random.randf_range(SMALLEST_RADIUS, LARGEST_RADIUS)
		ball.centre = _hilts[sample].lerp(_tips[sample], random.randf_range(0.3, 1.1))
		for axis: int in 3:
			ball.centre[axis] += random.randf_range(-SCATTER, SCATTER)
		if _gap(ball, 0) > GRAZE and _judge(ball):
			balls.append(ball)
	return balls


## Fills in the ball's outcome, and returns false for a graze.
func _judge(ball: Ball) -> bool:
	var is_close := false
	for sample: int in _tips.size():
		var gap := _gap(ball, sample)
		if gap <= 0.0 and not ball.touched:
			ball.touched = true
			ball.first_contact = _contact_before(ball, sample)
		if gap < -GRAZE:
			return true
		if is_close and gap > GRAZE:
			return false
		is_close = gap <= GRAZE
	return not is_close


func _contact_before(ball: Ball, sample: int) -> Vector3:
	var weight := inverse_lerp(_gap(ball, sample - 1), _gap(ball, sample), 0.0)
	var on_blade := _nearest(ball, sample - 1).lerp(_nearest(ball, sample), weight)
	return ball.centre + ball.centre.direction_to(on_blade) * ball.radius


func _gap(ball: Ball, sample: int) -> float:
	return ball.centre.distance_to(_nearest(ball, sample)) - ball.radius - _radius


func _nearest(ball: Ball, sample: int) -> Vector3:
	return Geometry3D.get_closest_point_to_segment(ball.centre, _hilts[sample], _tips[sample])


## A BoneAttachment3D copies its bone only in a deferred update, unless it is told to.
static func _fresh_transform(node: Node3D) -> Transform3D:
	var ancestor: Node = node
	while ancestor != null and ancestor is not BoneAttachment3D:
		ancestor = ancestor.get_parent()
	if ancestor != null:
		(ancestor as BoneAttachment3D).on_skeleton_update()
	return node.global_transform
