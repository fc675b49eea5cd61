use std::rc::{Rc, Weak};

use crate::animation::{Binding, Clock, Interest, Listener};
use crate::ids;

/// The mixers that one window follows, and its ranges under each.
#[derive(Clone, Default)]
pub struct Following {
    bindings: Vec<Binding>,
    /// It has had a mixer, even if it has none now.
    pub was_bound: bool,
    clocks: Vec<Rc<Clock>>,
}

impl Following {
    /// Call [`Self::reconsider`] once `listener` will report this interest.
    pub fn new(bindings: Vec<Binding>, was_bound: bool, listener: &Weak<dyn Listener>) -> Self {
        let listen =
            |binding: &Binding| Some(Clock::listen(&ids::find(binding.mixer)?, listener.clone()));
        Self {
            clocks: bindings.iter().filter_map(listen).collect(),
            was_bound: was_bound || !bindings.is_empty(),
            bindings,
        }
    }

    /// The mixers under which it has ranges.
    pub fn timed(&self) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(|binding| !binding.ranges.is_empty())
    }

    pub fn is_outdated(&self) -> bool {
        self.bindings.iter().flat_map(|binding| &binding.read_from).any(|clip| clip.is_stale())
    }

    pub fn reconsider(&self) {
        self.clocks.iter().for_each(|clock| clock.reconsider());
    }

    pub fn add_interest(&self, interest: &mut Interest) {
        for binding in &self.bindings {
            interest.keyed.extend(binding.ranges.iter().filter(|_| binding.keyed));
            interest.ranges.extend(&binding.ranges);
        }
    }

    pub fn has_keys(&self) -> bool {
        self.timed().any(|binding| binding.keyed)
    }

    pub fn may_have_called_keys(&self, tick: f64) -> bool {
        self.clocks.iter().any(|clock| clock.may_have_called_keys(tick))
    }
}
