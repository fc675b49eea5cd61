//! What this machine does about one trace's swings.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::prelude::*;

use super::dispatch::{Origin, Route};
use super::ledger::Attack;
use super::message::{Ended, Message};
use super::paths::{Path, shared_name};
use super::session::{self, SERVER, Session};
use super::wire::digest;
use crate::classes::{DamageConfig, MeleeTrace};
use crate::ids::{self, Link};
use crate::runtime::{LiveSwing, roster};

/// Whether this machine is the multiplayer server, as it is in a game with no multiplayer.
pub fn has_authority(node: &Gd<Node>) -> bool {
    if !godot::sys::is_main_thread() {
        let api = node.get_multiplayer().filter(|api| api.has_multiplayer_peer());
        return api.is_none_or(|api| api.is_server());
    }
    Session::of(node).is_none_or(|session| session.is_server())
}

/// The peer whose player swings `trace`.
fn player_of(trace: &Gd<MeleeTrace>) -> i32 {
    let chosen = trace.bind().prediction_authority.get();
    let node = chosen.or_else(|| trace.bind().get_wielder().get().map(Gd::upcast));
    node.map_or(SERVER, |node| node.get_multiplayer_authority())
}

/// Whether this machine, which is a client, plays ahead for `trace`.
pub(super) fn predicts(session: &Session, trace: &Gd<MeleeTrace>) -> bool {
    trace.bind().predict_hits && session.own_id() == Some(player_of(trace))
}

/// The trace that stands for `wielder`.
pub(super) fn trace_of(wielder: &Gd<Node>) -> Option<Gd<MeleeTrace>> {
    let fighter = roster::fighter_above(wielder)?;
    (fighter.wielder.id() == wielder.instance_id()).then(|| fighter.trace())?
}

#[derive(Clone)]
enum Role {
    /// There is no one to tell.
    Alone,
    Server {
        session: Rc<Session>,
        player: i32,
    },
    Client {
        session: Rc<Session>,
        predicts: bool,
    },
}

impl Role {
    fn of(node: &Gd<Node>, trace: impl FnOnce() -> Option<Gd<MeleeTrace>>) -> Self {
        match Session::of(node) {
            Some(session) if !session.is_server() => {
                let predicts = trace().is_some_and(|trace| predicts(&session, &trace));
                Self::Client { session, predicts }
            }
            Some(session) if session.has_met_peers() => {
                Self::Server { session, player: trace().as_ref().map_or(SERVER, player_of) }
            }
            _ => Self::Alone,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Sweep {
    Off,
    /// For effects alone.
    Predicting,
    Detecting,
}

pub struct Seat {
    trace: InstanceId,
    wielder: InstanceId,
    role: RefCell<Role>,
    /// When the role was found.
    epoch: Cell<u64>,
    sweep: Cell<Sweep>,
    /// Of its latest swing on a client, where the server's effects are looked for first.
    pub(super) config: Cell<Link<DamageConfig>>,
}

impl Seat {
    pub fn new(trace: &Gd<MeleeTrace>, wielder: InstanceId) -> Self {
        session::watch(&trace.clone().upcast());
        Self {
            trace: trace.instance_id(),
            wielder,
            role: RefCell::new(Role::Alone),
            epoch: Cell::new(session::epoch()),
            sweep: Cell::new(Sweep::Off),
            config: Cell::default(),
        }
    }

    /// Call as a swing is about to begin.
    pub fn prepare(&self, trace: &Gd<MeleeTrace>) {
        self.epoch.set(session::epoch());
        self.role.replace(Role::of(&trace.clone().upcast(), || Some(trace.clone())));
    }

    /// Whether to sweep now. `asked` is the answer of the trace's own hook.
    pub fn sweeps(&self, asked: Option<bool>) -> bool {
        if self.epoch.get() != session::epoch() {
            ids::find(self.trace).inspect(|trace| self.prepare(trace));
        }
        self.sweep.set(match (asked, &*self.role.borrow()) {
            (Some(true), _) | (None, Role::Alone | Role::Server { .. }) => Sweep::Detecting,
            (_, Role::Client { predicts: true, .. }) => Sweep::Predicting,
            _ => Sweep::Off,
        });
        self.sweep.get() != Sweep::Off
    }

    /// Whether its contacts are guesses, which deal no damage and of which the game is not told.
    pub fn is_predicting(&self) -> bool {
        self.sweep.get() == Sweep::Predicting
    }

    /// Where the effects of `swing` go.
    pub fn route(&self, swing: &LiveSwing) -> Route {
        let role = self.role.borrow().clone();
        route(role, self.sweep.get(), || {
            let sockets = swing.sockets.named().join(",").to_lowercase();
            // A strike may land while a swing of every socket is open.
            let (trace, strike) = (shared_name(ids::find(self.trace)), swing.data.is_strike);
            let key = digest(&format!("{trace} {sockets} {strike}")) as u16;
            Origin {
                attack: Some(Attack { wielder: self.wielder, key }),
                swing: swing.data.object().instance_id(),
            }
        })
    }

    pub fn opened(&self, swing: &LiveSwing) {
        if matches!(*self.role.borrow(), Role::Client { .. }) {
            self.config.set(Link::to(swing.data.config_resource().as_ref()));
            open(&self.route(swing));
        }
    }

    pub fn closed(&self, swing: &LiveSwing) {
        if !matches!(*self.role.borrow(), Role::Alone | Role::Server { player: SERVER, .. }) {
            close(&self.route(swing));
        }
    }
}

/// Gives `run` the route of a hit on `struck` that a script has made, which counts as a whole swing.
/// A client that does not predict `instigator` has none, since the server sends it what to play.
pub fn with_route_for_script(
    struck: &Gd<Node>,
    instigator: Link<Node>,
    hit: InstanceId,
    run: impl FnOnce(&Route),
) {
    // This very blow may have taken it out of the tree.
    let anchor = instigator.get().filter(|_| !struck.is_inside_tree()).unwrap_or(struck.clone());
    let role = Role::of(&anchor, || trace_of(&instigator.get()?));
    if matches!(role, Role::Client { predicts: false, .. }) {
        return;
    }
    let route = route(role, Sweep::Predicting, || {
        let key = digest(&shared_name(Some(struck.clone()))) as u16;
        Origin { attack: instigator.id().map(|wielder| Attack { wielder, key }), swing: hit }
    });
    open(&route);
    run(&route);
    close(&route);
}

fn route(role: Role, sweep: Sweep, origin: impl FnOnce() -> Origin) -> Route {
    match role {
        Role::Server { session, player } => Route::Server { session, player, origin: origin() },
        Role::Client { session, .. } if sweep != Sweep::Off => {
            Route::Client { session, predicted: sweep == Sweep::Predicting, origin: origin() }
        }
        _ => Route::Local,
    }
}

fn open(route: &Route) {
    if let Route::Client { session, origin: Origin { attack: Some(attack), swing }, .. } = route {
        session.ledger.borrow_mut().open(*attack, *swing, session::now());
    }
}

fn close(route: &Route) {
    match route {
        // Whether or not the server's copy of the trace predicts: a game may set that on the client alone.
        Route::Server { session, player, origin } if *player != SERVER => {
            if let (Some(root), Some(attack)) = (session.root(), origin.attack) {
                let wielder = Path::to(ids::find(attack.wielder), &root, None);
                let ended = Ended { stamp: session::stamp(), wielder, attack: attack.key };
                session.send(*player, &Message::Ended(ended));
            }
        }
        Route::Client { session, origin, .. } => {
            let ticket = session.ledger.borrow_mut().close(origin.swing);
            ticket.inspect(|&ticket| session.send(SERVER, &Message::Ping(ticket)));
        }
        _ => {}
    }
}
