//! What one AnimationNodeAnimation in a tree has just played.

use godot::classes::animation::LoopMode;
use godot::classes::animation_node_animation::PlayMode;
use godot::classes::{Animation, AnimationNodeAnimation, AnimationTree};
use godot::prelude::*;
use melee_core::timing::{ClipId, Fade, Looping, Span, Timeline};

use super::looping;
use crate::direct;
use crate::ids::key_of;

/// Seconds within which two of the engine's times are the same.
const SAME_TIME: f64 = 1e-4;

/// Seconds within which a step is the one that its speed foretold.
const SAME_STEP: f64 = 1e-7;

/// How a branch of the graph is being faded out.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    None,
    Finishing,
    Cancelled,
    /// It is finishing if its clip ends within these seconds of its own time, and is cancelled if not.
    Within(f64),
}

/// What is kept of a leaf when its graph is read again.
#[derive(Clone, Copy)]
pub struct Memory {
    pub position: f64,
    /// The tree's last step in which it was reached.
    pub seen: u64,
    fade: Fade,
}

pub struct Leaf {
    pub key: u32,
    pub memory: Memory,
    /// Seconds of its own time in each of the game's, in its last step.
    speed: f64,
    node: Gd<AnimationNodeAnimation>,
    position: StringName,
    delta: StringName,
    name: StringName,
    clip: Option<Gd<Animation>>,
}

pub struct Travel {
    pub span: Span,
    pub restarted: bool,
    pub fade: Fade,
    /// Seconds of its clip in each of its own.
    pub scale: f64,
}

impl Leaf {
    pub fn new(node: Gd<AnimationNodeAnimation>, key: u32, path: &str) -> Self {
        Self {
            key,
            memory: Memory { position: 0.0, seen: 0, fade: Fade::None },
            speed: 0.0,
            node,
            position: StringName::from(&format!("{path}current_position")),
            delta: StringName::from(&format!("{path}current_delta")),
            name: StringName::default(),
            clip: None,
        }
    }

    /// A script may swap it at any time, and no signal says so.
    pub fn clip(&mut self, tree: &Gd<AnimationTree>) -> Option<ClipId> {
        let name = direct::get_animation(&self.node);
        if name != self.name || self.clip.is_none() {
            self.clip = tree.has_animation(&name).then(|| tree.get_animation(&name)).flatten();
            if name != self.name && !self.name.is_empty() {
                self.memory.seen = 0;
            }
            self.name = name;
        }
        self.clip.as_ref().map(|clip| key_of(clip.instance_id_unchecked()))
    }

    /// The same name may now be another clip.
    pub fn forget_clip(&mut self) {
        self.clip = None;
    }

    /// Reads its position, and returns the one before.
    pub fn catch_up(&mut self, tree: &Gd<AnimationTree>) -> f64 {
        std::mem::replace(
            &mut self.memory.position,
            direct::get(tree, &self.position).try_to().unwrap_or(0.0),
        )
    }

    /// `was_seen` says that it was reached in the step before. One that was not may hold a stale
    /// position and delta. `reversed` says that a TimeScale above it is negative.
    pub fn read(
        &mut self,
        tree: &Gd<AnimationTree>,
        seconds: f64,
        was_seen: bool,
        reversed: bool,
        exit: Exit,
    ) -> Option<Travel> {
        let from = self.catch_up(tree);
        let (node, clip, now) = (&self.node, self.clip.as_ref()?, self.memory.position);
        let (clip_length, backward) =
            (direct::get_length(clip), direct::get_play_mode(node) == PlayMode::BACKWARD.ord());
        let (end, mode) = match direct::is_using_custom_timeline(node) {
            true => (node.get_timeline_length(), node.get_loop_mode()),
            false => (clip_length, LoopMode::from_ord(direct::get_loop_mode(clip))),
        };
        let timeline = Timeline { start: 0.0, end, looping: looping(mode) };
        // Reading a parameter is dear, and one that has kept its speed need not be asked.
        let kept_speed = was_seen
            && (now - from - self.speed * seconds).abs() < SAME_STEP
            && from < now
            && now < end;
        let reported: f64 = match kept_speed {
            true => now - from,
            false => direct::get(tree, &self.delta).try_to().unwrap_or(0.0),
        };
        let delta = match timeline.looping {
            // The engine reports no delta on leaving the end that it takes to be the last.
            Looping::Once
                if reported == 0.0
                    && ((backward && from == 0.0) || (reversed && from >= end && now > 0.0)) =>
            {
                now - from
            }
            // It adds the overshoot to the delta where it means to take it off.
            Looping::Once if now >= end && reported > 0.0 => (reported + end - from) / 2.0,
            Looping::Once if now <= 0.0 && reported < 0.0 => (reported - from) / 2.0,
            _ => reported,
        };
        let played = timeline.played(from, now, delta).filter(|span| was_seen || span.moved());
        self.speed = played.map_or(0.0, |span| (span.to - span.from) / seconds);
        let advanced = played.is_none()
            && now != from
            && node.is_advance_on_start()
            && (reported == 0.0 || (now - reported).abs() < SAME_TIME);
        let mut span =
            played.unwrap_or(Span { from: if advanced { 0.0 } else { now }, to: now, timeline });
        let before = if played.is_some() && was_seen { self.memory.fade } else { Fade::None };
        let fade = fade_of(exit, before, &span);
        self.memory.fade = fade;
        if fade == Fade::Finishing && span.laps().count() > 1 {
            // A loop that is being left does not go round again.
            (span.timeline.looping, self.memory.fade) = (Looping::Once, Fade::Cancelled);
        }
        let scale = if direct::is_stretching_time_scale(node) && end > 0.0 {
            clip_length / end
        } else {
            1.0
        };
        let span = in_clip_time(span, direct::get_start_offset(node), scale, clip_length, backward);
        Some(Travel { span, restarted: played.is_none(), fade, scale })
    }
}

/// A fade is judged once, as it begins.
fn fade_of(exit: Exit, before: Fade, span: &Span) -> Fade {
    let left =
        if span.to < span.from { span.time_at(1.0) } else { span.timeline.end - span.time_at(1.0) };
    match exit {
        Exit::None => Fade::None,
        Exit::Cancelled => Fade::Cancelled,
        _ if before != Fade::None => before,
        Exit::Within(seconds) if left > seconds + (span.to - span.from).abs() + SAME_TIME => {
            Fade::Cancelled
        }
        _ => Fade::Finishing,
    }
}

fn in_clip_time(span: Span, offset: f64, scale: f64, length: f64, backward: bool) -> Span {
    let convert = |time: f64| {
        if backward { length - (time + offset) * scale } else { (time + offset) * scale }
    };
    let [start, end] = match span.timeline.looping {
        Looping::Once => [0.0, span.timeline.end].map(|time| convert(time).clamp(0.0, length)),
        _ => [0.0, length],
    };
    let timeline =
        Timeline { start: start.min(end), end: start.max(end), looping: span.timeline.looping };
    Span { from: convert(span.from), to: convert(span.to), timeline }
}
