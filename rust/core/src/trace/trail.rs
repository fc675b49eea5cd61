use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::recorder::SHARPEST_TURN;
use super::{MixerId, Socket};
use crate::math::{Affine, Vec3};
use crate::motion::{Guide, Placement, Pose, Poses};
use crate::timing::{Fade, MixerStep, Playhead};

thread_local! {
    /// Buffers that no trail is using. Sharing them leaves a resting character with none.
    static SPARE: RefCell<Vec<Pose>> = RefCell::default();
}

/// A socket's pose at the end of one beat.
#[derive(Default)]
pub(super) struct Keyframe {
    beat: u64,
    /// It has no links while it is not known.
    pose: Pose,
    pub guide: Option<Guide>,
    /// Its clip started or was seeked, so the pose before does not lead here.
    pub snapped: bool,
}

/// A socket's recent poses, kept only while a swing needs them.
pub(super) struct Trail {
    pub socket: Rc<dyn Socket>,
    pub key: u64,
    pub wanted: bool,
    awake: bool,
    keyframes: VecDeque<Keyframe>,
    guided_by: Option<(MixerId, u32)>,
}

impl Trail {
    pub fn new(socket: Rc<dyn Socket>) -> Self {
        Self {
            key: socket.key(),
            socket,
            wanted: false,
            awake: false,
            keyframes: VecDeque::new(),
            guided_by: None,
        }
    }

    pub fn weight_of(&self, mixer: MixerId, step: &MixerStep, playhead: &Playhead) -> f64 {
        step.weight_on(playhead, |filter| self.socket.is_in_filter(mixer, playhead.clip, filter))
    }

    /// Takes the playhead that most moves the socket as the guide for `beat`, and says whether there
    /// is one. A playhead that holds a window open comes first.
    pub fn choose_guide(
        &mut self,
        beat: u64,
        mixer: MixerId,
        step: &MixerStep,
        holds_window: impl Fn(u32) -> bool,
    ) -> bool {
        let candidate = |playhead: &'_ Playhead| {
            let weight = self.weight_of(mixer, step, playhead);
            let curves = (weight > 0.0).then(|| self.socket.curves(mixer, playhead.clip))??;
            let carries_on = playhead.span.moved() && !playhead.restarted;
            let rank =
                (holds_window(playhead.key), carries_on, playhead.fade == Fade::None, weight);
            Some((rank, *playhead, curves))
        };
        let best = step
            .playheads
            .iter()
            .filter_map(candidate)
            .reduce(|a, b| if b.0 > a.0 { b } else { a });
        let Some(((leads, ..), playhead, curves)) = best else { return false };
        if leads || self.keyframe(beat).is_none_or(|keyframe| keyframe.guide.is_none()) {
            let before = self.guided_by.replace((mixer, playhead.key));
            let replaced = before.is_some_and(|(other, key)| {
                other == mixer && step.playheads.iter().all(|playhead| playhead.key != key)
            });
            let keyframe = self.keyframe_mut(beat);
            keyframe.snapped = playhead.restarted || (replaced && !playhead.span.moved());
            keyframe.guide = Some(Guide { curves, span: playhead.span });
        }
        true
    }

    /// Whether the socket's pose now differs from that at the end of `beat`.
    pub fn moved_since(&self, beat: u64) -> bool {
        let live = self.read();
        let moved =
            self.pose(beat).is_some_and(|then| !live.links.is_empty() && then.links != live.links);
        put_back(live);
        moved
    }

    /// Takes the live pose as that at the end of `last`. Earlier beats from `first` on have had
    /// their poses overwritten, and get them from their clips.
    pub fn capture(&mut self, first: u64, last: u64) {
        let mut live = self.read();
        if live.links.is_empty() {
            return self.store(last, live);
        }
        let guide = self.keyframe(last).and_then(|keyframe| keyframe.guide.as_ref());
        live.on_clip = guide.is_some_and(|guide| guide.explains(&live.links, self.socket.runs()));
        if !live.on_clip || self.pose(first - 1).is_some_and(|before| !before.on_clip) {
            self.socket.read_joints(&mut live.joints);
            self.fill_joints(first - 1);
        }
        if self.model_snapped_round(first - 1, last, &live) {
            self.keyframe_mut(first).snapped = true;
        }
        for beat in first..last {
            let mut pose = empty_pose();
            let (guide, snapped) =
                self.keyframe(beat).map_or((None, false), |k| (k.guide.as_ref(), k.snapped));
            let before = self.pose(beat - 1).filter(|_| !snapped);
            copy(before.unwrap_or(&live), &mut pose);
            pose.on_clip = false;
            match guide {
                Some(guide) if before.is_some() => {
                    guide.carry(&mut pose, self.socket.runs(), 0.0, 1.0)
                }
                Some(guide) => guide.impose(&mut pose),
                None => {}
            }
            self.store(beat, pose);
        }
        self.store(last, live);
    }

    /// Many games face a character by turning its model rather than its body. That is a jump too.
    fn model_snapped_round(&self, before: u64, beat: u64, live: &Pose) -> bool {
        let (Some(run), Some(before)) = (self.socket.runs().first(), self.pose(before)) else {
            return false;
        };
        let guide = self.keyframe(beat).and_then(|keyframe| keyframe.guide.as_ref());
        (0..run.link).filter(|&link| before.links[link] != live.links[link]).any(|link| {
            let turn = Placement::from(&before.links[link]).angle_to(&(&live.links[link]).into());
            turn > SHARPEST_TURN && !guide.is_some_and(|guide| guide.moves(link))
        })
    }

    fn fill_joints(&mut self, beat: u64) {
        let lacking = |keyframe: &&mut Keyframe| {
            keyframe.beat == beat && keyframe.pose.on_clip && keyframe.pose.joints.is_empty()
        };
        if let Some(Keyframe { pose, guide: Some(guide), .. }) =
            self.keyframes.iter_mut().find(lacking)
        {
            guide.fill_joints(pose);
        }
    }

    pub fn pose(&self, beat: u64) -> Option<&Pose> {
        self.keyframe(beat).map(|keyframe| &keyframe.pose).filter(|pose| !pose.links.is_empty())
    }

    /// The poses that `beat` runs between. Where it has no start, one is made in `scratch`.
    pub fn poses<'a>(&'a self, beat: u64, scratch: &'a mut Pose) -> Option<Poses<'a>> {
        let (keyframe, to, runs) = (self.keyframe(beat)?, self.pose(beat)?, self.socket.runs());
        if let Some(from) = self.pose(beat - 1).filter(|_| !keyframe.snapped) {
            let guides = self.keyframe(beat - 1)?.guide.as_ref().zip(keyframe.guide.as_ref());
            let on_clip = from.on_clip
                && to.on_clip
                && guides.is_some_and(|(a, b)| Rc::ptr_eq(&a.curves, &b.curves));
            return Some(Poses {
                before: self.pose(beat.saturating_sub(2)),
                from,
                to,
                runs,
                on_clip,
            });
        }
        copy(to, scratch);
        if let Some(guide) = keyframe.guide.as_ref().filter(|_| !to.on_clip) {
            guide.carry(scratch, runs, 1.0, 0.0);
        }
        Some(Poses { before: None, from: scratch, to, runs, on_clip: to.on_clip })
    }

    /// The links at both ends of `beat`, and its guide, if they show that and nothing else.
    pub fn on_clip(&self, beat: u64) -> Option<([&[Affine]; 2], &Guide)> {
        let (from, to) = (self.keyframe(beat - 1)?, self.keyframe(beat)?);
        let (before, guide) = from.guide.as_ref().zip(to.guide.as_ref())?;
        let on_clip = from.pose.on_clip
            && to.pose.on_clip
            && !to.snapped
            && Rc::ptr_eq(&before.curves, &guide.curves)
            && before.span.timeline.fold(before.span.to) == guide.span.from;
        on_clip.then_some(([&from.pose.links, &to.pose.links], guide))
    }

    pub fn keyframe(&self, beat: u64) -> Option<&Keyframe> {
        self.keyframes.iter().rev().find(|keyframe| keyframe.beat == beat)
    }

    /// Drops what no beat from `next` on can need.
    pub fn forget_before(&mut self, next: u64) {
        while let Some(old) = self.keyframes.pop_front_if(|keyframe| keyframe.beat + 2 < next) {
            put_back(old.pose);
        }
    }

    pub fn want(&mut self, wanted: bool) {
        if wanted && !std::mem::replace(&mut self.awake, true) {
            self.socket.wake();
        }
        self.wanted = wanted;
    }

    pub fn rest(&mut self) {
        if self.awake {
            self.socket.rest();
            self.forget_before(u64::MAX);
            *self = Self::new(self.socket.clone());
        }
    }

    fn read(&self) -> Pose {
        let mut pose = empty_pose();
        if !self.socket.read(&mut pose.links) {
            pose.links.clear();
        } else if !pose.links.iter().map(sum_of).sum::<Vec3>().is_finite() {
            self.socket.refused();
            pose.links.clear();
        }
        pose
    }

    fn store(&mut self, beat: u64, pose: Pose) {
        put_back(std::mem::replace(&mut self.keyframe_mut(beat).pose, pose));
    }

    fn keyframe_mut(&mut self, beat: u64) -> &mut Keyframe {
        let later = self.keyframes.iter().rev().take_while(|keyframe| keyframe.beat >= beat);
        let index = self.keyframes.len() - later.count();
        if self.keyframes.get(index).is_none_or(|keyframe| keyframe.beat != beat) {
            self.keyframes.insert(index, Keyframe { beat, ..Keyframe::default() });
        }
        &mut self.keyframes[index]
    }
}

/// Not finite if any of its numbers is not, which is quicker to ask than each of them.
fn sum_of(Affine { matrix3, translation }: &Affine) -> Vec3 {
    matrix3.x_axis + matrix3.y_axis + matrix3.z_axis + translation
}

fn empty_pose() -> Pose {
    SPARE.with_borrow_mut(Vec::pop).unwrap_or_default()
}

fn put_back(mut pose: Pose) {
    if pose.links.capacity() > 0 {
        copy(&Pose::default(), &mut pose);
        SPARE.with_borrow_mut(|spare| spare.push(pose));
    }
}

/// Keeps the buffers of `to`.
fn copy(from: &Pose, to: &mut Pose) {
    to.links.clone_from(&from.links);
    to.joints.clone_from(&from.joints);
    to.on_clip = from.on_clip;
}
