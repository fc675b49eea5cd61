//! What an AnimationTree has just played.
//!
//! The engine does not show a clip's final weight. A track added to the clip would, but it could be
//! saved with a user's scene and would reach every character that shares the clip. So the graph is
//! followed from its output by its own parameters, down the branches that are in use. That also
//! shows *why* a clip is fading, which a weight cannot: a cancel is told from a normal exit exactly.

use godot::classes::animation_node_one_shot::MixMode;
use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::animation_node_state_machine_transition::SwitchMode;
use godot::classes::{
    AnimationNodeOneShot, AnimationNodeStateMachine, AnimationNodeStateMachinePlayback,
    AnimationNodeTransition, AnimationTree,
};
use godot::prelude::*;
use melee_core::math::Vec2;
use melee_core::timing::{Gate, MixerStep, Moment, Playhead, heaviest_corner};

use super::Interest;
use super::graph::{Graph, GraphNode, Kind};
use super::leaf::Exit;
use crate::direct;
use crate::ids::key_of;

pub struct TreeReader {
    tree: Gd<AnimationTree>,
    graph: Graph,
    steps: u64,
}

/// What the nodes above a branch do to it.
#[derive(Clone, Copy)]
struct Flow {
    weight: f64,
    gate: Option<usize>,
    exit: Exit,
    /// The graph has already moved on from it, but it may have played this one last step.
    departed: bool,
    reversed: bool,
}

struct Walk<'a> {
    tree: &'a Gd<AnimationTree>,
    graph: &'a mut Graph,
    interest: &'a Interest,
    step: &'a mut MixerStep,
    steps: u64,
}

impl TreeReader {
    pub fn new(tree: Gd<AnimationTree>) -> Self {
        Self { tree, graph: Graph::default(), steps: 1 }
    }

    /// Starts the clips that have newly become of interest from their present positions.
    pub fn catch_up(&mut self, earlier: &Interest, interest: &Interest) {
        self.keep_up(true);
        for leaf in &mut self.graph.leaves {
            leaf.forget_clip();
            if leaf
                .clip(&self.tree)
                .is_some_and(|clip| interest.includes(clip) && !earlier.includes(clip))
            {
                leaf.catch_up(&self.tree);
            }
        }
    }

    /// Reads the graph again if it has been edited, or if its root is `in_doubt` and is another.
    pub fn keep_up(&mut self, in_doubt: bool) {
        if !in_doubt && !self.graph.is_edited() {
            return;
        }
        let root = self.tree.get_tree_root();
        let same_root = root.as_ref().map(Gd::instance_id) == self.graph.root.map(|(_, id)| id);
        if same_root && !self.graph.is_edited() {
            return;
        }
        let old = std::mem::replace(&mut self.graph, Graph::read(root.map(Gd::upcast)));
        for leaf in &mut self.graph.leaves {
            if let Some(known) = old.leaves.iter().find(|known| known.key == leaf.key) {
                leaf.memory = known.memory;
            }
        }
    }

    /// Returns whether a keyed clip played in a branch that was not followed.
    pub fn read(&mut self, now: Moment, interest: &Interest, step: &mut MixerStep) -> bool {
        self.steps += 1;
        step.clear();
        step.seconds = now.seconds;
        let root = self.graph.root.map(|(index, _)| index);
        let flow =
            Flow { weight: 1.0, gate: None, exit: Exit::None, departed: false, reversed: false };
        Walk { tree: &self.tree, graph: &mut self.graph, interest, step, steps: self.steps }
            .visit(root, flow);
        let mut keys_played = false;
        for leaf in self
            .graph
            .leaves
            .iter_mut()
            .filter(|leaf| !interest.keyed.is_empty() && leaf.memory.seen != self.steps)
        {
            let keyed = leaf.clip(&self.tree).is_some_and(|clip| interest.is_keyed(clip));
            keys_played |= keyed && leaf.catch_up(&self.tree) != leaf.memory.position;
        }
        keys_played
    }
}

impl Flow {
    fn leaving(self, exit: Exit) -> Self {
        Self { exit: if self.exit == Exit::Cancelled { self.exit } else { exit }, ..self }
    }

    fn departed(self) -> Self {
        Self { departed: true, ..self }
    }
}

impl Walk<'_> {
    fn visit(&mut self, index: Option<usize>, flow: Flow) {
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
                self.input(
                    index,
                    0,
                    Flow { exit, reversed: flow.reversed != (scale < 0.0), ..flow },
                );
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

    fn input(&mut self, index: usize, port: usize, flow: Flow) {
        self.visit(self.graph.nodes[index].inputs.get(port).copied().flatten(), flow);
    }

    /// The weights are for tracks that the node's filter lists, and for the rest.
    fn filtered(&mut self, index: usize, port: usize, [inside, outside]: [f64; 2], mut flow: Flow) {
        let resource = &self.graph.nodes[index].resource;
        if inside != outside && resource.is_filter_enabled() {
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

    fn one_shot(&mut self, index: usize, flow: Flow) {
        let GraphNode {
            kind: Kind::OneShot { active, shooting, fade_out, was_active },
            resource,
            ..
        } = &mut self.graph.nodes[index]
        else {
            return;
        };
        let active = direct::get(self.tree, active).booleanize();
        let ended = std::mem::replace(was_active, active) && !active;
        let shooting = active && direct::get(self.tree, shooting).booleanize();
        let covers = shooting
            && resource.clone().cast::<AnimationNodeOneShot>().get_mix_mode() == MixMode::BLEND;
        let shot = match (shooting, active) {
            (true, _) => Some(flow),
            (_, true) => Some(flow.leaving(Exit::Within(
                direct::get(self.tree, fade_out).try_to_relaxed().unwrap_or(0.0),
            ))),
            _ => ended.then(|| flow.leaving(Exit::Within(0.0)).departed()),
        };
        self.filtered(index, 0, [if covers { 0.0 } else { 1.0 }, 1.0], flow);
        if let Some(flow) = shot {
            self.filtered(index, 1, [1.0, 0.0], flow);
        }
    }

    fn transition(&mut self, index: usize, flow: Flow) {
        let GraphNode {
            kind: Kind::Transition { current, previous, fade, was_leaving },
            resource,
            inputs,
        } = &mut self.graph.nodes[index]
        else {
            return;
        };
        let port = |name: &StringName| {
            direct::get(self.tree, name)
                .try_to::<u32>()
                .ok()
                .map(|port| port as usize)
                .filter(|&port| port < inputs.len())
        };
        let (current, previous) = (port(current), port(previous));
        let left = std::mem::replace(was_leaving, previous).filter(|_| previous.is_none());
        let leaving = previous.or(left).filter(|&port| Some(port) != current).map(|port| {
            let advances = resource
                .clone()
                .cast::<AnimationNodeTransition>()
                .is_input_set_as_auto_advance(port as i32);
            let exit = if advances {
                Exit::Within(direct::get(self.tree, fade).try_to_relaxed().unwrap_or(0.0))
            } else {
                Exit::Cancelled
            };
            (port, Flow { departed: flow.departed || left.is_some(), ..flow.leaving(exit) })
        });
        for (port, flow) in current.map(|port| (port, flow)).into_iter().chain(leaving) {
            self.input(index, port, flow);
        }
    }

    fn machine(&mut self, index: usize, flow: Flow) {
        let GraphNode {
            kind: Kind::Machine { playback, states, was_playing, current, leaving },
            resource,
            ..
        } = &mut self.graph.nodes[index]
        else {
            return;
        };
        let Ok(playback) =
            direct::get(self.tree, playback).try_to::<Gd<AnimationNodeStateMachinePlayback>>()
        else {
            return;
        };
        let port = |name: &StringName, likely: Option<usize>| match likely {
            Some(port) if states[port] == *name => likely,
            _ if name.is_empty() => None,
            _ => states.iter().position(|state| state == name),
        };
        let (name, fading) = (playback.get_current_node(), playback.get_fading_from_node());
        // `stop()` drops the state for one step, after which the engine plays on with it.
        let playing = !std::mem::replace(was_playing, playback.is_playing()) || *was_playing;
        let now = port(&name, *current).filter(|_| playing);
        let fades = port(&fading, None).filter(|&port| playing && Some(port) != now).map(|port| {
            match *leaving {
                Some(known) if known.0 == port => known,
                _ => (port, exit_between(&resource.clone().cast(), &fading, &name)),
            }
        });
        // A machine switches after it has played, so a state that is no longer listed may have had this step.
        let is_gone =
            |port: usize| Some(port) != now && fades.is_none_or(|(fading, _)| fading != port);
        let branches = [
            now.map(|port| (port, flow)),
            fades.map(|(port, exit)| (port, flow.leaving(exit))),
            current.filter(|&port| is_gone(port)).map(|port| (port, flow.departed())),
            leaving
                .filter(|&(port, _)| is_gone(port))
                .map(|(port, exit)| (port, flow.leaving(exit).departed())),
        ];
        (*current, *leaving) = (now, fades);
        for (port, flow) in branches.into_iter().flatten() {
            self.input(index, port, flow);
        }
    }

    fn leaf(&mut self, index: usize, flow: Flow) {
        let leaf = &mut self.graph.leaves[index];
        let clip = leaf.clip(self.tree);
        let was_seen = std::mem::replace(&mut leaf.memory.seen, self.steps) + 1 == self.steps;
        let Some(clip) = clip.filter(|&clip| self.interest.includes(clip)) else { return };
        let Some(travel) = leaf.read(self.tree, was_seen, flow.reversed, flow.exit) else { return };
        if flow.departed {
            leaf.memory.seen = 0;
        }
        if !flow.departed || (was_seen && !travel.restarted && travel.span.moved()) {
            let Flow { weight, gate, .. } = flow;
            self.step.playheads.push(Playhead {
                key: leaf.key,
                clip,
                span: travel.span,
                restarted: travel.restarted,
                weight,
                fade: travel.fade,
                gate,
            });
        }
    }
}

fn exit_between(
    machine: &Gd<AnimationNodeStateMachine>,
    from: &StringName,
    to: &StringName,
) -> Exit {
    // A group is left by its parent's transition, which the parent judges.
    let leaves_group =
        *to == "End" && machine.get_state_machine_type() == StateMachineType::GROUPED;
    let at_end = |index: i32| {
        machine.get_transition_from(index) == *from
            && machine.get_transition_to(index) == *to
            && machine
                .get_transition(index)
                .is_some_and(|transition| transition.get_switch_mode() == SwitchMode::AT_END)
    };
    if leaves_group || (0..machine.get_transition_count()).any(at_end) {
        Exit::Finishing
    } else {
        Exit::Cancelled
    }
}
