//! A wielder and its sockets, posed by hand.

use std::cell::{Cell, RefCell};

use melee_core::math::{Affine, Vec3};
use melee_core::motion::{Base, Fineness, Form, Layout};
use melee_core::trace::{Filter, Socket, Stance, Wielder};

/// Metres from a new figure's middle, which is its origin, down to its feet.
const HALF_HEIGHT: f64 = 0.9;

/// The wielder's body. It has no collider, since a wielder never hits itself.
pub struct Figure {
    pub pose: Cell<Affine>,
    pub stance: Cell<Stance>,
    pub teleport_speed: Cell<f64>,
    pub fineness: Cell<Fineness>,
    pub tick_seconds: Cell<f64>,
}

/// A socket at the end of a chain of links.
pub struct Weapon {
    pub(crate) key: u64,
    pub(crate) id: String,
    pub(crate) form: Form,
    pub filter: Cell<Filter>,
    /// Each in the space of the one before, and the first in the wielder's. Their number is fixed.
    pub(crate) links: RefCell<Vec<Affine>>,
    /// A two-point blade's tip, in the socket's space.
    pub end: Cell<Vec3>,
}

impl Default for Figure {
    fn default() -> Self {
        let feet = Vec3::NEG_Y * HALF_HEIGHT;
        Self {
            pose: Cell::new(Affine::IDENTITY),
            stance: Cell::new(Stance { center: Some(Vec3::ZERO), feet, up: Vec3::Y }),
            teleport_speed: Cell::new(100.0),
            fineness: Cell::default(),
            tick_seconds: Cell::new(1.0 / 60.0),
        }
    }
}

impl Wielder for Figure {
    fn pose(&self) -> Affine {
        self.pose.get()
    }

    fn stance(&self) -> Stance {
        self.stance.get()
    }

    fn teleport_speed(&self) -> f64 {
        self.teleport_speed.get()
    }

    fn fineness(&self) -> Fineness {
        self.fineness.get()
    }

    fn tick_seconds(&self) -> f64 {
        self.tick_seconds.get()
    }
}

impl Weapon {
    /// Panics if it has no such link.
    pub fn pose_link(&self, link: usize, transform: Affine) {
        self.links.borrow_mut()[link] = transform;
    }

    /// Turns its first link to a bearing in degrees: 0 is ahead (-Z), and positive is left.
    pub fn aim(&self, degrees: f64) {
        self.pose_link(0, Affine::from_rotation_y(degrees.to_radians()));
    }
}

impl Socket for Weapon {
    fn key(&self) -> u64 {
        self.key
    }

    fn id(&self) -> &str {
        &self.id
    }

    fn layout(&self) -> Layout {
        Layout {
            form: self.form,
            socket_links: self.links.borrow().len(),
            socket_base: Base::Wielder,
            end_base: Base::Socket,
        }
    }

    fn filter(&self) -> Filter {
        self.filter.get()
    }

    fn read(&self, links: &mut Vec<Affine>) -> bool {
        links.extend_from_slice(&self.links.borrow());
        links.push(Affine::from_translation(self.end.get()));
        true
    }
}
