//! What the core asks of a physics engine: which colliders are near, in what shape and pose.

use std::cell::RefCell;
use std::rc::Rc;

use crate::geometry::Shape;
use crate::math::{Aabb, Affine, BoundingVolume, Vec3, transform_bounds};
use crate::motion::{History, JumpLimits, Path};
use crate::timing::Moment;

/// Metres a second up to which a target is sure to be found as it crosses a blade.
pub const TARGET_SPEED: f64 = 20.0;

/// Metres a second above which a collider has been teleported, and is not swept.
const TELEPORT_SPEED: f64 = 100.0;

pub type BodyId = u64;
pub type SharedBody = Rc<RefCell<Body>>;

pub trait World {
    /// Adds at least every body within `reach`, each once.
    fn gather(&mut self, reach: &Reach, bodies: &mut Vec<SharedBody>);
}

/// Where one trace needs to know of colliders.
#[derive(Clone, Debug)]
pub struct Reach {
    pub bounds: Aabb,
    /// Collision layers that matter.
    pub mask: u32,
    /// The middle of the wielder, which is in open space.
    pub eye: Vec3,
    /// Where each blade's tip started and ended, for engines that find a face only from its front.
    pub tips: Vec<[Vec3; 2]>,
    /// Everything that matters is within `padding` of the hull of these. It is tighter than `bounds`.
    points: Vec<Vec3>,
    padding: f64,
}

impl Default for Reach {
    fn default() -> Self {
        Self {
            bounds: Aabb::new_invalid(),
            mask: 0,
            eye: Vec3::ZERO,
            tips: Vec::new(),
            points: Vec::new(),
            padding: 0.0,
        }
    }
}

impl Reach {
    /// Makes this the eye alone, keeping its buffers.
    pub(crate) fn start_at(&mut self, eye: Vec3) {
        self.tips.clear();
        self.points.clear();
        self.points.push(eye);
        (self.bounds, self.mask, self.eye, self.padding) = (Aabb::new(eye, eye), 0, eye, 0.0);
    }

    pub(crate) fn add_path(&mut self, path: &Path) {
        let slack = path.slack();
        self.bounds.merge(&path.bounds());
        for blade in path.knots().iter().map(|knot| &knot.blade) {
            self.points.extend([blade.hilt(), blade.tip()]);
            let width = blade.axes[1].length() + blade.axes[2].length();
            self.padding = self.padding.max(blade.radius + width + slack);
        }
    }

    pub(crate) fn widen(&mut self, metres: f64) {
        self.bounds.loosen(metres);
        self.padding += metres;
    }

    /// The radius of a ball round `center` that holds everything that matters.
    pub fn radius_from(&self, center: Vec3) -> f64 {
        self.points.iter().map(|point| point.distance_squared(center)).fold(0.0, f64::max).sqrt()
            + self.padding
    }
}

#[derive(Clone)]
pub struct Part {
    /// The engine's index for this shape within its body.
    pub index: u32,
    pub shape: Shape,
    /// In the body's space.
    pub transform: Affine,
}

/// A collider: shapes that move as one.
pub struct Body {
    pub id: BodyId,
    pub layers: u32,
    history: History,
    parts: Vec<Part>,
    /// In the body's space.
    extent: Option<Aabb>,
    /// Round its latest pose.
    bounds: Option<Aabb>,
    /// Its last pose was not finite, as when a simulation blows up, so it is nowhere.
    lost: bool,
}

impl Body {
    /// A body with no parts, which stood at `pose` at `time`.
    pub fn new(id: BodyId, layers: u32, time: f64, pose: Affine) -> Self {
        let lost = !pose.is_finite();
        let history = History::new(time, if lost { Affine::IDENTITY } else { pose });
        Self { id, layers, history, parts: Vec::new(), extent: None, bounds: None, lost }
    }

    /// Forgets its past: it stood at `pose` at `time`.
    pub fn restart(&mut self, time: f64, pose: Affine) {
        self.lost = !pose.is_finite();
        self.history.restart(time, if self.lost { Affine::IDENTITY } else { pose });
        self.place_bounds();
    }

    /// See [`History::leave_frames`].
    pub fn leave_frames(&mut self) {
        self.history.leave_frames();
    }

    pub fn parts(&self) -> &[Part] {
        if self.lost { &[] } else { &self.parts }
    }

    pub fn clear_parts(&mut self) {
        self.parts.clear();
        (self.extent, self.bounds) = (None, None);
    }

    /// Leaves out a part that is not finite.
    pub fn add_part(&mut self, part: Part) {
        let bounds = transform_bounds(&part.shape.bounds(), &part.transform);
        if (bounds.mins + bounds.maxs).is_finite() {
            self.extent = Some(self.extent.map_or(bounds, |extent| extent.merged(&bounds)));
            if self.parts.capacity() == 0 {
                // Most bodies have one.
                self.parts.reserve_exact(1);
            }
            self.parts.push(part);
            self.place_bounds();
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// `longest_step` is the game time of a tick or of `now`, whichever is longer.
    pub fn record(&mut self, now: Moment, pose: Affine, longest_step: f64) {
        if pose == *self.history.latest() && !self.lost {
            self.history.stay(now);
        } else if self.lost || !pose.is_finite() {
            self.restart(now.from, pose);
        } else {
            let limits =
                JumpLimits { distance: TELEPORT_SPEED * longest_step, angle: f64::INFINITY };
            self.history.record(now, pose, limits);
            self.place_bounds();
        }
    }

    fn place_bounds(&mut self) {
        let extent = self.extent.filter(|_| !self.lost);
        self.bounds = extent.map(|extent| transform_bounds(&extent, self.history.latest()));
    }

    /// Round its latest pose. None if it has no parts, or is nowhere.
    pub fn bounds(&self) -> Option<Aabb> {
        self.bounds
    }

    /// How far any of it has been from its latest pose since `time`.
    pub fn drift_since(&self, time: f64, bounds: &Aabb) -> f64 {
        if !self.history.moved_since(time) {
            return 0.0;
        }
        let origin = self.history.latest().translation;
        let radius = (bounds.center() - origin).abs() + bounds.half_extents();
        self.history.drift_since(time, radius.length())
    }
}
