//! Bone poses with IK and other modifiers applied, which exist only during `skeleton_updated`.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use godot::classes::{Skeleton3D, SkeletonModifier3D};
use melee_core::math::Affine;

use super::chain::Bones;
use crate::convert::to_affine;
use crate::script::Connection;
use crate::{ids, scene};

/// The signal comes on whichever thread processes the skeleton.
type Captured = Arc<Mutex<Vec<Affine>>>;

#[derive(Default)]
pub struct FinalPose {
    /// None where the skeleton has no modifiers, and its bones can simply be read.
    capture: RefCell<Option<(Captured, Connection)>>,
}

impl FinalPose {
    pub fn listen(&self, bones: &Bones) {
        let modified = scene::children(&bones.skeleton.clone().upcast())
            .any(|child| ids::is::<SkeletonModifier3D>(&child));
        self.capture.replace(modified.then(|| {
            let captured = Captured::default();
            let (shared, skeleton, indices) =
                (captured.clone(), bones.skeleton.instance_id(), bones.indices.clone());
            let connection = Connection::new(&bones.skeleton, "skeleton_updated", move |_| {
                if let (Ok(mut poses), Some(skeleton)) =
                    (shared.lock(), ids::find::<Skeleton3D>(skeleton))
                {
                    poses.clear();
                    poses.extend(
                        indices.iter().map(|&bone| to_affine(skeleton.get_bone_pose(bone))),
                    );
                }
            });
            (captured, connection)
        }));
    }

    pub fn stop(&self) {
        self.capture.take();
    }

    /// False if modifiers are at work and the skeleton has not been updated since listening began.
    pub fn read(&self, bones: &Bones, links: &mut Vec<Affine>) -> bool {
        if let Some((captured, _)) = &*self.capture.borrow() {
            if let Some(poses) = captured.lock().ok().filter(|poses| !poses.is_empty()) {
                links.push(poses.iter().product());
                return true;
            }
            if !shows_plain_pose(bones) {
                return false;
            }
        }
        links.push(to_affine(bones.skeleton.get_bone_global_pose(bones.last())));
        true
    }

    pub fn read_joints(&self, bones: &Bones, joints: &mut Vec<Affine>) {
        let capture = self.capture.borrow();
        match capture
            .as_ref()
            .and_then(|(captured, _)| captured.lock().ok())
            .filter(|poses| !poses.is_empty())
        {
            Some(poses) => joints.extend_from_slice(&poses),
            None => joints.extend(
                bones.indices.iter().map(|&bone| to_affine(bones.skeleton.get_bone_pose(bone))),
            ),
        }
    }
}

/// The attachment holds the last final pose, so it shows whether any modifier changed it.
fn shows_plain_pose(bones: &Bones) -> bool {
    use godot::builtin::math::ApproxEq;
    let Bones { skeleton, attachment, .. } = bones;
    let plain = skeleton.get_global_transform() * skeleton.get_bone_global_pose(bones.last());
    attachment.get_global_transform().approx_eq(&plain)
}
