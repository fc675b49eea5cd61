//! Draws, explains and records swings. Nothing here changes a swing, or is reached for one that no
//! one is watching.

pub mod canvas;
mod drawing;
mod explain;
mod palette;
mod reasons;
pub mod recordings;
mod sight;
pub mod switches;

use std::cell::{OnceCell, RefCell};

use godot::prelude::*;
use melee_core::trace::{Contact, Stretch, Verdict, Witness};
use melee_core::world::SharedBody;

use super::{Fighter, LiveSwing};
use crate::ids;
use explain::Explainer;
use reasons::Reason;
use recordings::Reel;
use sight::Sight;

/// What a trace asks for.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub draw: bool,
    pub explain: bool,
    /// How many swings it keeps.
    pub record: usize,
}

/// Kept with each swing.
pub struct Watch {
    wanted: Wanted,
    state: OnceCell<Box<RefCell<State>>>,
}

#[derive(Default)]
struct State {
    witness: Witness<Option<Reason>>,
    sight: Sight,
    explainer: Explainer,
    reel: Option<Reel>,
    has_hit: bool,
}

impl Watch {
    /// `draw` is the window's or the call's own switch.
    pub fn new(wanted: Wanted, draw: bool) -> Self {
        Self { wanted: Wanted { draw: draw || wanted.draw, ..wanted }, state: OnceCell::new() }
    }

    pub fn is_on(&self) -> bool {
        self.draws() || self.looks_round()
    }

    fn draws(&self) -> bool {
        self.wanted.draw || switches::DRAW.is_on()
    }

    fn explains(&self) -> bool {
        self.wanted.explain || switches::EXPLAIN.is_on()
    }

    fn looks_round(&self) -> bool {
        self.explains() || self.wanted.record > 0
    }

    fn state(&self) -> std::cell::RefMut<'_, State> {
        self.state.get_or_init(Box::default).borrow_mut()
    }
}

pub fn clear() {
    canvas::clear();
    recordings::clear();
}

pub fn sweeping(fighter: &Fighter, swing: &LiveSwing, stretch: Stretch, near: &[SharedBody]) {
    let watch = &swing.data.watch;
    let State { witness, sight, explainer, reel, .. } = &mut *watch.state();
    let bodies = if watch.looks_round() { sight.gather(fighter, &stretch, near) } else { vec![] };
    if watch.wanted.record > 0 {
        reel.get_or_insert_with(|| Reel::new(fighter, swing, watch.wanted.record))
            .add_stretch(fighter, &stretch, &bodies);
    }
    let identify = |body| Some(fighter.peek(body)?.identity);
    let filter = stretch.filter;
    witness.look(swing, stretch, &bodies, identify, |contact, verdict| {
        watch.explains().then(|| explainer.meet(fighter, swing, filter, contact, verdict))
    });
}

pub fn decided(fighter: &Fighter, swing: &LiveSwing, contact: &Contact, verdict: Verdict) {
    let watch = &swing.data.watch;
    let reason = watch.explains().then(|| reasons::of(fighter, swing, contact, verdict));
    watch.state().witness.hear(contact, verdict, reason);
}

pub fn swept(fighter: &Fighter, swing: &LiveSwing) {
    let watch = &swing.data.watch;
    let mut lines = Vec::new();
    {
        let State { witness, explainer, reel, has_hit, .. } = &mut *watch.state();
        let abandoned_at = (!fighter.is_alive()).then(|| witness.heard_until());
        let Some(account) = witness.conclude(swing, abandoned_at) else { return };
        if watch.draws() {
            drawing::draw(fighter, &account, *has_hit);
        }
        *has_hit |= account.findings.iter().any(|finding| finding.verdict.lands());
        reel.iter().for_each(|reel| reel.add_account(&account));
        if watch.explains() {
            lines = explainer.tell(fighter, swing, &account);
            if swing.data.is_strike {
                lines.push(explainer.sum_up(fighter, swing));
            }
        }
    }
    // A game's Logger hears these, so nothing is borrowed.
    lines.iter().for_each(|line| godot_print!("{line}"));
}

/// Call before the game hears of it.
pub fn closed(fighter: &Fighter, swing: &LiveSwing) {
    let watch = &swing.data.watch;
    if !watch.is_on() {
        return;
    }
    swept(fighter, swing);
    let mut state = std::mem::take(&mut *watch.state());
    if watch.explains() {
        godot_print!("{}", state.explainer.sum_up(fighter, swing));
    }
}

/// Empty for a strike, and for a socket that has been removed.
fn socket_id(fighter: &Fighter, key: Option<u64>) -> String {
    use melee_core::trace::Socket;
    let sockets = fighter.sockets.borrow();
    let socket = sockets.iter().find(|socket| Some(socket.key()) == key);
    socket.map(|socket| socket.id().to_owned()).unwrap_or_default()
}

/// Its window's name, or else how it began.
fn name_of(swing: &LiveSwing) -> String {
    match swing.data.window.and_then(ids::find::<Node>) {
        Some(window) => window.get_name().to_string(),
        None if swing.data.is_strike => "instant strike".to_owned(),
        None => "start_tracing".to_owned(),
    }
}
