//! What an AnimationTree has just played.
//!
//! The engine does not show a clip's final weight. A track added to the clip would, but it could be
//! saved with a user's scene and would reach every character that shares the clip. So the graph is
//! followed from its output by its own parameters, down the branches that are in use. That also
//! shows *why* a clip is fading, which a weight cannot: a cancel is told from a normal exit exactly.

mod switches;
mod walk;

use godot::classes::AnimationTree;
use godot::prelude::*;
use melee_core::timing::{MixerStep, Moment};

use self::walk::{Flow, Walk};
use super::Interest;
use super::graph::Graph;

pub struct TreeReader {
    tree: Gd<AnimationTree>,
    graph: Graph,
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

    pub fn read(&mut self, now: Moment, interest: &Interest, step: &mut MixerStep) {
        self.steps += 1;
        step.clear();
        step.seconds = now.seconds;
        let root = self.graph.root.map(|(index, _)| index);
        Walk { tree: &self.tree, graph: &mut self.graph, interest, step, steps: self.steps }
            .visit(root, Flow::WHOLE);
    }
}
