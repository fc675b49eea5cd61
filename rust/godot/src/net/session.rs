//! One MultiplayerAPI, and the node that carries its messages.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::node::InternalMode;
use godot::classes::{Engine, MultiplayerApi, SceneMultiplayer};
use godot::prelude::*;

use super::ledger::Ledger;
use super::message::{MAX_BYTES, Message, Stamp};
use crate::classes::MeleeNetwork;
use crate::ids::{self, Link};
use crate::names::name;
use crate::script::Connection;
use crate::{report, scene};

pub const SERVER: i32 = 1;
pub const EVERYONE: i32 = 0;

const LINK_NAME: &str = "MeleeNetwork";

pub struct Session {
    api: InstanceId,
    /// The highest node that uses the API.
    top: Cell<Link<Node>>,
    link: Cell<Link<MeleeNetwork>>,
    /// Whether a peer has ever connected. Until then there is no link, and nothing to send.
    met: Cell<bool>,
    /// As it was when the peer was last open.
    was_server: Cell<bool>,
    /// Messages that wait for the link to enter the tree.
    outbox: RefCell<Vec<(i32, Vec<u8>)>>,
    pub ledger: RefCell<Ledger>,
    _connection: Connection,
}

thread_local! {
    static SESSIONS: RefCell<Vec<Rc<Session>>> = RefCell::default();
    static EPOCH: Cell<u64> = const { Cell::new(0) };
}

/// Changes when a peer connects, which may change what a swing that is already open should do.
pub fn epoch() -> u64 {
    EPOCH.get()
}

pub fn clear() {
    SESSIONS.take();
}

/// Watches the tree's own API, so that a client with no trace in its scene still hears of hits.
pub fn start() {
    if !Engine::singleton().is_editor_hint() && scene::tree().is_some() {
        // By then the autoloads have run, and one of them may have replaced the API.
        let watch_root = move |_: &[&Variant]| {
            scene::tree().and_then(|tree| tree.get_root()).map(Gd::upcast).inspect(watch);
        };
        Callable::from_fn("melee_trace_watch", watch_root).call_deferred(&[]);
    }
}

/// Listens for peers on the API that `node` uses.
pub fn watch(node: &Gd<Node>) {
    Session::of(node);
}

/// It enters the tree by the end of the frame.
pub fn link_for(node: &Gd<Node>) -> Option<Gd<MeleeNetwork>> {
    let session = Session::of(node)?;
    session.attach_later();
    session.find_or_make_link()
}

fn known(api: InstanceId) -> Option<Rc<Session>> {
    SESSIONS.with_borrow(|sessions| sessions.iter().find(|session| session.api == api).cloned())
}

impl Session {
    /// None for a node outside the tree.
    pub fn of(node: &Gd<Node>) -> Option<Rc<Self>> {
        let api = node.get_multiplayer()?;
        let session = known(api.instance_id()).unwrap_or_else(|| Self::create(&api));
        if !session.top.get().id().is_some_and(InstanceId::lookup_validity) {
            let uses_it = |above: &Gd<Node>| above.get_multiplayer().as_ref() == Some(&api);
            session.top.set(Link::to(scene::lineage(node).take_while(uses_it).last().as_ref()));
        }
        if session.met.get() && session.link().is_none() {
            session.attach_later();
        }
        Some(session)
    }

    fn create(api: &Gd<MultiplayerApi>) -> Rc<Self> {
        let id = api.instance_id();
        let session = Rc::new(Self {
            api: id,
            top: Cell::default(),
            link: Cell::default(),
            met: Cell::new(false),
            was_server: Cell::new(false),
            outbox: RefCell::default(),
            ledger: RefCell::default(),
            _connection: Connection::new(api, "peer_connected", move |arguments| {
                let peer = arguments.first().and_then(|peer| peer.try_to().ok());
                known(id).inspect(|session| session.greet(peer == Some(SERVER)));
            }),
        });
        session.met.set(!session.peers().is_empty());
        SESSIONS.with_borrow_mut(|sessions| {
            sessions.retain(|session| session.api.lookup_validity());
            sessions.push(session.clone());
        });
        session
    }

    fn greet(&self, is_new_server: bool) {
        if is_new_server {
            self.ledger.take();
        }
        self.met.set(true);
        self.is_server();
        EPOCH.set(EPOCH.get() + 1);
        self.attach();
    }

    pub fn has_met_peers(&self) -> bool {
        self.met.get()
    }

    fn api(&self) -> Option<Gd<MultiplayerApi>> {
        ids::find(self.api)
    }

    /// A peer that has closed may not be asked, so the machine stays what it was.
    pub fn is_server(&self) -> bool {
        let Some(peer) = self.api().and_then(|api| api.get_multiplayer_peer()) else { return true };
        if peer.get_connection_status() != ConnectionStatus::DISCONNECTED {
            self.was_server.set(peer.get_unique_id() == SERVER);
        }
        self.was_server.get()
    }

    fn connected_api(&self) -> Option<Gd<MultiplayerApi>> {
        let api = self.api()?;
        let status = api.get_multiplayer_peer()?.get_connection_status();
        (status == ConnectionStatus::CONNECTED).then_some(api)
    }

    pub fn own_id(&self) -> Option<i32> {
        Some(self.connected_api()?.get_unique_id())
    }

    pub fn peers(&self) -> PackedInt32Array {
        self.connected_api().map(|api| api.get_peers()).unwrap_or_default()
    }

    /// The node that the API's paths start from.
    pub fn root(&self) -> Option<Gd<Node>> {
        let top = self.top.get().get().filter(|top| top.is_inside_tree());
        let chosen = self
            .api()?
            .try_cast::<SceneMultiplayer>()
            .ok()
            .and_then(|api| scene::tree()?.get_root()?.get_node_or_null(&api.get_root_path()));
        chosen.or(top)
    }

    fn link(&self) -> Option<Gd<MeleeNetwork>> {
        self.link.get().get().filter(|link| link.is_inside_tree())
    }

    fn find_or_make_link(&self) -> Option<Gd<MeleeNetwork>> {
        let link = match self.link.get().get() {
            Some(link) => link,
            // An API that this one replaced may have left one.
            None => (self.root()?.get_node_or_null(LINK_NAME).as_ref().and_then(ids::cast))
                .unwrap_or_else(|| MeleeNetwork::create(LINK_NAME)),
        };
        self.link.set(Link::to(Some(&link)));
        Some(link)
    }

    /// The root may be busy setting up its children.
    fn attach_later(&self) {
        let api = self.api;
        let attach = move |_: &[&Variant]| {
            known(api).inspect(|session| session.attach());
        };
        Callable::from_fn("melee_trace_attach", attach).call_deferred(&[]);
    }

    fn attach(&self) {
        let waiting = self.outbox.take();
        let (Some(mut root), Some(link)) = (self.root(), self.find_or_make_link()) else { return };
        if link.get_parent().as_ref() != Some(&root) {
            link.get_parent().into_iter().for_each(|mut parent| parent.remove_child(&link));
            root.add_child_ex(&link).internal(InternalMode::BACK).done();
        }
        waiting.iter().for_each(|(peer, bytes)| self.post(link.clone(), *peer, bytes));
    }

    pub fn send(&self, peer: i32, message: &Message) {
        let Some(bytes) = message.to_bytes() else {
            self.root().inspect(|root| {
                report::fault(
                    root,
                    format_args!(
                        "has a hit that takes more than {MAX_BYTES} bytes to describe, so clients \
                         do not play its effects. Give it fewer or shorter tags, or fewer effects."
                    ),
                );
            });
            return;
        };
        match self.link() {
            Some(link) => self.post(link, peer, &bytes),
            None => {
                self.outbox.borrow_mut().push((peer, bytes));
                self.attach_later();
            }
        }
    }

    fn post(&self, mut link: Gd<MeleeNetwork>, peer: i32, bytes: &[u8]) {
        if self.peers().as_slice().iter().any(|&known| peer == EVERYONE || known == peer) {
            let bytes = PackedByteArray::from(bytes).to_variant();
            link.rpc_id(peer.into(), &name(MeleeNetwork::METHOD), &[bytes]);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(link) = self.link.get().get().filter(|link| link.get_parent().is_none()) {
            link.free();
        }
    }
}

/// Seconds of physics ticks, which keep to real time and go on in a pause.
pub fn now() -> f64 {
    let engine = Engine::singleton();
    engine.get_physics_frames() as f64 / f64::from(engine.get_physics_ticks_per_second())
}

pub fn stamp() -> Stamp {
    (now() * 1000.0) as u64 as Stamp
}
