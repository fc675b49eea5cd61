use super::Span;

/// A clip as one mixer plays it.
pub type ClipId = u64;

/// What a cross-fade is doing to a playhead. Later variants override earlier ones down a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fade {
    /// Playing or fading in.
    #[default]
    None,
    /// Fading out because the clip is running out, which leaves its late windows alive.
    Finishing,
    /// Fading out because something else took over.
    Cancelled,
}

/// A blend that treats the tracks in its filter differently from the rest.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    /// The engine's name for the filter.
    pub filter: u64,
    pub weight_inside: f64,
    pub weight_outside: f64,
    /// The next gate toward the output.
    pub parent: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    /// Tells it from the mixer's other playheads, from step to step.
    pub key: u32,
    pub clip: ClipId,
    pub span: Span,
    /// The span does not carry on from the last one: the clip started, restarted or was seeked.
    pub restarted: bool,
    /// Seconds of its clip in each of the game's, if the mixer says. One that has restarted has yet
    /// to show it.
    pub speed: Option<f32>,
    /// From steady blends alone. Cross-fades are in `fade`, filters in `gate`.
    pub weight: f64,
    pub fade: Fade,
    /// An index into the step's gates.
    pub gate: Option<usize>,
}

/// Everything that a mixer played in one advance.
#[derive(Clone, Debug, Default)]
pub struct MixerStep {
    pub playheads: Vec<Playhead>,
    pub gates: Vec<Gate>,
    /// Game time that the advance stands for.
    pub seconds: f64,
}

impl MixerStep {
    pub fn clear(&mut self) {
        self.playheads.clear();
        self.gates.clear();
    }

    /// The playhead's weight on one limb. `is_inside` says whether a filter lists that limb, or
    /// None where there is no limb, which takes the greater weight.
    pub fn weight_on(&self, playhead: &Playhead, is_inside: impl Fn(u64) -> Option<bool>) -> f64 {
        let gate_at = |index: Option<usize>| index.map(|index| &self.gates[index]);
        std::iter::successors(gate_at(playhead.gate), |gate| gate_at(gate.parent))
            .map(|gate| match is_inside(gate.filter) {
                Some(true) => gate.weight_inside,
                Some(false) => gate.weight_outside,
                None => gate.weight_inside.max(gate.weight_outside),
            })
            .product::<f64>()
            * playhead.weight
    }
}
