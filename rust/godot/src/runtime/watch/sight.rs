//! Everything near a swing, on any layer, whether or not the trace has a use for it.

use std::rc::Rc;

use godot::prelude::*;
use melee_core::trace::Stretch;
use melee_core::world::{BodyId, SharedBody, TARGET_SPEED};

use crate::physics::{Collider, Surroundings};
use crate::report;
use crate::runtime::{Fighter, time};

/// It asks the engine for itself, so that what the trace finds and waits for stays as it was.
#[derive(Default)]
pub struct Sight(Option<Surroundings<()>>);

impl Sight {
    /// `near` is what the trace itself has found, which comes first.
    pub fn gather(
        &mut self,
        fighter: &Fighter,
        stretch: &Stretch,
        near: &[SharedBody],
    ) -> Vec<SharedBody> {
        if !self.0.as_mut().is_some_and(Surroundings::wake) {
            self.0 = fighter.wielder.node().and_then(Surroundings::new);
        }
        let (now, mut others) = (time::now(), Vec::new());
        let reach = stretch.reach(TARGET_SPEED * (now.to - stretch.moment.from) * now.seconds);
        self.0.iter_mut().for_each(|all| all.gather(&reach, &mut others, |()| false));
        others.retain(|other| !near.iter().any(|body| Rc::ptr_eq(body, other)));
        [near, &others].concat()
    }
}

pub fn collider(body: BodyId) -> Option<Rc<Collider>> {
    Collider::known(Rid::new(body))
}

pub fn node(body: BodyId) -> Option<Gd<Node>> {
    collider(body)?.node()?.cloned()
}

pub fn name_of(body: BodyId) -> String {
    node(body).as_ref().map_or_else(|| "a body with no node".to_owned(), report::name_of)
}
