use std::collections::VecDeque;
use std::rc::Rc;

use super::{MixerId, Socket};
use crate::math::Affine;
use crate::motion::{Guide, Poses};
use crate::timing::{Fade, MixerStep, Playhead};

/// A socket's pose at the end of one beat.
#[derive(Default)]
pub(super) struct Keyframe {
    beat: u64,
    /// Empty while it is not known.
    links: Vec<Affine>,
    pub guide: Option<Guide>,
    /// Its clip started or was seeked, so the pose before does not lead here.
    pub snapped: bool,
}

/// A socket's recent poses, kept only while a swing needs them.
pub(super) struct Trail {
    pub socket: Rc<dyn Socket>,
    pub wanted: bool,
    awake: bool,
    keyframes: VecDeque<Keyframe>,
    spare: Vec<Vec<Affine>>,
    guided_by: Option<(MixerId, u32)>,
}

impl Trail {
    pub fn new(socket: Rc<dyn Socket>) -> Self {
        Self {
            socket,
            wanted: false,
            awake: false,
            keyframes: VecDeque::new(),
            spare: Vec::new(),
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
    pub fn moved_since(&mut self, beat: u64) -> bool {
        let live = self.read();
        let moved = self.pose(beat).is_some_and(|then| !live.is_empty() && then != live);
        self.spare.push(live);
        moved
    }

    /// Takes the live pose as that at the end of `last`. Earlier beats from `first` on have had
    /// their poses overwritten, and get them from their clips.
    pub fn capture(&mut self, first: u64, last: u64) {
        let live = self.read();
        for beat in (first..last).filter(|_| !live.is_empty()) {
            let mut links = self.buffer();
            let (guide, snapped) =
                self.keyframe(beat).map_or((None, false), |k| (k.guide.as_ref(), k.snapped));
            let before = self.pose(beat - 1).filter(|_| !snapped);
            links.extend_from_slice(before.unwrap_or(&live));
            match guide {
                Some(guide) if before.is_some() => guide.carry(&mut links, 0.0, 1.0),
                Some(guide) => guide.impose(&mut links),
                None => {}
            }
            self.store(beat, links);
        }
        self.store(last, live);
    }

    pub fn pose(&self, beat: u64) -> Option<&[Affine]> {
        self.keyframe(beat).map(|keyframe| &keyframe.links[..]).filter(|links| !links.is_empty())
    }

    /// The poses that `beat` runs between. Where it has no start, one is made in `scratch`.
    pub fn poses<'a>(&'a self, beat: u64, scratch: &'a mut Vec<Affine>) -> Option<Poses<'a>> {
        let (keyframe, to) = (self.keyframe(beat)?, self.pose(beat)?);
        if let Some(from) = self.pose(beat - 1).filter(|_| !keyframe.snapped) {
            return Some(Poses { before: self.pose(beat.saturating_sub(2)), from, to });
        }
        scratch.clear();
        scratch.extend_from_slice(to);
        if let Some(guide) = &keyframe.guide {
            guide.carry(scratch, 1.0, 0.0);
        }
        Some(Poses { before: None, from: scratch, to })
    }

    pub fn keyframe(&self, beat: u64) -> Option<&Keyframe> {
        self.keyframes.iter().rev().find(|keyframe| keyframe.beat == beat)
    }

    /// Drops what no beat from `next` on can need.
    pub fn forget_before(&mut self, next: u64) {
        while let Some(old) = self.keyframes.pop_front_if(|keyframe| keyframe.beat + 2 < next) {
            self.spare.push(old.links);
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
            *self = Self::new(self.socket.clone());
        }
    }

    fn read(&mut self) -> Vec<Affine> {
        let mut links = self.buffer();
        if !self.socket.read(&mut links) {
            links.clear();
        } else if !links.iter().all(Affine::is_finite) {
            self.socket.refused();
            links.clear();
        }
        links
    }

    fn buffer(&mut self) -> Vec<Affine> {
        let mut buffer = self.spare.pop().unwrap_or_default();
        buffer.clear();
        buffer
    }

    fn store(&mut self, beat: u64, links: Vec<Affine>) {
        let old = std::mem::replace(&mut self.keyframe_mut(beat).links, links);
        if old.capacity() > 0 {
            self.spare.push(old);
        }
    }

    fn keyframe_mut(&mut self, beat: u64) -> &mut Keyframe {
        let index = self.keyframes.partition_point(|keyframe| keyframe.beat < beat);
        if self.keyframes.get(index).is_none_or(|keyframe| keyframe.beat != beat) {
            self.keyframes.insert(index, Keyframe { beat, ..Keyframe::default() });
        }
        &mut self.keyframes[index]
    }
}
