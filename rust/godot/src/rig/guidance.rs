use std::rc::Rc;

use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::math::{Affine, Mat3};
use melee_core::motion::{ClipCurves, Joint, RootTrack};
use melee_core::timing::ClipId;
use melee_core::trace::MixerId;

use crate::animation::{Clip, Part};
use crate::convert::to_affine;
use crate::ids;

/// The animated parts nearest the socket that count as its limb. A filter often lists the hand but
/// not the weapon's own bone.
const LIMB_PARTS: usize = 3;

/// What one mixer's clip does to one socket.
pub struct Guidance {
    pub mixer: MixerId,
    pub clip_id: ClipId,
    pub clip: Rc<Clip>,
    pub curves: Option<Rc<ClipCurves>>,
    /// As an animation filter would list it.
    pub limb: Vec<NodePath>,
}

impl Guidance {
    /// `links` hold what a clip could move in each of the socket's links. The first `socket_links` lead to it.
    pub fn find(
        mixer_id: MixerId,
        clip_id: ClipId,
        links: &[Vec<Part>],
        socket_links: usize,
    ) -> Option<Self> {
        let (mixer, animation) =
            (ids::find_key::<AnimationMixer>(mixer_id)?, ids::find_key::<Animation>(clip_id)?);
        let (root, root_track) =
            (mixer.get_node_or_null(&mixer.get_root_node())?, mixer.get_root_motion_track());
        let clip = Clip::of(&animation);
        let mut movers = clip.movers_of(&root, &links.concat()).into_iter();
        let (mut curves, mut limbs, mut root_motion, mut paths) =
            (vec![None; links.len()], Vec::new(), None, Vec::new());
        for (link, parts) in links.iter().enumerate() {
            let (mut joints, mut above) = (Vec::new(), Mat3::IDENTITY);
            for (part, mover) in parts.iter().zip(movers.by_ref()) {
                paths.extend(mover.filter(|_| link < socket_links).map(|mover| &mover.paths));
                let mut curve = mover.map(|mover| mover.curve(&animation, part));
                if let Some(curve) =
                    curve.take_if(|_| mover.is_some_and(|mover| mover.paths.contains(&root_track)))
                {
                    root_motion = Some(RootTrack { curve, link, within_link: above });
                }
                above *= resting(part).matrix3;
                joints.push(curve.map_or_else(|| Joint::Held(resting(part)), Joint::Moved));
            }
            match (parts.first(), &joints[..]) {
                (Some(Part::Bone(..)), _) => {
                    limbs.extend(clip.limb(joints).map(|limb| (link, limb)))
                }
                (_, [Joint::Moved(curve)]) => curves[link] = Some(curve.clone()),
                _ => {}
            }
        }
        let limb = paths.into_iter().rev().take(LIMB_PARTS).flatten().cloned().collect();
        let curves = ClipCurves::new(curves, limbs, root_motion).map(Rc::new);
        Some(Self { mixer: mixer_id, clip_id, clip: clip.clone(), curves, limb })
    }
}

fn resting(part: &Part) -> Affine {
    to_affine(match part {
        Part::Node(node) => node.get_transform(),
        Part::Bone(skeleton, bone) => skeleton.get_bone_rest(*bone),
    })
}
