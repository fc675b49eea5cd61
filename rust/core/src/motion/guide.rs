use std::ops::Range;
use std::rc::Rc;

use super::curve::sort_times;
use super::{Curve, Limb, Placement};
use crate::math::{Affine, Mat3};
use crate::timing::Span;

/// How far a live link may be from its curve, as a share of its size, and be showing only the clip.
/// It allows for what baking and the engine's floats each add.
const ON_CLIP: f64 = 3e-4;

/// A link that is a run of bones, and where they are among a pose's joints.
#[derive(Clone, Debug)]
pub struct Run {
    pub link: usize,
    pub joints: Range<usize>,
}

/// A socket's links at one instant, each in its parent's space.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    pub links: Vec<Affine>,
    /// The bones of its runs. Empty where they were not needed.
    pub joints: Vec<Affine>,
    /// Every link that its clip moves is just where the clip puts it.
    pub on_clip: bool,
}

/// The motion that a mixer hands to the game instead of applying.
pub struct RootTrack {
    pub curve: Rc<Curve>,
    /// The link that it belongs to, and the basis of any bones above it in that link.
    pub link: usize,
    pub within_link: Mat3,
}

/// What one clip does to one socket's links.
pub struct ClipCurves {
    /// One for each link; None where the clip leaves it alone.
    pub(super) links: Vec<Option<Rc<Curve>>>,
    /// For the links that are runs of bones.
    limbs: Vec<(usize, Rc<Limb>)>,
    pub(super) root_motion: Option<RootTrack>,
    pub(super) corners: Vec<f64>,
}

impl ClipCurves {
    /// `limbs` give the curves of their links. None if the clip moves nothing.
    pub fn new(
        mut links: Vec<Option<Rc<Curve>>>,
        limbs: Vec<(usize, Rc<Limb>)>,
        root_motion: Option<RootTrack>,
    ) -> Option<Self> {
        limbs.iter().for_each(|(link, limb)| links[*link] = Some(limb.whole.clone()));
        let curves = links.iter().flatten().chain(root_motion.iter().map(|root| &root.curve));
        let mut corners: Vec<f64> = curves.flat_map(|curve| curve.corners.clone()).collect();
        sort_times(&mut corners);
        corners.shrink_to_fit();
        (!corners.is_empty()).then_some(Self { links, limbs, root_motion, corners })
    }

    pub(super) fn limb(&self, link: usize) -> Option<&Limb> {
        self.limbs.iter().find(|(own, _)| *own == link).map(|(_, limb)| &**limb)
    }
}

/// The clip that moved a socket through one step.
#[derive(Clone)]
pub struct Guide {
    pub curves: Rc<ClipCurves>,
    pub span: Span,
}

impl Guide {
    /// Whether `links` are where the clip puts them at the end of the span, and it moves all of `runs`.
    pub fn explains(&self, links: &[Affine], runs: &[Run]) -> bool {
        let time = self.span.time_at(1.0);
        let agrees = |(live, curve): (&Affine, &Option<Rc<Curve>>)| {
            curve.as_ref().map(|curve| curve.at(time).affine()).is_none_or(|clip| {
                let (size, reach) = (clip.matrix3.x_axis.length(), clip.translation.length());
                live.matrix3.abs_diff_eq(clip.matrix3, ON_CLIP * size)
                    && live.translation.abs_diff_eq(clip.translation, ON_CLIP * reach)
            })
        };
        runs.len() == self.curves.limbs.len() && links.iter().zip(&self.curves.links).all(agrees)
    }

    pub fn moves(&self, link: usize) -> bool {
        self.curves.links[link].is_some()
    }

    /// Gives a pose that it explains the joints which were not read.
    pub fn fill_joints(&self, pose: &mut Pose) {
        let time = self.span.time_at(1.0);
        pose.joints.extend(
            self.curves.limbs.iter().flat_map(|(_, limb)| &limb.joints).map(|joint| joint.at(time)),
        );
    }

    /// Moves a pose from one fraction of the span to another as the clip alone would.
    pub fn carry(&self, pose: &mut Pose, runs: &[Run], from: f64, to: f64) {
        let carry = |live: &mut Affine, curve: &Curve| {
            let [start, end] = [from, to].map(|at| curve.at(self.span.time_at(at)));
            let placement = Placement::from(&*live);
            *live = Placement {
                position: placement.position + end.position - start.position,
                rotation: placement.rotation * start.rotation.inverse() * end.rotation,
                stretch: placement.stretch + end.stretch - start.stretch,
            }
            .affine();
        };
        for (link, curve) in pose.links.iter_mut().zip(&self.curves.links) {
            curve.iter().for_each(|curve| carry(link, curve));
        }
        for run in runs {
            let (Some(limb), Some(joints)) =
                (self.curves.limb(run.link), pose.joints.get_mut(run.joints.clone()))
            else {
                continue;
            };
            for (live, joint) in joints.iter_mut().zip(&limb.joints) {
                joint.curve().into_iter().for_each(|curve| carry(live, curve));
            }
            pose.links[run.link] = joints.iter().product();
        }
    }

    /// Gives each link that the clip moves the clip's own pose at the end of the span.
    pub fn impose(&self, pose: &mut Pose) {
        pose.joints.clear();
        for (link, curve) in pose.links.iter_mut().zip(&self.curves.links) {
            if let Some(curve) = curve {
                *link = curve.at(self.span.time_at(1.0)).affine();
            }
        }
    }

    /// Radians by which root motion asks the wielder to turn.
    pub fn root_turn(&self) -> f64 {
        let [from, to] = [0.0, 1.0].map(|at| self.span.time_at(at));
        self.curves
            .root_motion
            .as_ref()
            .map_or(0.0, |root| root.curve.at(from).angle_to(&root.curve.at(to)))
    }
}
