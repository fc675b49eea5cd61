extends "acts.gd"
## Editing shapes, settings and shared resources.

const Clips := preload("res://kit/clips.gd")
const Judge := preload("../judge.gd")


func weights() -> Dictionary[Callable, int]:
	return {
		_edit_collider: 8,
		_resize_shape: 6,
		_edit_layers: 3,
		_edit_socket: 8,
		_edit_trace: 8,
		_edit_window: 4,
		_edit_target: 4,
		_edit_config: 4,
		_edit_effect: 4,
		_edit_filter: 2,
		_edit_clip: 2,
		_edit_skeleton: 2,
		_go_limp: 2,
	}


## At time scale 0 both engines give a bone that follows its skeleton an infinite speed, or NaN,
## and it would fall with that.
static func let_fall(simulator: PhysicalBoneSimulator3D) -> void:
	simulator.physical_bones_start_simulation()
	for bone: PhysicalBone3D in simulator.find_children("*", "PhysicalBone3D", false, false):
		bone.linear_velocity = Vector3.ZERO
		bone.angular_velocity = Vector3.ZERO


func _edit_collider() -> void:
	var holder: CollisionShape3D = stage.any("CollisionShape3D")
	var choices := {"disabled": [true, false, false], "position": [dice.vector(0.3)]}
	# The engines want a body that they simulate to be convex.
	if (
		holder != null
		and not (holder.get_parent() is RigidBody3D or holder.get_parent() is PhysicalBone3D)
	):
		choices["shape"] = [stage.armoury.shape(), stage.armoury.shape(), null]
	edit_object(holder, choices)


func _resize_shape() -> void:
	var holder: CollisionShape3D = stage.any("CollisionShape3D")
	var shape := holder.shape if holder != null else null
	var size := dice.between(0.05, 0.6)
	if shape is BoxShape3D:
		shape.size = Vector3(size, 0.5, 0.5)
	elif shape is ConvexPolygonShape3D:
		shape.points = Armoury.Shapes.hull(Vector3.ONE * size).points
	elif shape is ConcavePolygonShape3D:
		shape.set_faces(Armoury.Shapes.crate(Vector3.ONE * size).get_faces())
	elif shape != null:
		shape.radius = size


func _edit_layers() -> void:
	edit("CollisionObject3D", {"collision_layer": [0, 1, 1, 2]})


func _edit_socket() -> void:
	var choices := {
		"shape": [0, 1, 2, 3],
		"radius": [0.0, 0.05, 0.3, -1.0, NAN],
		"end_offset": [dice.vector(1.5), Vector3.ZERO],
		"end_node": [null, stage.any("Node3D")],
		"size": [dice.vector(1.0).abs()],
		"position": [dice.vector(0.6)],
		"scale": [Vector3.ONE, Vector3(2, 0.5, 1), -Vector3.ONE],
		"id": [&"", &"Blade", &"Pommel"],
		"trace_filter_override": stage.armoury.filters,
	}
	edit("MeleeSocket", choices)


func _edit_trace() -> void:
	var choices := {
		"default_damage_config": stage.armoury.configs,
		"trace_filter": stage.armoury.filters,
		"max_targets_per_swing": [0, 1, 3],
		"stop_on_scenery": [true, false],
		"scenery_counts_toward_swing_limit": [true, false],
		"team_filter": [0, 0, 1, 2, 3],
		"damage_application": [0, 0, 1, 2],
		"max_sub_steps": [4, 128],
		"draw_debug": [true, false, false],
	}
	var trace: MeleeTrace = stage.any("MeleeTrace")
	edit_object(trace, choices)
	if trace != null and trace.stop_on_scenery:
		trace.set_meta(Judge.KNOWS_FLOORS, true)


func _edit_window() -> void:
	var window: MeleeTraceWindow = stage.any("MeleeTraceWindow")
	var choices := {"damage_config": stage.armoury.configs, "socket_ids": [[], [], ["Blade"]]}
	if window != null and window.animation != &"":
		choices["start_time"] = [dice.between(0.05, 0.3)]
		choices["end_time"] = [dice.between(0.7, 0.9)]
	edit_object(window, choices)


func _edit_target() -> void:
	var choices := {
		"team": [-1, 0, 1],
		"can_be_damaged": [true, true, false],
		"state_tags": [[], [], ["state.intangible"]],
	}
	edit("MeleeTarget", choices)


func _edit_config() -> void:
	var effects := range(dice.pick([0, 1, 2, 3])).map(stage.armoury.effect.unbind(1))
	var choices := {
		"damage": [0.0, 10.0, INF],
		"hit_effects": [effects],
		"max_targets_per_swing_override": [-1, 2],
		"use_authored_hit_direction": [true, false],
	}
	edit_object(dice.pick(stage.armoury.configs), choices)


func _edit_effect() -> void:
	var choices := {
		"kind": Armoury.EFFECT_KINDS,
		"affected_sides": [1, 2, 3],
		"cue_library": [null, stage.armoury.cues, stage.armoury.cues],
	}
	edit_object(dice.pick(dice.pick(stage.armoury.configs).hit_effects), choices)


func _edit_filter() -> void:
	var choices := {"collision_mask": [1, 2, 3, 3], "scenery_shields": [true, false]}
	edit_object(dice.pick(stage.armoury.filters), choices)


func _edit_clip() -> void:
	var player: AnimationPlayer = stage.any("AnimationPlayer")
	if player != null:
		var time := dice.between(0.0, 1.0)
		var pose := Clips.yaw(Clips.bearing_at(time) + dice.between(-1.0, 1.0))
		player.get_animation(&"attack").rotation_track_insert_key(0, time, pose)


func _edit_skeleton() -> void:
	var skeleton: Skeleton3D = stage.any("Skeleton3D")
	if skeleton != null:
		skeleton.add_bone("extra%d" % skeleton.get_bone_count())


func _go_limp() -> void:
	var simulator: PhysicalBoneSimulator3D = stage.any("PhysicalBoneSimulator3D")
	if simulator != null and simulator.is_simulating_physics():
		simulator.physical_bones_stop_simulation()
	elif simulator != null:
		let_fall(simulator)
