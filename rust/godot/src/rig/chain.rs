//! The links from a wielder down to a node.
//!
//! A BoneAttachment3D's own transform is a tick late, and a RemoteTransform3D's target later still,
//! so a chain goes through the bones and nodes that they copy.

use godot::classes::{BoneAttachment3D, RemoteTransform3D, Skeleton3D};
use godot::prelude::*;
use melee_core::math::Affine;
use melee_core::motion::Base;

use super::final_pose::FinalPose;
use crate::animation::Part;
use crate::convert::to_affine;
use crate::{direct, ids, report, scene};

/// More than any real rig. Remote transforms that lead in a circle would otherwise never end.
const MAX_SEGMENTS: usize = 256;

enum Segment {
    Node(Gd<Node3D>),
    /// A node that drops its parents' scale, so that its own transform does not say where it is.
    Unscaled(Gd<Node3D>, Gd<Node3D>),
    Bones(Bones),
}

/// A skeleton's bones from its root down to an attachment's.
pub struct Bones {
    pub skeleton: Gd<Skeleton3D>,
    pub attachment: Gd<BoneAttachment3D>,
    pub indices: Vec<i32>,
    final_pose: FinalPose,
}

pub struct Chain {
    pub base: Base,
    segments: Vec<Segment>,
}

impl Chain {
    /// `remotes` may hold `end`, or a node above it, on the wielder's behalf.
    pub fn to(end: &Gd<Node3D>, wielder: &Gd<Node3D>, remotes: &[Gd<RemoteTransform3D>]) -> Self {
        let (mut segments, mut next) = (Vec::new(), Some(end.clone()));
        while let Some(node) =
            next.clone().filter(|node| node != wielder && segments.len() < MAX_SEGMENTS)
        {
            let parent = node
                .get_parent()
                .filter(|_| !node.is_set_as_top_level())
                .and_then(|parent| ids::cast::<Node3D>(&parent));
            if let Some(bones) = Bones::of(&node) {
                next = Some(bones.skeleton.clone().upcast());
                segments.push(Segment::Bones(bones));
            } else if let Some(remote) = remotes.iter().find(|remote| holds(remote, &node)) {
                next = remote.get_parent_node_3d();
                segments.push(Segment::Node(remote.clone().upcast()));
            } else {
                next = parent.clone();
                segments.push(match parent.filter(|_| node.is_scale_disabled()) {
                    Some(parent) => Segment::Unscaled(node, parent),
                    None => Segment::Node(node),
                });
            }
        }
        segments.reverse();
        segments.shrink_to_fit();
        Self { base: if next.is_some() { Base::Wielder } else { Base::World }, segments }
    }

    pub fn remotes_of(wielder: &Gd<Node3D>) -> Vec<Gd<RemoteTransform3D>> {
        scene::parts_of(&wielder.clone().upcast())
    }

    /// One for each node, and one for each run of bones.
    pub fn len(&self) -> usize {
        self.segments.len()
    }

    /// What a clip could move in each link.
    pub fn parts(&self) -> impl Iterator<Item = Vec<Part<'_>>> {
        self.segments.iter().map(|segment| match segment {
            Segment::Node(node) | Segment::Unscaled(node, _) => vec![Part::Node(node)],
            Segment::Bones(bones) => {
                bones.indices.iter().map(|&bone| Part::Bone(&bones.skeleton, bone)).collect()
            }
        })
    }

    /// Whether every node in it is alive.
    pub fn exists(&self) -> bool {
        self.segments.iter().all(|segment| match segment {
            Segment::Node(node) => node.is_instance_valid(),
            Segment::Unscaled(node, _) => node.is_instance_valid() && node.is_inside_tree(),
            Segment::Bones(bones) => {
                bones.skeleton.is_instance_valid() && bones.attachment.is_instance_valid()
            }
        })
    }

    /// Whether each attachment is still on the bone that it was on.
    pub fn is_attached(&self) -> bool {
        self.bones().all(|bones| bones.last() == direct::get_bone_idx(&bones.attachment))
    }

    /// Whether `other` goes through the same nodes and bones.
    pub fn same_as(&self, other: &Self) -> bool {
        self.base == other.base && self.parts().eq(other.parts())
    }

    pub fn read(&self, links: &mut Vec<Affine>) -> bool {
        self.segments.iter().all(|segment| {
            match segment {
                Segment::Node(node) => links.push(to_affine(direct::get_transform(node))),
                Segment::Unscaled(node, parent) => {
                    links.push(
                        to_affine(parent.get_global_transform()).inverse()
                            * to_affine(node.get_global_transform()),
                    );
                }
                Segment::Bones(bones) => return bones.final_pose.read(bones, links),
            }
            true
        })
    }

    pub fn read_joints(&self, joints: &mut Vec<Affine>) {
        self.bones().for_each(|bones| bones.final_pose.read_joints(bones, joints));
    }

    pub fn wake(&self) {
        self.bones().for_each(|bones| bones.final_pose.listen(bones));
    }

    pub fn rest(&self) {
        self.bones().for_each(|bones| bones.final_pose.stop());
    }

    fn bones(&self) -> impl Iterator<Item = &Bones> {
        self.segments.iter().filter_map(|segment| {
            if let Segment::Bones(bones) = segment { Some(bones) } else { None }
        })
    }
}

impl Bones {
    pub fn last(&self) -> i32 {
        self.indices[self.indices.len() - 1]
    }

    fn of(node: &Gd<Node3D>) -> Option<Self> {
        let attachment = node
            .clone()
            .try_cast::<BoneAttachment3D>()
            .ok()
            .filter(|node| !node.get_override_pose())?;
        let skeleton = attachment.get_skeleton()?;
        let exists = |bone: &i32| (0..skeleton.get_bone_count()).contains(bone);
        let Some(last) = Some(attachment.get_bone_idx()).filter(exists) else {
            let name = attachment.get_bone_name();
            report::fault(
                &attachment,
                format_args!(
                    "holds a socket, but its skeleton has no bone called \"{name}\", so the \
                     socket does not follow the animation. Set `bone_name` to one of its bones."
                ),
            );
            return None;
        };
        let mut indices: Vec<_> = std::iter::successors(Some(last), |&bone| {
            Some(skeleton.get_bone_parent(bone)).filter(exists)
        })
        .collect();
        indices.reverse();
        Some(Self { skeleton, attachment, indices, final_pose: FinalPose::default() })
    }
}

fn holds(remote: &Gd<RemoteTransform3D>, node: &Gd<Node3D>) -> bool {
    let whole =
        remote.get_update_position() && remote.get_update_rotation() && remote.get_update_scale();
    let target = || remote.get_node_or_null(&remote.get_remote_node());
    whole
        && remote.get_use_global_coordinates()
        && target().is_some_and(|target| target.instance_id() == node.instance_id())
}
