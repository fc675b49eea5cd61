use std::rc::{Rc, Weak};

use godot::prelude::*;

use crate::animation::{Binding, Clock, Interest, Listener, keys};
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
    pub fn new(
        window: InstanceId,
        bindings: Vec<Binding>,
        was_bound: bool,
        listener: &Weak<dyn Listener>,
    ) -> Self {
        for binding in bindings.iter().filter(|it| it.keyed && !it.ranges.is_empty()) {
            keys::note(window, binding.mixer);
        }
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
        interest.ranges.extend(self.bindings.iter().flat_map(|binding| &binding.ranges));
    }
}
