//! One window's swing, played through with nothing else moving.

use std::ops::Range;
use std::rc::Rc;

use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;
use melee_core::authoring::Speeds;
use melee_core::geometry::Blade;
use melee_core::math::Vec3;
use melee_core::rules::HitKind;
use melee_core::trace::{Socket, SocketIds};

use super::performer::Performer;
use crate::classes::{MeleeSocket, MeleeTagWindow, MeleeTraceWindow};
use crate::convert::to_affine;
use crate::editor::{members, warnings};
use crate::ids::{self, key_of};
use crate::runtime::understudy::{Landing, Outcome, Understudy};

const NO_CHARACTER: &str = "It has no character here, so there is nothing to show.";
const NO_CLIP: &str = "Choose an animation, or call open() and close() from a script.";
const UNKNOWN_CLIP: &str = "The character has no such animation.";
const NO_SPAN: &str = "Set its start and end.";
const NO_SOCKET: &str = "It has no socket to sweep.";
const IN_PLACE: &str = "Root motion is left out, as it is from the model.";
const NOT_MOVED: &str = "This animation does not move its sockets.";

/// Its nodes may have been freed since it was made.
#[derive(Default)]
pub struct Take {
    pub clip: Option<(Gd<AnimationMixer>, Gd<Animation>)>,
    pub character: Option<Gd<Node>>,
    pub performers: Vec<(Rc<Performer>, Color)>,
    /// Its method keys time it, so there are no times to set.
    pub keyed: bool,
    pub shown: Shown,
}

/// What is drawn and listed. It is drawn again only when this changes.
#[derive(Clone, Default, PartialEq)]
pub struct Shown {
    pub length: f64,
    pub spans: Vec<Range<f64>>,
    pub speeds: Speeds,
    pub sweeps: Vec<(Vec<Blade>, Color)>,
    pub hits: Vec<Hit>,
    /// Why there is no swing to show, or what is left out of it.
    pub note: &'static str,
}

#[derive(Clone, PartialEq)]
pub struct Hit {
    pub name: String,
    pub outcome: Outcome,
    /// In the clip.
    pub time: f64,
    pub point: Vec3,
    pub normal: Vec3,
}

impl Take {
    /// For a window of either kind. Call it in the physics step.
    pub fn of(window: &Gd<Node>) -> Self {
        let mut take = Self::default();
        take.shown.note = take.play(window).err().unwrap_or_default();
        take
    }

    fn play(&mut self, node: &Gd<Node>) -> Result<(), &'static str> {
        let window = ids::cast::<MeleeTraceWindow>(node);
        let settings = match &window {
            Some(window) => window.bind().clip_settings(),
            None => node.clone().cast::<MeleeTagWindow>().bind().clip_settings(),
        };
        let character = members::character_of(node).ok_or(NO_CHARACTER)?;
        let bindings = settings.bind(node, &character, false).unwrap_or_default();
        let timed = bindings.iter().find(|binding| !binding.ranges.is_empty());
        let bound = timed.and_then(|it| ids::find(it.mixer).zip(ids::find_key(it.ranges[0].clip)));
        self.keyed = settings.animation.trim().is_empty();
        self.character = Some(character.clone());
        self.clip = bound.or_else(|| settings.clip(&character));
        let (mixer, clip) =
            self.clip.as_ref().ok_or(if self.keyed { NO_CLIP } else { UNKNOWN_CLIP })?;
        let (length, root) = (f64::from(clip.get_length()), mixer.get_root_motion_track());
        let travels = (0..clip.get_track_count()).any(|track| clip.track_get_path(track) == root);
        let (mixer, clip) = (key_of(mixer.instance_id()), key_of(clip.instance_id()));
        let ranges = timed.iter().flat_map(|it| &it.ranges).filter(|range| range.clip == clip);
        self.shown.length = length;
        self.shown.spans = ranges.map(|range| range.start..range.end.min(length)).collect();
        let has_span = (!self.shown.spans.is_empty()).then_some(()).ok_or(NO_SPAN);
        let Some(window) = window else { return has_span };

        let understudy = members::trace_of(&window).as_ref().and_then(members::understudy);
        let understudy = understudy.ok_or(NO_CHARACTER)?;
        self.cast(&window, &understudy, mixer, clip).ok_or(NO_SOCKET)?;
        let blades: Vec<_> =
            self.performers.iter().map(|(it, _)| |time| it.blade_at(time)).collect();
        self.shown.speeds = Speeds::measure(length, &blades);
        for span in self.shown.spans.clone() {
            self.sweep(&window, &understudy, (mixer, clip), span);
        }
        self.performers.iter().any(|(it, _)| it.is_moved()).then_some(()).ok_or(NOT_MOVED)?;
        has_span.and(if travels { Err(IN_PLACE) } else { Ok(()) })
    }

    /// None if the window has no socket.
    fn cast(
        &mut self,
        window: &Gd<MeleeTraceWindow>,
        understudy: &Understudy,
        mixer: u64,
        clip: u64,
    ) -> Option<()> {
        let wielder = to_affine(understudy.wielder()?.get_global_transform());
        let wanted = SocketIds::new(window.bind().socket_id_list());
        for rig in understudy.sockets().into_iter().filter(|rig| wanted.includes(&**rig)) {
            let color = ids::find::<MeleeSocket>(rig.node_id())?.bind().debug_color;
            let performer = Performer::new(rig, &wielder, mixer, clip, self.shown.length);
            self.performers.extend(performer.map(|performer| (Rc::new(performer), color)));
        }
        self.performers.first().map(drop)
    }

    fn sweep(
        &mut self,
        window: &Gd<MeleeTraceWindow>,
        understudy: &Understudy,
        (mixer, clip): (u64, u64),
        span: Range<f64>,
    ) {
        let performers = || self.performers.iter().map(|(performer, _)| performer);
        let pose = |time| performers().for_each(|performer| performer.time.set(time));
        let played = (mixer, clip, self.performers[0].0.span(span.start, span.end));
        pose(span.start);
        let sockets = performers().map(|performer| performer.clone() as Rc<dyn Socket>);
        let landings = understudy.rehearse(window, played, sockets, || pose(span.end));
        let hits: Vec<_> = landings.iter().flatten().map(|it| Hit::new(it, span.start)).collect();
        let end = hits
            .iter()
            .find(|hit| hit.outcome == Outcome::Blocked)
            .map_or(span.end, |hit| hit.time);
        let sweeps = self.performers.iter().map(|(it, color)| (it.blades(span.start, end), *color));
        self.shown.sweeps.extend(sweeps);
        self.shown.hits.extend(hits);
    }

    /// The clip's strike frames, leaving alone any that another window on the same sockets has.
    pub fn proposal(&self, window: &Gd<MeleeTraceWindow>) -> Option<Range<f64>> {
        let clip = key_of(self.clip.as_ref()?.1.instance_id());
        let sockets =
            |window: &Gd<MeleeTraceWindow>| SocketIds::new(window.bind().socket_id_list());
        let rivals = members::fellows_of(window)
            .into_iter()
            .filter(|it| sockets(it).overlaps(&sockets(window)));
        let ranges = rivals
            .filter_map(|it| warnings::ranges_of(&it.clone().upcast(), &it.bind().clip_settings()));
        let taken: Vec<_> =
            ranges.flatten().filter(|it| it.clip == clip).map(|it| it.start..it.end).collect();
        self.shown.speeds.strike(&taken)
    }
}

impl Hit {
    fn new(landing: &Landing, opened: f64) -> Self {
        let node = landing.struck.and_then(ids::find::<Node>);
        Self {
            name: node
                .map_or_else(|| "A body with no node".to_owned(), |it| it.get_name().to_string()),
            outcome: landing.outcome,
            time: opened + landing.seconds,
            point: landing.contact.point,
            normal: landing.contact.normal,
        }
    }

    /// What comes of it, in a word or two, and the colour of its mark.
    pub fn verdict(&self) -> (&'static str, Color) {
        match self.outcome {
            Outcome::Hit(HitKind::Damageable) => ("hit", Color::from_rgb(1.0, 0.35, 0.3)),
            Outcome::Hit(HitKind::Inert) => ("inert", Color::from_rgb(0.8, 0.65, 1.0)),
            Outcome::Hit(HitKind::Scenery) => ("scenery", Color::from_rgb(0.8, 0.8, 0.8)),
            Outcome::Sensed => ("sensed", Color::from_rgb(0.5, 1.0, 0.5)),
            Outcome::Blocked => ("ends the swing", Color::from_rgb(1.0, 0.7, 0.2)),
        }
    }
}
