//! Each trace's latest swings. They are kept here so that they outlast its time in the tree.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use melee_core::trace::{Account, Stretch};
use melee_core::world::SharedBody;
use melee_recording::Tape;
use melee_recording::format::Recording;

use super::sight;
use crate::classes::MeleeTrace;
use crate::ids::IdMap;
use crate::report;
use crate::runtime::{Fighter, LiveSwing};

type SharedTape = Rc<RefCell<Tape>>;

thread_local! {
    static TAPES: RefCell<IdMap<InstanceId, VecDeque<SharedTape>>> = RefCell::default();
}

/// The tape of a swing that is still going.
pub struct Reel(SharedTape);

impl Reel {
    /// The trace keeps this and its latest others, `kept` in all.
    pub fn new(fighter: &Fighter, swing: &LiveSwing, kept: usize) -> Self {
        let name = super::name_of(swing);
        let tape = Rc::new(RefCell::new(Tape::new(name, &swing.rules)));
        TAPES.with_borrow_mut(|all| {
            all.retain(|trace, _| trace.lookup_validity());
            let own = all.entry(fighter.trace_id).or_default();
            own.push_back(tape.clone());
            own.drain(..own.len().saturating_sub(kept));
        });
        Self(tape)
    }

    pub fn add_stretch(&self, fighter: &Fighter, stretch: &Stretch, bodies: &[SharedBody]) {
        let socket = super::socket_id(fighter, stretch.socket);
        self.0.borrow_mut().add_stretch(stretch, &socket, bodies, |body| {
            (sight::name_of(body), fighter.peek(body).map(|known| known.identity))
        });
    }

    pub fn add_account<Note>(&self, account: &Account<Note>) {
        self.0.borrow_mut().add_account(account);
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        self.0.borrow_mut().finish();
    }
}

pub fn clear() {
    TAPES.take();
}

pub fn forget(trace: InstanceId) {
    TAPES.with_borrow_mut(|all| all.remove(&trace));
}

/// None if it has no swing that can be saved.
pub fn text(trace: &Gd<MeleeTrace>) -> Option<String> {
    let tapes = TAPES.with_borrow(|all| all.get(&trace.instance_id()).cloned())?;
    let swings = tapes.iter().filter_map(|tape| Some(tape.try_borrow().ok()?.swing().clone()));
    let made_by = format!(
        "MeleeTrace {}, Godot {}, {}",
        env!("CARGO_PKG_VERSION"),
        Engine::singleton().get_version_info().at("string"),
        ProjectSettings::singleton()
            .get_setting_with_override("physics/3d/physics_engine")
            .to_string()
            .replace("DEFAULT", "GodotPhysics3D")
    );
    let recording = Recording { made_by, trace: report::name_of(trace), swings: swings.collect() };
    let (text, saved) = melee_recording::write(recording);
    if saved < tapes.len() {
        report::fault(
            trace,
            "has recorded more than one file holds, or numbers over a billion, so some swings \
             were left out. Lower `recorded_swings`, or save sooner.",
        );
    }
    (saved > 0).then_some(text)
}
