use std::ops::Range;
use std::rc::Rc;

use super::link::LinkMotion;
use super::root_motion::RootMotion;
use super::{Base, Curve, Form, Guide, History, Layout, Leg, Placement, Pose, Run};
use crate::geometry::Blade;
use crate::math::{Affine, Mat3, Vec3};
use crate::timing::{Looping, Moment};

/// The share of a step over which a travelling capsule's direction is measured.
const TANGENT_STEP: f64 = 1e-4;

/// Metres in a step below which a socket is not travelling.
const AT_REST: f64 = 1e-4;

/// Half the share of a step that is skipped where a looping clip wraps.
const WRAP_GAP: f64 = 1e-7;

/// A run is steered if its end shows less than this share of its bones' unexplained turns.
const STEERED: f64 = 0.8;

/// How the wielder moves through one step.
#[derive(Clone, Copy)]
pub enum Carriage<'a> {
    Leg(&'a Leg),
    /// For a rendered frame, during which a wielder may have been moved by several ticks or none.
    History(&'a History, Moment),
}

impl Carriage<'_> {
    /// Its pose, if that does not change.
    pub(super) fn standing(&self) -> Option<Affine> {
        match self {
            Self::Leg(leg) => (leg.from == leg.to).then(|| leg.to.affine()),
            Self::History(history, moment) => {
                (history.drift_since(moment.from, 1.0) == 0.0).then(|| *history.latest())
            }
        }
    }

    pub fn at(&self, fraction: f64) -> Placement {
        match self {
            Self::Leg(leg) => leg.at(fraction),
            Self::History(history, moment) => history.at(moment.at(fraction)),
        }
    }
}

/// A socket's poses at the two ends of a step, and one step earlier if that is known.
#[derive(Clone, Copy)]
pub struct Poses<'a> {
    pub before: Option<&'a Pose>,
    pub from: &'a Pose,
    pub to: &'a Pose,
    pub runs: &'a [Run],
    /// Both ends show the step's guide and nothing else.
    pub on_clip: bool,
}

/// A socket's motion through one step, as a function of the fraction of that step.
#[derive(Default)]
pub struct Stroke {
    /// With the wielder made the first link, if it stands still.
    layout: Layout,
    links: Vec<LinkMotion>,
    guide: Option<Guide>,
    root_motion: Option<RootMotion>,
}

impl Stroke {
    /// Makes this the stroke between `poses`, keeping its buffer.
    pub fn set(&mut self, layout: Layout, poses: Poses, guide: Option<&Guide>, carriage: Carriage) {
        self.guide = guide.filter(|guide| guide.span.moved()).cloned();
        let standing = carriage.standing();
        self.root_motion = self.guide.as_ref().filter(|_| standing.is_none()).and_then(|guide| {
            let root = guide.curves.root_motion.as_ref()?;
            let parent: Mat3 =
                poses.from.links[..root.link].iter().map(|link| link.matrix3).product();
            Some(RootMotion::new(
                &root.curve,
                guide.span,
                parent * root.within_link,
                carriage.at(0.0),
                carriage.at(1.0),
            ))
        });
        self.links.clear();
        let socket_base =
            self.push_chain(0..layout.socket_links, layout.socket_base, standing, poses);
        let socket_links = self.links.len();
        let end_base = self.push_chain(
            layout.socket_links..poses.to.links.len(),
            layout.end_base,
            standing,
            poses,
        );
        self.layout = Layout { socket_links, socket_base, end_base, ..layout };
    }

    /// Returns the space in which the chain now starts.
    fn push_chain(
        &mut self,
        chain: Range<usize>,
        base: Base,
        standing: Option<Affine>,
        poses: Poses,
    ) -> Base {
        let first = self.links.len();
        let standing = standing.filter(|_| base == Base::Wielder);
        self.links.extend(standing.map(LinkMotion::Still));
        for link in chain {
            let curve = self.guide.as_ref().and_then(|guide| guide.curves.links[link].as_ref());
            let whole = match curve {
                Some(curve) if poses.on_clip => LinkMotion::OnClip(curve.clone()),
                _ => self.motion(
                    curve,
                    poses.before.map(|before| &before.links[link]),
                    &poses.from.links[link],
                    &poses.to.links[link],
                ),
            };
            let run = poses.runs.iter().find(|run| run.link == link).filter(|_| !poses.on_clip);
            if !run.is_some_and(|run| self.push_joints(run, &whole, poses)) {
                match (whole, self.links[first..].last_mut()) {
                    (LinkMotion::Still(next), Some(LinkMotion::Still(still))) => *still *= next,
                    (whole, _) => self.links.push(whole),
                }
            }
        }
        if standing.is_some() { Base::World } else { base }
    }

    /// Follows a run bone by bone, which is right for blends and aim offsets. Returns false where
    /// the run is better taken whole: IK bends its bones against one another to steer its end.
    fn push_joints(&mut self, run: &Run, whole: &LinkMotion, poses: Poses) -> bool {
        let (Some(from), Some(to)) =
            (poses.from.joints.get(run.joints.clone()), poses.to.joints.get(run.joints.clone()))
        else {
            return false;
        };
        let first = self.links.len();
        let limb = self.guide.as_ref().and_then(|guide| guide.curves.limb(run.link));
        for (index, (from, to)) in from.iter().zip(to).enumerate() {
            self.links.push(self.motion(
                limb.and_then(|limb| limb.joints[index].curve()),
                None,
                from,
                to,
            ));
        }
        let by_bones: f64 = self.links[first..].iter().map(LinkMotion::unexplained).sum();
        let steered = limb.is_some() && whole.unexplained() < STEERED * by_bones;
        if steered || matches!(whole, LinkMotion::Still(_)) {
            self.links.truncate(first);
        }
        self.links.len() > first
    }

    fn motion(
        &self,
        curve: Option<&Rc<Curve>>,
        before: Option<&Affine>,
        from: &Affine,
        to: &Affine,
    ) -> LinkMotion {
        match curve.zip(self.guide.as_ref()) {
            Some((curve, guide)) => LinkMotion::guided(curve, &guide.span, from, to),
            None if from == to => LinkMotion::Still(*to),
            None => LinkMotion::Free(Leg::steady(
                before.map(|before| before.translation),
                from.into(),
                to.into(),
            )),
        }
    }

    pub fn blade_at(&self, fraction: f64, carriage: Carriage) -> Blade {
        let Layout { form, socket_links, socket_base, end_base } = self.layout;
        let (links, end_links) = self.links.split_at(socket_links);
        let socket = (links, socket_base);
        let center_at = |fraction| self.carry([Vec3::ZERO], socket, fraction, carriage)[0];
        match form {
            Form::Sphere { radius } => Blade::sphere(center_at(fraction), radius),
            Form::TwoPoint { radius } => {
                let [end] = self.carry([Vec3::ZERO], (end_links, end_base), fraction, carriage);
                let [hilt, tip] = self.carry([Vec3::ZERO, end], socket, fraction, carriage);
                Blade::capsule(hilt, if end_base == Base::Socket { tip } else { end }, radius)
            }
            Form::Travelling { radius, half_length } => {
                let [from, to] =
                    [-TANGENT_STEP, TANGENT_STEP].map(|step| (fraction + step).clamp(0.0, 1.0));
                let (center, shift) = (center_at(fraction), center_at(to) - center_at(from));
                let half = match shift.length() > AT_REST * (to - from) {
                    true => shift.normalize() * half_length,
                    false => Vec3::ZERO,
                };
                Blade::capsule(center - half, center + half, radius)
            }
            Form::Box { half_extents } => {
                let [center, x, y] =
                    self.carry([Vec3::ZERO, Vec3::X, Vec3::Y], socket, fraction, carriage);
                let basis = Affine::from_cols(x - center, y - center, Vec3::ZERO, center);
                let rotation = Placement::from(&basis).rotation;
                let axes = [Vec3::Y, Vec3::X, Vec3::Z].map(|axis| rotation * (axis * half_extents));
                Blade::cuboid(center, axes)
            }
        }
    }

    /// Takes `points` from the far end of a chain into the world, or into the socket's space for a
    /// chain that starts there.
    fn carry<const N: usize>(
        &self,
        mut points: [Vec3; N],
        (links, base): (&[LinkMotion], Base),
        fraction: f64,
        carriage: Carriage,
    ) -> [Vec3; N] {
        let time = self.guide.as_ref().map_or(0.0, |guide| guide.span.time_at(fraction));
        for link in links.iter().rev() {
            points = link.carry(points, fraction, time);
        }
        if base == Base::Wielder {
            let root = self.root_motion.as_ref();
            let wielder = root.map_or_else(|| carriage.at(fraction), |root| root.at(fraction));
            points = points.map(|point| wielder.transform_point(point));
        }
        points
    }

    /// Visits each fraction at which the path may bend sharply, with whether the blade moves there
    /// from the fraction before. It does not where a looping clip snaps back to its start.
    pub fn for_each_corner(&self, carriage: Carriage, mut visit: impl FnMut(f64, bool)) {
        if let Carriage::History(history, moment) = carriage {
            history.times().for_each(|time| visit(moment.fraction_of(time), true));
        }
        let Some(Guide { curves, span }) = &self.guide else { return };
        let timeline = span.timeline;
        for lap in span.laps() {
            let (low, high) = match span.laps().count() {
                1 => (
                    span.time_at(0.0).min(span.time_at(1.0)),
                    span.time_at(0.0).max(span.time_at(1.0)),
                ),
                _ => (timeline.start, timeline.end),
            };
            let after_low = &curves.corners[curves.corners.partition_point(|&time| time <= low)..];
            for &time in after_low.iter().take_while(|&&time| time < high) {
                visit(span.fraction_of(time, lap), true);
            }
            let [start, end] =
                [timeline.start, timeline.end].map(|time| span.fraction_of(time, lap));
            if timeline.looping == Looping::Repeat {
                visit(start.max(end) - WRAP_GAP, true);
                visit(start.max(end) + WRAP_GAP, false);
            } else {
                visit(start.max(end), true);
            }
        }
    }
}
