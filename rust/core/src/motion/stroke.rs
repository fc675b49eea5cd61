use super::link::LinkMotion;
use super::root_motion::RootMotion;
use super::{Base, Form, Guide, History, Layout, Leg, Placement};
use crate::geometry::Blade;
use crate::math::{Affine, Mat3, Vec3};
use crate::timing::{Looping, Moment};

/// The share of a step over which a travelling capsule's direction is measured.
const TANGENT_STEP: f64 = 1e-4;

/// Metres in a step below which a socket is not travelling.
const AT_REST: f64 = 1e-4;

/// Half the share of a step that is skipped where a looping clip wraps.
const WRAP_GAP: f64 = 1e-7;

/// How the wielder moves through one step.
#[derive(Clone, Copy)]
pub enum Carriage<'a> {
    Leg(&'a Leg),
    /// For a rendered frame, during which a wielder may have been moved by several ticks or none.
    History(&'a History, Moment),
}

impl Carriage<'_> {
    pub fn at(&self, fraction: f64) -> Placement {
        match self {
            Self::Leg(leg) => leg.at(fraction),
            Self::History(history, moment) => history.at(moment.at(fraction)),
        }
    }
}

/// A socket's links at the two ends of a step, and one step earlier if that is known.
#[derive(Clone, Copy)]
pub struct Poses<'a> {
    pub before: Option<&'a [Affine]>,
    pub from: &'a [Affine],
    pub to: &'a [Affine],
}

/// A socket's motion through one step, as a function of the fraction of that step.
pub struct Stroke {
    layout: Layout,
    links: Vec<LinkMotion>,
    guide: Option<Guide>,
    root_motion: Option<RootMotion>,
}

impl Default for Stroke {
    fn default() -> Self {
        let layout = Layout {
            form: Form::Sphere { radius: 0.0 },
            socket_links: 0,
            socket_base: Base::World,
            end_base: Base::World,
        };
        Self { layout, links: Vec::new(), guide: None, root_motion: None }
    }
}

impl Stroke {
    /// Makes this the stroke between `poses`, keeping its buffer.
    pub fn set(&mut self, layout: Layout, poses: Poses, guide: Option<&Guide>, carriage: Carriage) {
        self.layout = layout;
        self.guide = guide.filter(|guide| guide.span.moved()).cloned();
        self.links.clear();
        let (socket, end) = (0..layout.socket_links, layout.socket_links..poses.to.len());
        self.push_chain(socket, poses);
        self.layout.socket_links = self.links.len();
        self.push_chain(end, poses);
        self.root_motion = self.guide.as_ref().and_then(|guide| {
            let (link, curve) = guide.curves.root_motion.as_ref()?;
            let parent: Mat3 = poses.from[..*link].iter().map(|link| link.matrix3).product();
            Some(RootMotion::new(curve, guide.span, parent, carriage.at(0.0), carriage.at(1.0)))
        });
    }

    fn push_chain(&mut self, chain: std::ops::Range<usize>, poses: Poses) {
        let first = self.links.len();
        for link in chain {
            let (from, to) = (&poses.from[link], &poses.to[link]);
            let guided = self.guide.as_ref().and_then(|guide| {
                Some(LinkMotion::guided(guide.curves.links[link].as_ref()?, &guide.span, from, to))
            });
            match (guided, self.links[first..].last_mut()) {
                (Some(guided), _) => self.links.push(guided),
                (None, Some(LinkMotion::Still(still))) if from == to => *still *= *to,
                (None, _) if from == to => self.links.push(LinkMotion::Still(*to)),
                (None, _) => {
                    let before = poses.before.map(|before| before[link].translation);
                    self.links.push(LinkMotion::Free(Leg::steady(before, from.into(), to.into())));
                }
            }
        }
    }

    pub fn wielder_at(&self, fraction: f64, carriage: Carriage) -> Placement {
        match &self.root_motion {
            Some(root_motion) => root_motion.at(fraction),
            None => carriage.at(fraction),
        }
    }

    pub fn blade_at(&self, fraction: f64, carriage: Carriage) -> Blade {
        let (socket, end) = self.chains_at(fraction, carriage);
        let mut travel = Vec3::ZERO;
        if let Form::Travelling { .. } = self.layout.form {
            let [from, to] =
                [-TANGENT_STEP, TANGENT_STEP].map(|step| (fraction + step).clamp(0.0, 1.0));
            let shift = self.chains_at(to, carriage).0.translation
                - self.chains_at(from, carriage).0.translation;
            if shift.length() > AT_REST * (to - from) {
                travel = shift.normalize();
            }
        }
        self.layout.form.blade(&socket, end, travel)
    }

    fn chains_at(&self, fraction: f64, carriage: Carriage) -> (Affine, Vec3) {
        let time = self.guide.as_ref().map_or(0.0, |guide| guide.span.time_at(fraction));
        let wielder = self.wielder_at(fraction, carriage).affine();
        let follow = |links: &[LinkMotion], base: Base, socket: Affine| {
            let start = match base {
                Base::World => Affine::IDENTITY,
                Base::Wielder => wielder,
                Base::Socket => socket,
            };
            links.iter().fold(start, |parent, link| parent * link.at(fraction, time))
        };
        let (socket, end) = self.links.split_at(self.layout.socket_links);
        let socket = follow(socket, self.layout.socket_base, Affine::IDENTITY);
        (socket, follow(end, self.layout.end_base, socket).translation)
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
