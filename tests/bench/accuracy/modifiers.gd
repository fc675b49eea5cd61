extends RefCounted
## Fits the `aim` and `ik` layers to any skeleton.

const AimOffset := preload("aim_offset.gd")
const IkGuide := preload("ik_guide.gd")

const IK_INFLUENCE := 0.6


static func add_aim(skeleton: Skeleton3D, bone: int) -> AimOffset:
	var chain := _chain_from_root(skeleton, bone)
	var aim := AimOffset.new()
	# A leg or a tail hangs from no spine, so it is swayed from the hips.
	aim.bone = _first_matching(skeleton, chain, "spine|chest", chain[mini(1, chain.size() - 1)])
	skeleton.add_child(aim)
	return aim


static func add_ik(skeleton: Skeleton3D, bone: int) -> void:
	var chain := _chain_from_root(skeleton, bone)
	if chain.size() < 3:
		push_warning("The ik layer needs two bones above %s." % skeleton.get_bone_name(bone))
		return
	var elbow := _first_matching(
		skeleton, chain.slice(1, -1), "lower|forearm|elbow|shin|calf|knee", chain[-2]
	)
	var guide := IkGuide.new()
	guide.limb = chain.slice(chain.find(elbow) - 1, chain.find(elbow) + 2)
	skeleton.add_child(guide)
	var ik := TwoBoneIK3D.new()
	skeleton.add_child(ik)
	ik.influence = IK_INFLUENCE
	ik.setting_count = 1
	ik.set_root_bone(0, guide.limb[0])
	ik.set_middle_bone(0, guide.limb[1])
	ik.set_end_bone(0, guide.limb[2])
	ik.set_target_node(0, ik.get_path_to(guide.target))
	ik.set_pole_node(0, ik.get_path_to(guide.pole))


static func _chain_from_root(skeleton: Skeleton3D, bone: int) -> PackedInt32Array:
	var chain := PackedInt32Array()
	while bone >= 0:
		chain.insert(0, bone)
		bone = skeleton.get_bone_parent(bone)
	return chain


static func _first_matching(
	skeleton: Skeleton3D, bones: PackedInt32Array, pattern: String, fallback: int
) -> int:
	var regex := RegEx.create_from_string(pattern)
	for bone in bones:
		if regex.search(skeleton.get_bone_name(bone).to_lower()):
			return bone
	return fallback
