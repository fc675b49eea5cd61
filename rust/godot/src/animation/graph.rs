//! The shape of an AnimationTree's graph, read once so that each step need only follow it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::animation_node_blend_space_2d::BlendMode;
use godot::classes::{
    AnimationNode, AnimationNodeAnimation, AnimationNodeBlendSpace1D, AnimationNodeBlendSpace2D,
    AnimationNodeBlendTree, AnimationNodeOneShot, AnimationNodeStateMachine,
    AnimationNodeStateMachinePlayback,
};
use godot::prelude::*;
use melee_core::math::Vec2;

use super::leaf::{Exit, Leaf};
use crate::script::Connection;

/// Deeper than any real graph. A resource that holds itself would otherwise never end.
const MAX_DEPTH: usize = 64;

/// The names are of the tree's parameters.
pub enum Kind {
    Leaf(usize),
    /// Passes every input on as it is: an output, a TimeSeek, or a node of the game's own.
    Through,
    TimeScale {
        scale: StringName,
    },
    Blend2 {
        amount: StringName,
    },
    Blend3 {
        amount: StringName,
    },
    Add2 {
        amount: StringName,
    },
    Add3 {
        amount: StringName,
    },
    /// Its second input is taken away, and so is never the clip being played.
    Sub2,
    OneShot {
        node: Gd<AnimationNodeOneShot>,
        active: StringName,
        shooting: StringName,
        fade_out: StringName,
        was_active: bool,
    },
    Transition {
        current: StringName,
        previous: StringName,
        fade: StringName,
        was_leaving: Option<usize>,
    },
    /// With no triangles, the nearest point is the heaviest.
    Space {
        cursor: StringName,
        points: Vec<Vec2>,
        triangles: Vec<[usize; 3]>,
    },
    Machine {
        parameter: StringName,
        /// A tree keeps one for as long as it has the machine.
        playback: Option<Gd<AnimationNodeStateMachinePlayback>>,
        states: Vec<StringName>,
        was_playing: bool,
        current: Option<usize>,
        leaving: Option<(usize, Exit)>,
    },
}

pub struct GraphNode {
    pub kind: Kind,
    pub resource: Gd<AnimationNode>,
    pub inputs: Vec<Option<usize>>,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<GraphNode>,
    pub leaves: Vec<Leaf>,
    /// The index of the output, and the resource that it was read from.
    pub root: Option<(usize, InstanceId)>,
    edited: Arc<AtomicBool>,
    watches: Vec<Connection>,
}

impl Graph {
    pub fn read(root: Option<Gd<AnimationNode>>) -> Self {
        let mut graph = Self::default();
        if let Some(root) = root {
            graph.watch(&root, "tree_changed");
            let id = root.instance_id();
            graph.root = graph.add(root, "parameters/", Vec::new(), 0).map(|index| (index, id));
        }
        graph
    }

    pub fn is_edited(&self) -> bool {
        self.edited.load(Ordering::Relaxed)
    }

    fn watch(&mut self, node: &Gd<AnimationNode>, signal: &'static str) {
        let edited = self.edited.clone();
        self.watches
            .push(Connection::new(node, signal, move |_| edited.store(true, Ordering::Relaxed)));
    }

    /// `inputs` are those that a blend tree connects to it. Other nodes hold their own.
    fn add(
        &mut self,
        resource: Gd<AnimationNode>,
        path: &str,
        mut inputs: Vec<Option<usize>>,
        depth: usize,
    ) -> Option<usize> {
        if depth > MAX_DEPTH {
            return None;
        }
        let name = |parameter: &str| StringName::from(&format!("{path}{parameter}"));
        let mut child =
            |graph: &mut Self, name: &dyn std::fmt::Display, node: Option<Gd<AnimationNode>>| {
                inputs.push(node.and_then(|node| {
                    graph.add(node, &format!("{path}{name}/"), Vec::new(), depth + 1)
                }));
            };
        let kind = if let Ok(clip) = resource.clone().try_cast::<AnimationNodeAnimation>() {
            // By path, so that a playhead keeps its key when the graph is edited.
            let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(path) as u32;
            self.leaves.push(Leaf::new(clip, key, path));
            Kind::Leaf(self.leaves.len() - 1)
        } else if let Ok(tree) = resource.clone().try_cast::<AnimationNodeBlendTree>() {
            self.watch(&resource, "changed");
            let wires: Vec<_> =
                tree.get("node_connections").try_to::<VarArray>().ok()?.iter_shared().collect();
            return self.add_wired(&tree, &wires, &"output".into(), path, depth);
        } else if let Ok(machine) = resource.clone().try_cast::<AnimationNodeStateMachine>() {
            let states: Vec<_> = machine.get_node_list().iter_shared().collect();
            states.iter().for_each(|state| child(self, state, machine.get_node(state)));
            Kind::Machine {
                parameter: name("playback"),
                playback: None,
                states,
                was_playing: false,
                current: None,
                leaving: None,
            }
        } else if let Ok(space) = resource.clone().try_cast::<AnimationNodeBlendSpace1D>() {
            let points = 0..space.get_blend_point_count();
            points.clone().for_each(|point| {
                child(self, &point, space.get_blend_point_node(point).map(Gd::upcast))
            });
            let points = points
                .map(|point| Vec2::new(space.get_blend_point_position(point).into(), 0.0))
                .collect();
            Kind::Space { cursor: name("blend_position"), points, triangles: Vec::new() }
        } else if let Ok(space) = resource.clone().try_cast::<AnimationNodeBlendSpace2D>() {
            self.watch(&resource, "triangles_updated");
            let points = 0..space.get_blend_point_count();
            points.clone().for_each(|point| {
                child(self, &point, space.get_blend_point_node(point).map(Gd::upcast))
            });
            let points = points
                .map(|point| {
                    Vec2::from_array(
                        space.get_blend_point_position(point).to_array().map(f64::from),
                    )
                })
                .collect();
            let count = if space.get_blend_mode() == BlendMode::INTERPOLATED {
                space.get_triangle_count()
            } else {
                0
            };
            let triangles = (0..count).map(|triangle| {
                [0, 1, 2].map(|corner| space.get_triangle_point(triangle, corner) as usize)
            });
            Kind::Space { cursor: name("blend_position"), points, triangles: triangles.collect() }
        } else {
            mixing_kind(&resource, name)
        };
        self.nodes.push(GraphNode { kind, resource, inputs });
        Some(self.nodes.len() - 1)
    }

    /// `wires` are threes: a node, the index of one of its inputs, and the node that feeds it.
    fn add_wired(
        &mut self,
        tree: &Gd<AnimationNodeBlendTree>,
        wires: &[Variant],
        name: &StringName,
        path: &str,
        depth: usize,
    ) -> Option<usize> {
        let resource =
            (depth <= MAX_DEPTH && tree.has_node(name)).then(|| tree.get_node(name))??;
        let mut inputs = vec![None; resource.get_input_count() as usize];
        for [_, port, source] in wires
            .as_chunks::<3>()
            .0
            .iter()
            .filter(|[node, ..]| node.stringify() == GString::from(name))
        {
            if let Some(input) =
                port.try_to::<u32>().ok().and_then(|port| inputs.get_mut(port as usize))
            {
                *input = self.add_wired(
                    tree,
                    wires,
                    &StringName::from(&source.stringify()),
                    path,
                    depth + 1,
                );
            }
        }
        self.add(resource, &format!("{path}{name}/"), inputs, depth + 1)
    }
}

fn mixing_kind(node: &Gd<AnimationNode>, name: impl Fn(&str) -> StringName) -> Kind {
    match node.get_class().to_string().trim_start_matches("AnimationNode") {
        "TimeScale" => Kind::TimeScale { scale: name("scale") },
        "Blend2" => Kind::Blend2 { amount: name("blend_amount") },
        "Blend3" => Kind::Blend3 { amount: name("blend_amount") },
        "Add2" => Kind::Add2 { amount: name("add_amount") },
        "Add3" => Kind::Add3 { amount: name("add_amount") },
        "Sub2" => Kind::Sub2,
        "OneShot" => Kind::OneShot {
            node: node.clone().cast(),
            active: name("active"),
            shooting: name("internal_active"),
            fade_out: name("fade_out_remaining"),
            was_active: false,
        },
        "Transition" => Kind::Transition {
            current: name("current_index"),
            previous: name("prev_index"),
            fade: name("prev_xfading"),
            was_leaving: None,
        },
        _ => Kind::Through,
    }
}
