use super::pass::{Detail, Entrant, Leads, Sweep};
use super::recorder::{Beat, Recorder};
use super::trail::Trail;
use crate::geometry::Blade;
use crate::motion::{Fineness, Layout, Path, Pose, Stroke};
use crate::world::{Reach, SharedBody};

/// Buffers that every trace uses in turn, so that a steady tick allocates nothing.
pub struct Workspace<Data> {
    pub(super) paths: Paths,
    pub(super) entrants: Vec<Entrant<Data>>,
    pub(super) leads: Leads,
    pub(super) bodies: Vec<SharedBody>,
    pub(super) reach: Reach,
}

impl<Data> Default for Workspace<Data> {
    fn default() -> Self {
        let (paths, entrants, leads, bodies, reach) = Default::default();
        Self { paths, entrants, leads, bodies, reach }
    }
}

/// The paths of one trace's sockets through its unswept beats.
#[derive(Default)]
pub(super) struct Paths {
    sweeps: Vec<Sweep>,
    /// One for each sweep. Both lists keep spares beyond `used`.
    sources: Vec<Source>,
    used: usize,
    corners: Vec<(f64, bool)>,
    pose: Pose,
}

/// What a path is refined from.
#[derive(Default)]
struct Source {
    /// A handler may reshape a socket between its sketch and its outline.
    layout: Layout,
    stroke: Stroke,
    /// No handler of an earlier beat can move the wielder between the two.
    comes_first: bool,
}

impl Paths {
    pub fn clear(&mut self) {
        self.used = 0;
    }

    pub fn sweeps(&self) -> &[Sweep] {
        &self.sweeps[..self.used]
    }

    /// Adds the rough path of `trail` through `beat`, if its pose is known.
    pub fn add(&mut self, recorder: &Recorder, trail: &Trail, beat: &Beat, fineness: Fineness) {
        let index = self.used;
        if index == self.sweeps.len() {
            self.sweeps.push(Sweep::default());
            self.sources.push(Source::default());
        }
        let (sweep, source) = (&mut self.sweeps[index], &mut self.sources[index]);
        source.layout = trail.socket.layout();
        source.comes_first = beat.index == recorder.first_unsettled();
        (sweep.beat, sweep.socket, sweep.filter, sweep.detail) =
            (beat.index, Some(trail.key), trail.socket.filter(), Detail::Sketch);
        let sketched =
            trail.on_clip(beat.index).filter(|_| !beat.jumped).and_then(|(links, guide)| {
                sweep.path.sketch(source.layout, links, guide, recorder.carriage(beat))
            });
        let known = sketched.or_else(|| self.outline(index, recorder, trail, beat, fineness));
        self.used += usize::from(known.is_some() && self.sweeps[index].path.is_finite());
    }

    /// Makes the path at `index`, which runs through `beat`, follow its blade.
    pub fn refine(&mut self, index: usize, recorder: &Recorder, beat: &Beat, fineness: Fineness) {
        let Sweep { detail, socket, path, .. } = &self.sweeps[index];
        let sketch =
            (*detail == Detail::Sketch).then(|| (path.ends().map(|end| *end), path.slack()));
        let trail = recorder.trails.iter().find(|trail| Some(trail.key) == *socket);
        if let Some(([_, end], _)) = sketch
            && trail
                .and_then(|trail| self.outline(index, recorder, trail, beat, fineness))
                .is_none()
        {
            // A handler has hung the socket elsewhere, and the straight line is not its path.
            self.sweeps[index].path.appear(end);
        }
        let (sweep, Source { stroke, comes_first, .. }) =
            (&mut self.sweeps[index], &self.sources[index]);
        if std::mem::take(&mut sweep.detail) == Detail::Outline {
            let carriage = recorder.carriage(beat);
            sweep.path.refine(fineness, |fraction| stroke.blade_at(fraction, carriage));
        }
        debug_assert!(
            sketch.is_none_or(|sketch| !comes_first || holds(sketch, &sweep.path)),
            "{sketch:?} {:?} {:?}",
            sweep.path,
            beat.moment
        );
    }

    fn outline(
        &mut self,
        index: usize,
        recorder: &Recorder,
        trail: &Trail,
        beat: &Beat,
        fineness: Fineness,
    ) -> Option<()> {
        let (sweep, Source { layout, stroke, .. }) =
            (&mut self.sweeps[index], &mut self.sources[index]);
        let (keyframe, carriage) = (trail.keyframe(beat.index)?, recorder.carriage(beat));
        let (poses, guide) = (trail.poses(beat.index, &mut self.pose)?, keyframe.guide.as_ref());
        stroke.set(*layout, poses, guide, carriage);
        let played = guide.is_some_and(|guide| guide.span.moved());
        if beat.jumped || (keyframe.snapped && !played) {
            sweep.path.appear(stroke.blade_at(1.0, carriage));
        } else {
            self.corners.clear();
            stroke.for_each_corner(carriage, |fraction, joined| {
                self.corners.push((fraction, joined))
            });
            sweep.path.outline(&mut self.corners, fineness, |fraction| {
                stroke.blade_at(fraction, carriage)
            });
        }
        sweep.detail = Detail::Outline;
        Some(())
    }
}

fn holds(([from, to], slack): ([Blade; 2], f64), path: &Path) -> bool {
    /// Metres. The slack of a wielder that only shifts is its very displacement.
    const ROUNDING: f64 = 1e-9;
    path.knots()
        .iter()
        .all(|knot| knot.blade.farthest_from(&from.lerp(&to, knot.fraction)) <= slack + ROUNDING)
}
