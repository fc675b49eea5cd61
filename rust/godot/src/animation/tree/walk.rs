//! Follows the graph from its output to its clips, and weighs each branch.

use godot::classes::AnimationTree;
use godot::classes::animation_mixer::AnimationCallbackModeProcess as Mode;
use godot::prelude::*;
use melee_core::math::Vec2;
use melee_core::timing::{Gate, MixerStep, Playhead, heaviest_corner};

use crate::animation::Interest;
use crate::animation::graph::{Graph, Kind};
use crate::animation::leaf::Exit;
use crate::direct;
use crate::ids::key_of;

/// What the nodes above a branch do to it.
#[derive(Clone, Copy)]
pub struct Flow {
    pub weight: f64,
    pub gate: Option<usize>,
    pub exit: Exit,
    /// The graph has already moved on from it, but it may have played this one last step.
    pub departed: bool,
    pub reversed: bool,
    /// How many times as fast it runs, either way.
    pub speed: f64,
}

pub struct Walk<'a> {
    pub tree: &'a Gd<AnimationTree>,
    pub graph: &'a mut Graph,
    pub interest: &'a Interest,
    pub step: &'a mut MixerStep,
    pub steps: u64,
}

impl Flow {
    /// At the root.
    pub const WHOLE: Self = Self {
        weight: 1.0,
        gate: None,
        exit: Exit::None,
        departed: false,
        reversed: false,
        speed: 1.0,
    };

    pub fn leaving(self, exit: Exit) -> Self {
        Self { exit: if self.exit == Exit::Cancelled { self.exit } else { exit }, ..self }
    }

    pub fn departed(self) -> Self {
        Self { departed: true, ..self }
    }
}

impl Walk<'_> {
    pub fn visit(&mut self, index: Option<usize>, flow: Flow) {
        let Some(index) = index.filter(|_| flow.weight > 0.0) else { return };
        let tree = self.tree;
        let number =
            |name: &StringName| direct::get(tree, name).try_to_relaxed::<f64>().unwrap_or(0.0);
        match &self.graph.nodes[index].kind {
            &Kind::Leaf(leaf) => self.leaf(leaf, flow),
            Kind::Through => (0..self.graph.nodes[index].inputs.len())
                .for_each(|port| self.input(index, port, flow)),
            Kind::Sub2 => self.input(index, 0, flow),
            Kind::TimeScale { scale } => {
                let scale = number(scale);
                let exit = if let Exit::Within(seconds) = flow.exit {
                    Exit::Within(seconds * scale.abs())
                } else {
                    flow.exit
                };
                let (reversed, speed) = (flow.reversed != (scale < 0.0), flow.speed * scale.abs());
                self.input(index, 0, Flow { exit, reversed, speed, ..flow });
            }
            Kind::Blend2 { amount } => {
                let amount = number(amount);
                self.filtered(index, 0, [1.0 - amount, 1.0], flow);
                self.filtered(index, 1, [amount, 0.0], flow);
            }
            Kind::Blend3 { amount } => {
                let amount = number(amount);
                for (port, weight) in [-amount, 1.0 - amount.abs(), amount].into_iter().enumerate()
                {
                    self.input(index, port, Flow { weight: flow.weight * weight, ..flow });
                }
            }
            Kind::Add2 { amount } => {
                let amount = number(amount);
                self.input(index, 0, flow);
                self.filtered(index, 1, [amount, 0.0], flow);
            }
            Kind::Add3 { amount } => {
                let amount = number(amount);
                self.input(index, 1, flow);
                self.filtered(index, if amount < 0.0 { 0 } else { 2 }, [amount.abs(), 0.0], flow);
            }
            Kind::Space { cursor, points, triangles } => {
                let cursor = match direct::get(tree, cursor).try_to::<Vector2>() {
                    Ok(cursor) => Vec2::new(cursor.x.into(), cursor.y.into()),
                    Err(_) => Vec2::new(number(cursor), 0.0),
                };
                let distance = |point: &usize| points[*point].distance_squared(cursor);
                let nearest =
                    || (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                if let Some(port) = heaviest_corner(points, triangles, cursor).or_else(nearest) {
                    self.input(index, port, flow);
                }
            }
            Kind::OneShot { .. } => self.one_shot(index, flow),
            Kind::Transition { .. } => self.transition(index, flow),
            Kind::Machine { .. } => self.machine(index, flow),
        }
    }

    pub fn input(&mut self, index: usize, port: usize, flow: Flow) {
        self.visit(self.graph.nodes[index].inputs.get(port).copied().flatten(), flow);
    }

    /// The weights are for tracks that the node's filter lists, and for the rest.
    pub fn filtered(
        &mut self,
        index: usize,
        port: usize,
        [inside, outside]: [f64; 2],
        mut flow: Flow,
    ) {
        let resource = &self.graph.nodes[index].resource;
        if inside != outside && direct::is_filter_enabled(resource) {
            let filter = key_of(resource.instance_id_unchecked());
            self.step.gates.push(Gate {
                filter,
                weight_inside: inside,
                weight_outside: outside,
                parent: flow.gate,
            });
            flow.gate = Some(self.step.gates.len() - 1);
        } else {
            flow.weight *= inside;
        }
        self.input(index, port, flow);
    }

    fn leaf(&mut self, index: usize, flow: Flow) {
        let leaf = &mut self.graph.leaves[index];
        let clip = leaf.clip(self.tree);
        let was_seen = std::mem::replace(&mut leaf.memory.seen, self.steps) + 1 == self.steps;
        let Some(clip) = clip.filter(|&clip| self.interest.includes(clip)) else { return };
        let Some(travel) =
            leaf.read(self.tree, self.step.seconds, was_seen, flow.reversed, flow.exit)
        else {
            return;
        };
        if flow.departed {
            leaf.memory.seen = 0;
        }
        if !flow.departed || (was_seen && !travel.restarted && travel.span.moved()) {
            let Flow { weight, gate, .. } = flow;
            // A script may advance it by any amount.
            let is_steady = || direct::get_callback_mode_process(self.tree) != Mode::MANUAL.ord();
            let speed = (travel.restarted && is_steady()).then_some(flow.speed * travel.scale);
            self.step.playheads.push(Playhead {
                key: leaf.key,
                clip,
                span: travel.span,
                restarted: travel.restarted,
                speed: speed.map(|speed| speed as f32),
                weight,
                fade: travel.fade,
                gate,
            });
        }
    }
}
