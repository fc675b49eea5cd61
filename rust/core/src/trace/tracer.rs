use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::recorder::Recorder;
use super::resolve::due_time;
use super::swing::{Mark, Stage};
use super::trail::Trail;
use super::{Identity, Socket, Swing, Window};
use crate::math::{Affine, Vec3};
use crate::motion::Fineness;
use crate::timing::{Moment, Phase};

/// The character that swings, as an engine holds it.
pub trait Wielder {
    fn pose(&self) -> Affine;
    fn stance(&self) -> Stance;
    fn teleport_speed(&self) -> f64;
    fn fineness(&self) -> Fineness;
    /// Game time in one physics tick.
    fn tick_seconds(&self) -> f64;

    /// Metres a second, if the engine knows. Used only where a window opens too suddenly for the
    /// wielder's earlier pose to have been recorded.
    fn velocity(&self) -> Vec3 {
        Vec3::ZERO
    }

    /// Held by a hit-stop, so that its swings' time stands still.
    fn is_frozen(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// The middle of its body, in its own space. None if it has no body.
    pub center: Option<Vec3>,
    /// The lowest point of its body, in its own space.
    pub feet: Vec3,
    pub up: Vec3,
}

/// One wielder's sockets, windows and swings. `Data` is what the engine keeps with each swing.
pub struct Tracer<Data> {
    pub(super) wielder: Rc<dyn Wielder>,
    pub(super) recorder: RefCell<Recorder>,
    pub(super) windows: RefCell<Vec<Window<Data>>>,
    /// Those whose closing the game has not been told of, oldest first.
    pub(super) swings: RefCell<Vec<Rc<Swing<Data>>>>,
    /// What the game is being told of, while it is.
    pub(super) cursor: Cell<Option<Mark>>,
    /// The last swing on each set of sockets to be blended out, and the tick at which it was.
    pub(super) faded: RefCell<Vec<(Rc<Swing<Data>>, f64)>>,
}

impl<Data> Tracer<Data> {
    pub fn new(wielder: Rc<dyn Wielder>) -> Self {
        Self {
            wielder,
            recorder: RefCell::default(),
            windows: RefCell::default(),
            swings: RefCell::default(),
            cursor: Cell::new(None),
            faded: RefCell::default(),
        }
    }

    /// Replaces any socket with the same key.
    pub fn add_socket(&self, socket: Rc<dyn Socket>) {
        self.remove_socket(socket.key());
        let mut recorder = self.recorder.borrow_mut();
        recorder.trails.reserve_exact(1);
        recorder.trails.push(Trail::new(socket));
        drop(recorder);
        self.choose_sockets();
    }

    pub fn remove_socket(&self, key: u64) {
        self.recorder.borrow_mut().trails.retain(|trail| trail.key != key);
    }

    /// Opens `swing` at the sockets' present pose. `moves_in` is the phase that is expected to move
    /// them. Returns it, and the open swings on the same sockets that it closed.
    pub fn open(
        &self,
        swing: Swing<Data>,
        now: Moment,
        moves_in: Phase,
    ) -> (Rc<Swing<Data>>, Vec<Rc<Swing<Data>>>) {
        let displaced = self.open_swings_where(|open| open.sockets.overlaps(&swing.sockets));
        displaced.iter().for_each(|open| self.end(open, now, true));
        let swing = Rc::new(swing);
        self.swings.borrow_mut().push(swing.clone());
        self.choose_sockets();
        let mut recorder = self.recorder.borrow_mut();
        if !recorder.is_recording() {
            recorder.phase = moves_in;
        }
        recorder.start_here(now, &*self.wielder);
        swing.opened.set(recorder.next_index() as Mark);
        (swing, displaced)
    }

    /// Closes `swing`. What its sockets have done so far is still swept, unless this is called for
    /// one of the trace's own contacts: then nothing after that contact lands.
    pub fn close(&self, swing: &Swing<Data>, now: Moment) {
        if self.is_open(swing) {
            self.end(swing, now, swing.window.get().is_some());
        }
    }

    /// Closes `swing` as interrupted, without reading its sockets again.
    pub fn interrupt(&self, swing: &Swing<Data>) {
        match self.cursor.get() {
            Some(cursor) => swing.cut_short(cursor, true),
            None => swing.close_at(self.recorder.borrow().next_index() as Mark, true),
        }
    }

    fn end(&self, swing: &Swing<Data>, now: Moment, interrupted: bool) {
        if let Some(cursor) = self.cursor.get() {
            return swing.cut_short(cursor, interrupted);
        }
        let mut recorder = self.recorder.borrow_mut();
        // Opened and closed with no beat between, it still strikes what it touches.
        let unswept = swing.opened.get() >= recorder.next_index() as Mark;
        recorder.end_here(now, &*self.wielder, unswept);
        swing.close_at(recorder.next_index() as Mark, interrupted);
    }

    pub fn is_open(&self, swing: &Swing<Data>) -> bool {
        let endless = swing.closed.get().is_infinite();
        swing.stage.get() != Stage::Finished
            && match self.cursor.get() {
                Some(cursor) => swing.covers(cursor) || (endless && swing.window.get().is_none()),
                None => endless,
            }
    }

    pub fn open_swings_where(&self, wanted: impl Fn(&Swing<Data>) -> bool) -> Vec<Rc<Swing<Data>>> {
        self.swings
            .borrow()
            .iter()
            .filter(|swing| self.is_open(swing) && wanted(swing))
            .cloned()
            .collect()
    }

    /// Any swing whose closing the game has not been told of.
    pub fn find_swing(&self, wanted: impl Fn(&Swing<Data>) -> bool) -> Option<Rc<Swing<Data>>> {
        self.swings.borrow().iter().rfind(|swing| wanted(swing)).cloned()
    }

    /// Whether nothing more can come of a collider until another swing opens.
    pub fn is_done_with(&self, identity: &Identity) -> bool {
        let swings = self.swings.borrow();
        !identity.wall
            && !swings.is_empty()
            && swings.iter().all(|swing| due_time(swing, identity) == f64::INFINITY)
            && !self.windows.borrow().iter().any(|window| window.is_coming() && !window.is_open())
    }

    pub fn has_swing_by_hand(&self) -> bool {
        self.swings.borrow().iter().any(|swing| swing.window.get().is_none())
    }

    /// A window that soon opens part-way through, on the same sockets, carries on from `swing`.
    pub fn remember_faded(&self, swing: Rc<Swing<Data>>, tick: f64) {
        self.faded.borrow_mut().push((swing, tick));
    }

    /// The sockets' next move is not swept.
    pub fn break_path(&self) {
        let mut recorder = self.recorder.borrow_mut();
        recorder.broken |= recorder.is_recording();
    }

    /// Whether it needs [`Self::end_phase`] and [`Self::settle`].
    pub fn is_active(&self) -> bool {
        self.recorder.borrow().is_recording() || !self.swings.borrow().is_empty()
    }

    /// Call once everything has moved, in every tick and every frame.
    pub fn end_phase(&self, now: Moment) {
        self.recorder.borrow_mut().end_phase(now, &*self.wielder);
    }

    /// Closes every swing at once, unswept, and returns those that the game knows to be open.
    pub fn abandon(&self) -> Vec<Rc<Swing<Data>>> {
        let mut swings = self.swings.take();
        self.recorder.borrow_mut().rest();
        swings.iter().for_each(|swing| swing.cut_short(swing.opened.get(), true));
        swings.retain(|swing| swing.stage.replace(Stage::Finished) == Stage::Announced);
        swings
    }

    /// Marks the sockets that a swing or a coming window needs, and says whether anything is needed.
    pub(super) fn choose_sockets(&self) -> bool {
        let (swings, windows) = (self.swings.borrow(), self.windows.borrow());
        let coming =
            windows.iter().filter(|window| window.is_coming()).map(|window| &window.sockets);
        let needs = swings.iter().map(|swing| &swing.sockets).chain(coming);
        for trail in &mut self.recorder.borrow_mut().trails {
            trail.want(needs.clone().any(|ids| ids.includes(&*trail.socket)));
        }
        needs.clone().next().is_some()
    }
}
