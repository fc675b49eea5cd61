use std::cell::{Cell, RefCell};
use std::rc::Rc;

use melee_core::math::{Affine, Vec3};
use melee_core::motion::Form;
use melee_core::timing::{ClipRange, MixerStep, Moment, Phase, Playhead, Span};
use melee_core::trace::{MixerId, SocketIds, Swing, SwingRules, Tracer, Window, WindowHost};

use crate::{Figure, Weapon};

/// A fighter has one mixer.
const MIXER: MixerId = 0;

/// Counts a fighter's swings and strikes, from zero.
pub type SwingId = usize;

/// What a swing is opened with. The default sweeps every socket, with no limits.
#[derive(Clone, Debug, Default)]
pub struct Attack {
    pub rules: SwingRules,
    pub sockets: SocketIds,
}

/// A wielder with its sockets, windows and swings. Any method may be called from a handler.
pub struct Fighter {
    pub figure: Rc<Figure>,
    pub tracer: Tracer<SwingId>,
    weapons: RefCell<Vec<Rc<Weapon>>>,
    /// One for each window, by its key.
    attacks: RefCell<Vec<Attack>>,
    swings: Cell<SwingId>,
    ticks: Cell<f64>,
}

impl Default for Fighter {
    fn default() -> Self {
        let figure = Rc::new(Figure::default());
        Self {
            tracer: Tracer::new(figure.clone()),
            figure,
            weapons: RefCell::default(),
            attacks: RefCell::default(),
            swings: Cell::new(0),
            ticks: Cell::new(0.0),
        }
    }
}

impl Fighter {
    /// The tick in which things are being moved, and which the arena sweeps next.
    pub fn now(&self) -> Moment {
        let (from, seconds) = (self.ticks.get(), self.figure.tick_seconds.get());
        Moment { phase: Phase::Tick, from, to: from + 1.0, seconds }
    }

    /// Adds a socket at the end of `links`. A two-point one reaches 1 m along its -Z.
    pub fn equip(&self, id: &str, form: Form, links: &[Affine]) -> Rc<Weapon> {
        let mut weapons = self.weapons.borrow_mut();
        let weapon = Rc::new(Weapon {
            key: weapons.len() as u64,
            id: id.to_owned(),
            form,
            filter: Cell::default(),
            links: RefCell::new(links.to_vec()),
            end: Cell::new(Vec3::NEG_Z),
        });
        weapons.push(weapon.clone());
        self.tracer.add_socket(weapon.clone());
        weapon
    }

    /// Adds a blade 5 cm in radius, from 0.5 m to 1.5 m ahead of a hand at the wielder's middle.
    pub fn equip_sword(&self, id: &str) -> Rc<Weapon> {
        let links = [Affine::IDENTITY, Affine::from_translation(Vec3::NEG_Z * 0.5)];
        self.equip(id, Form::TwoPoint { radius: 0.05 }, &links)
    }

    /// In the order of equipping, which is also the key that a contact gives.
    pub fn weapon(&self, index: usize) -> Rc<Weapon> {
        self.weapons.borrow()[index].clone()
    }

    /// Opens a swing at the sockets' present pose.
    pub fn open(&self, attack: &Attack) -> Rc<Swing<SwingId>> {
        self.tracer.open(self.new_swing(attack), self.now(), Phase::Tick).0
    }

    pub fn close(&self, swing: &Swing<SwingId>) {
        self.tracer.close(swing, self.now());
    }

    pub fn close_all(&self) {
        self.tracer.open_swings_where(|_| true).iter().for_each(|swing| self.close(swing));
    }

    /// Adds a window that [`Self::play`] opens.
    pub fn add_window(&self, range: ClipRange, attack: &Attack) {
        let mut attacks = self.attacks.borrow_mut();
        let (key, sockets) = (attacks.len() as u64, attack.sockets.clone());
        self.tracer.add_window(Window::new(key, MIXER, vec![range], sockets));
        attacks.push(attack.clone());
    }

    /// Says that `span` of a clip was played in this tick. It times windows and poses nothing.
    pub fn play(&self, clip: u64, span: Span) {
        let playheads = vec![Playhead { clip, span, weight: 1.0, ..Playhead::default() }];
        let step = MixerStep { playheads, gates: Vec::new(), seconds: self.now().seconds };
        self.tracer.step(MIXER, &step, self);
    }

    pub(crate) fn new_swing(&self, attack: &Attack) -> Swing<SwingId> {
        let id = self.swings.replace(self.swings.get() + 1);
        Swing::new(id, attack.rules, attack.sockets.clone())
    }

    pub(crate) fn begin_next_tick(&self) {
        self.ticks.update(|ticks| ticks + 1.0);
    }
}

impl WindowHost<SwingId> for Fighter {
    fn begin_swing(&self, window: u64) -> Option<Swing<SwingId>> {
        Some(self.new_swing(self.attacks.borrow().get(window as usize)?))
    }

    /// The earlier swing's closing already shows as interrupted.
    fn overlapped(&self, _earlier: &Swing<SwingId>, _later: &Swing<SwingId>) {}
}
