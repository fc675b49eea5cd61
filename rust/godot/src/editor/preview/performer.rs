//! A socket that a clip alone moves, so that the scene need not be posed.

use std::cell::Cell;
use std::rc::Rc;

use melee_core::geometry::Blade;
use melee_core::math::Affine;
use melee_core::motion::{
    Carriage, ClipCurves, Fineness, Guide, Layout, Leg, Path, Placement, Pose, Poses, Stroke,
};
use melee_core::timing::{ClipId, Span, Timeline};
use melee_core::trace::{Filter, MixerId, Socket};

use crate::rig::SocketRig;

/// Pieces of about 3 cm are smooth to the eye, and few enough to draw again while a value is dragged.
const DRAWN: Fineness = Fineness { sub_step_distance: 0.03, max_sub_steps: 256 };

pub struct Performer {
    rig: Rc<SocketRig>,
    /// None if the clip does not move it.
    curves: Option<Rc<ClipCurves>>,
    live: Pose,
    timeline: Timeline,
    wielder: Leg,
    whole_clip: Stroke,
    /// The clip time at which [`Socket::read`] finds it.
    pub time: Cell<f64>,
}

impl Performer {
    /// None if the socket's settings make no shape.
    pub fn new(
        rig: Rc<SocketRig>,
        wielder: &Affine,
        mixer: MixerId,
        clip: ClipId,
        length: f64,
    ) -> Option<Self> {
        let mut live = Pose::default();
        let known = rig.read(&mut live.links) && live.links.iter().all(Affine::is_finite);
        let mut performer = known.then(|| Self {
            curves: rig.curves(mixer, clip),
            rig,
            live,
            timeline: Timeline { end: length, ..Timeline::default() },
            wielder: Leg::straight(Placement::from(wielder), Placement::from(wielder)),
            whole_clip: Stroke::default(),
            time: Cell::new(0.0),
        })?;
        performer.whole_clip = performer.stroke(0.0, length);
        Some(performer)
    }

    pub fn is_moved(&self) -> bool {
        self.curves.is_some()
    }

    pub fn span(&self, from: f64, to: f64) -> Span {
        Span { from, to, timeline: self.timeline }
    }

    pub fn blade_at(&self, time: f64) -> Blade {
        let fraction = (time / self.timeline.end).clamp(0.0, 1.0);
        self.whole_clip.blade_at(fraction, Carriage::Leg(&self.wielder))
    }

    /// The blade at each end of the straight pieces between two clip times.
    pub fn blades(&self, from: f64, to: f64) -> Vec<Blade> {
        let (stroke, carriage) = (self.stroke(from, to), Carriage::Leg(&self.wielder));
        let (mut path, mut corners) = (Path::default(), Vec::new());
        stroke.for_each_corner(carriage, |fraction, joined| corners.push((fraction, joined)));
        path.outline(&mut corners, DRAWN, |fraction| stroke.blade_at(fraction, carriage));
        path.refine(DRAWN, |fraction| stroke.blade_at(fraction, carriage));
        path.knots().iter().map(|knot| knot.blade).filter(Blade::is_finite).collect()
    }

    fn guide(&self, from: f64, to: f64) -> Option<Guide> {
        Some(Guide { curves: self.curves.clone()?, span: self.span(from, to) })
    }

    fn pose_at(&self, time: f64) -> Pose {
        let mut pose = self.live.clone();
        self.guide(time, time).inspect(|guide| guide.impose(&mut pose));
        pose
    }

    fn stroke(&self, start: f64, end: f64) -> Stroke {
        let (from, to) = (&self.pose_at(start), &self.pose_at(end));
        let poses = Poses { before: None, from, to, runs: self.rig.runs(), on_clip: true };
        let mut stroke = Stroke::default();
        stroke.set(
            self.layout(),
            poses,
            self.guide(start, end).as_ref(),
            Carriage::Leg(&self.wielder),
        );
        stroke
    }
}

impl Socket for Performer {
    fn key(&self) -> u64 {
        self.rig.key()
    }

    fn id(&self) -> &str {
        self.rig.id()
    }

    fn layout(&self) -> Layout {
        self.rig.layout()
    }

    fn filter(&self) -> Filter {
        self.rig.filter()
    }

    fn read(&self, links: &mut Vec<Affine>) -> bool {
        links.extend(self.pose_at(self.time.get()).links);
        true
    }

    fn curves(&self, _: MixerId, _: ClipId) -> Option<Rc<ClipCurves>> {
        self.curves.clone()
    }
}
