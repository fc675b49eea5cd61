//! The nodes that switch between branches, and why each is leaving one.

use godot::classes::animation_node_one_shot::MixMode;
use godot::classes::animation_node_state_machine::StateMachineType;
use godot::classes::animation_node_state_machine_transition::SwitchMode;
use godot::classes::{AnimationNodeStateMachine, AnimationNodeTransition};
use godot::prelude::*;

use super::walk::{Flow, Walk};
use crate::animation::graph::{GraphNode, Kind};
use crate::animation::leaf::Exit;
use crate::direct;

impl Walk<'_> {
    pub fn one_shot(&mut self, index: usize, flow: Flow) {
        let Kind::OneShot { node, active, shooting, fade_out, was_active } =
            &mut self.graph.nodes[index].kind
        else {
            return;
        };
        // Each read is dear, so the one that is likelier to settle both comes first.
        let is_set = |name: &StringName| direct::get(self.tree, name).booleanize();
        let (active, shooting) = match *was_active {
            true if is_set(shooting) => (true, true),
            true => (is_set(active), false),
            false if is_set(active) => (true, is_set(shooting)),
            false => (false, false),
        };
        let ended = std::mem::replace(was_active, active) && !active;
        let covers = shooting && direct::get_mix_mode(node) == MixMode::BLEND.ord();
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

    pub fn transition(&mut self, index: usize, flow: Flow) {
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

    pub fn machine(&mut self, index: usize, flow: Flow) {
        let GraphNode {
            kind: Kind::Machine { parameter, playback, states, was_playing, current, leaving },
            resource,
            ..
        } = &mut self.graph.nodes[index]
        else {
            return;
        };
        if playback.is_none() {
            *playback = direct::get(self.tree, parameter).try_to().ok();
        }
        let Some(playback) = playback else { return };
        let port = |name: &StringName, likely: Option<usize>| match likely {
            Some(port) if states[port] == *name => likely,
            _ if name.is_empty() => None,
            _ => states.iter().position(|state| state == name),
        };
        let (name, fading) =
            (direct::get_current_node(playback), direct::get_fading_from_node(playback));
        // `stop()` drops the state for one step, after which the engine plays on with it.
        let playing = !std::mem::replace(was_playing, direct::is_playing(playback)) || *was_playing;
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
