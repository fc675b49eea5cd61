use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::{AnimationMixer, Node3D};
use godot::prelude::*;

use melee_core::trace::{Socket, Tracer, Workspace};
use melee_core::world::{Reach, SharedBody, World};

use super::combat::GodotCombat;
use super::identity::Note;
use super::roster::{self, Member};
use super::swings::{LiveSwing, SwingData};
use super::windows::PlacedWindow;
use super::{Settings, driver, time};
use crate::animation::Clock;
use crate::classes::{MeleeSocket, MeleeTrace};
use crate::ids::{self, key_of};
use crate::limits;
use crate::names::name;
use crate::net::Seat;
use crate::physics::Surroundings;
use crate::rig::SocketRig;
use crate::scene::{self, WielderNode};
use crate::{script, watched};

/// The live state of one MeleeTrace, from when it is placed until it leaves the tree.
pub struct Fighter {
    pub trace_id: InstanceId,
    pub(super) trace_node: Gd<MeleeTrace>,
    pub wielder: Rc<WielderNode>,
    pub(super) tracer: Tracer<SwingData>,
    pub(super) me: Weak<Self>,
    pub(super) sockets: RefCell<Vec<Rc<SocketRig>>>,
    pub(super) windows: RefCell<Vec<PlacedWindow>>,
    /// Every mixer of the wielder, to guide swings that are opened by hand. Found for the first of those.
    pub(super) guides: RefCell<Option<Vec<Rc<Clock>>>>,
    pub(super) guided: Cell<bool>,
    pub(super) surroundings: RefCell<Option<Surroundings<Note>>>,
    /// The swing or strike whose contact the game is being told of.
    pub(super) current: RefCell<Option<Rc<LiveSwing>>>,
    /// As last read, and the count of edits at that time.
    settings_edit: Cell<u64>,
    pub(super) settings: RefCell<Rc<Settings>>,
    pub(super) paused: Cell<bool>,
    pub seat: Seat,
    alive: Cell<bool>,
    active: Cell<bool>,
    revision: Cell<u64>,
}

impl Fighter {
    pub(super) fn new(trace: &Gd<MeleeTrace>, wielder: Gd<Node3D>) -> Rc<Self> {
        let wielder = Rc::new(WielderNode::new(wielder, &trace.clone().upcast()));
        Rc::new_cyclic(|me| Self {
            trace_id: trace.instance_id(),
            trace_node: trace.clone(),
            tracer: Tracer::new(wielder.clone()),
            seat: Seat::new(trace, wielder.id()),
            wielder,
            me: me.clone(),
            sockets: RefCell::default(),
            windows: RefCell::default(),
            guides: RefCell::default(),
            guided: Cell::new(false),
            surroundings: RefCell::default(),
            current: RefCell::default(),
            settings: RefCell::new(Rc::new(MeleeTrace::settings(trace))),
            settings_edit: Cell::new(0),
            paused: Cell::new(false),
            alive: Cell::new(true),
            active: Cell::new(false),
            revision: Cell::new(0),
        })
    }

    pub fn trace(&self) -> Option<Gd<MeleeTrace>> {
        ids::exists(self.trace_id).then(|| self.trace_node.clone())
    }

    pub(super) fn is_alive(&self) -> bool {
        self.alive.get() && self.wielder.is_present()
    }

    pub fn break_path(&self) {
        self.tracer.break_path();
    }

    pub fn socket_ids(&self) -> Vec<String> {
        self.sockets.borrow().iter().map(|socket| socket.id().to_owned()).collect()
    }

    pub fn socket_nodes(&self) -> Vec<InstanceId> {
        self.sockets.borrow().iter().map(|socket| socket.node_id()).collect()
    }

    /// A socket that is already here, hanging from the same links, keeps its path.
    pub(super) fn add_socket(&self, node: &Gd<MeleeSocket>) {
        let Some(wielder) = self.wielder.node() else { return };
        let rig = Rc::new(SocketRig::new(node, wielder));
        if self.sockets.borrow().iter().any(|known| known.key() == rig.key() && known.same_as(&rig))
        {
            return;
        }
        self.remove_socket(rig.node_id());
        let count = self.sockets.borrow().len();
        if self.trace().is_some_and(|trace| !limits::has_room_for_socket(&trace, count)) {
            return;
        }
        self.revision.set(0);
        self.sockets.borrow_mut().push(rig.clone());
        self.tracer.add_socket(rig);
    }

    pub(super) fn remove_socket(&self, node: InstanceId) {
        self.sockets.borrow_mut().retain(|socket| socket.node_id() != node);
        self.tracer.remove_socket(key_of(node));
    }

    /// Its trace has left the tree. If that is still alive in the next tick, it is told what closed.
    /// Returns those swings.
    pub(super) fn dismiss(&self) -> Vec<Rc<LiveSwing>> {
        self.alive.set(false);
        let swings = self.tracer.abandon();
        for swing in swings.clone() {
            let trace = self.trace_id;
            driver::in_next_sweep(move || {
                script::emit(trace, &name("window_closed"), &[swing.data.sync(&swing).to_variant()])
            });
        }
        self.surroundings.take();
        self.stop_listening();
        swings
    }

    /// Puts it on the driver's list, having checked what its sockets hang from.
    pub(super) fn activate(&self) {
        if !self.active.replace(true) {
            self.check_sockets(true);
            driver::activate(self.me.upgrade().expect("a fighter lives in an Rc"));
        }
    }

    pub(super) fn stays_active(&self) -> bool {
        self.active.set(self.alive.get() && self.tracer.is_active());
        if self.guided.get() && !self.tracer.has_swing_by_hand() {
            self.set_guided(false);
        }

        self.active.get()
    }

    /// Takes up any settings that have changed.
    pub(super) fn refresh(&self) {
        if self.revision.replace(super::revision()) == super::revision() {
            return;
        }
        let Some(trace) = self.trace().filter(|_| self.alive.get()) else { return };
        self.paused.set(!trace.can_process());
        let settings = self.read_settings(&trace);
        self.wielder.teleport_speed.set(settings.teleport_speed);
        self.wielder.fineness.set(settings.fineness);
        self.sockets.borrow().iter().for_each(|socket| socket.refresh(settings.filter));
        self.forget_notes();
    }

    pub(super) fn read_settings(&self, trace: &Gd<MeleeTrace>) -> Rc<Settings> {
        let (edit, scripted) =
            (super::revision() + watched::edits(watched::TRACES), MeleeTrace::is_scripted(trace));
        if self.settings_edit.replace(edit) != edit || self.settings.borrow().scripted != scripted {
            self.settings.replace(Rc::new(MeleeTrace::settings(trace)));
        }
        self.settings.borrow().clone()
    }

    /// Takes up what changes without saying so, for a swing that is about to begin.
    pub(super) fn prepare(&self, trace: &Gd<MeleeTrace>) -> Rc<Settings> {
        self.refresh();
        self.forget_notes();
        self.wielder.forget_stance();
        self.seat.prepare(trace);
        self.read_settings(trace)
    }

    fn forget_notes(&self) {
        self.surroundings.borrow_mut().iter_mut().for_each(Surroundings::forget_notes);
    }

    /// Sends any socket that no longer hangs from what it did to be placed again.
    pub(super) fn check_sockets(&self, thoroughly: bool) {
        for socket in self
            .sockets
            .borrow()
            .iter()
            .filter(|socket| (thoroughly && socket.is_scattered()) || !socket.is_intact())
        {
            roster::changed(Member::Socket, socket.node_id());
        }
    }

    pub(super) fn end_phase(&self) {
        if !self.is_alive() {
            return roster::changed(Member::Trace, self.trace_id);
        }
        self.refresh();
        if !self.paused.get() {
            // A swing by hand may stay open for good, while its weapon is moved from bone to bone.
            if self.guided.get() {
                self.check_sockets(false);
            }
            self.tracer.end_phase(time::now());
        }
    }

    pub(super) fn settle(&self, workspace: &mut Workspace<SwingData>) {
        if self.is_alive() && !self.paused.get() {
            self.tracer.settle(
                time::now(),
                &mut FighterWorld(self),
                &mut GodotCombat::new(self),
                workspace,
            );
            self.current.take();
        }
    }

    /// Starts or stops listening to every clip that the wielder plays.
    pub(super) fn set_guided(&self, guided: bool) {
        let Some(wielder) = self.wielder.node() else { return };
        if self.guided.replace(guided) == guided && self.guides.borrow().is_some() {
            return;
        }
        let find = || {
            let mixers = scene::parts_of::<AnimationMixer>(&wielder.clone().upcast());
            mixers.iter().map(|mixer| Clock::listen(mixer, self.me.clone())).collect()
        };
        // With none found, it looks again: the model may be added later.
        let clocks: Vec<_> =
            self.guides.take().filter(|clocks| !clocks.is_empty()).unwrap_or_else(find);
        clocks.iter().for_each(|clock| clock.reconsider());
        self.guides.replace(Some(clocks));
    }

    fn stop_listening(&self) {
        self.guided.set(false);
        let windows = self.windows.take();
        windows.iter().for_each(|window| window.following.reconsider());
        self.guides.take().iter().flatten().for_each(|clock| clock.reconsider());
    }
}

pub(super) struct FighterWorld<'a>(pub &'a Fighter);

impl World for FighterWorld<'_> {
    fn gather(&mut self, reach: &Reach, bodies: &mut Vec<SharedBody>) {
        let mut surroundings = self.0.surroundings.borrow_mut();
        if !surroundings.as_mut().is_some_and(Surroundings::wake) {
            *surroundings = self.0.wielder.node().and_then(Surroundings::new);
        }
        let for_swings = self.0.current.borrow().is_none();
        surroundings.iter_mut().for_each(|surroundings| {
            surroundings.gather(reach, bodies, |note| for_swings && self.0.is_done_with(note))
        });
    }
}
