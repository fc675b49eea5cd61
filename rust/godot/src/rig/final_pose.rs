//! Bone poses with IK and other modifiers applied, which exist only during `skeleton_updated`.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, Mutex};

use godot::classes::{Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use melee_core::math::Affine;

use super::chain::Bones;
use crate::convert::to_affine;
use crate::script::Connection;
use crate::{direct, ids, scene};

/// The signal comes on whichever thread processes the skeleton.
type Captured = Arc<Mutex<Vec<Affine>>>;

thread_local! {
    static MODIFIERS_ADDED: Cell<u64> = const { Cell::new(0) };
}

/// Call for each node that enters the tree.
pub fn note_modifier(node: &Gd<Node>) {
    MODIFIERS_ADDED.set(MODIFIERS_ADDED.get() + u64::from(ids::is::<SkeletonModifier3D>(node)));
}

#[derive(Default)]
pub struct FinalPose {
    /// How many modifiers had been added anywhere when the skeleton was last seen to have none.
    plain_at: Cell<Option<u64>>,
    /// None where the skeleton has no modifiers, and its bones can simply be read.
    capture: RefCell<Option<(Captured, Connection)>>,
}

impl FinalPose {
    pub fn listen(&self, bones: &Bones) {
        if self.plain_at.get() == Some(MODIFIERS_ADDED.get()) {
            return;
        }
        let modified = scene::children(&bones.skeleton.clone().upcast())
            .any(|child| ids::is::<SkeletonModifier3D>(&child));
        self.plain_at.set((!modified).then(|| MODIFIERS_ADDED.get()));
        self.capture.replace(modified.then(|| {
            let captured = Captured::default();
            let (shared, skeleton, indices) =
                (captured.clone(), bones.skeleton.instance_id(), bones.indices.clone());
            let connection = Connection::new(&bones.skeleton, "skeleton_updated", move |_| {
                if let (Ok(mut poses), Some(skeleton)) =
                    (shared.lock(), ids::find::<Skeleton3D>(skeleton))
                {
                    poses.clear();
                    poses.extend(indices.iter().map(|&bone| joint(&skeleton, bone)));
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
        links.push(to_affine(direct::get_bone_global_pose(&bones.skeleton, bones.last().into())));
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
            None => joints.extend(bones.indices.iter().map(|&bone| joint(&bones.skeleton, bone))),
        }
    }
}

fn joint(skeleton: &Gd<Skeleton3D>, bone: i32) -> Affine {
    to_affine(direct::get_bone_pose(skeleton, bone.into()))
}

/// The attachment holds the last final pose, so it shows whether any modifier changed it.
fn shows_plain_pose(bones: &Bones) -> bool {
    use godot::builtin::math::ApproxEq;
    let Bones { skeleton, attachment, .. } = bones;
    let plain = skeleton.get_global_transform() * skeleton.get_bone_global_pose(bones.last());
    attachment.get_global_transform().approx_eq(&plain)
}
