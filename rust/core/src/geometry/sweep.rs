//! Conservative advancement.
//!
//! The nearest points of blade and piece give a plane that separates them. Every point of the blade
//! moves in a straight line, so its height over that plane is concave in time and never falls below
//! the chord to its final height. The blade can therefore be advanced to where the chord meets the
//! plane without passing a contact, whether it turns, stretches or only shifts.

use super::{Blade, Convex, Gap};

/// Surfaces this close are touching. Well under the millimetre that the sweep promises.
pub const TOUCH_DISTANCE: f64 = 2e-5;

/// Each step aims to stop this short of the plane, so that the cores stay apart and give a normal.
const STANDOFF: f64 = TOUCH_DISTANCE / 2.0;

/// A step moves the blade by at least `STANDOFF`, so only a blade that slides metres along a
/// surface while a fraction of a millimetre from it can use these up.
const MAX_STEPS: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// Of the way from the first blade to the second. Zero if they began in contact.
    pub fraction: f64,
    pub gap: Gap,
}

/// The first contact with `piece` as a blade moves in a straight line from `from` to `to`.
pub fn first_touch(from: &Blade, to: &Blade, piece: &Convex) -> Option<Touch> {
    let mut fraction = 0.0;
    for _ in 0..MAX_STEPS {
        let blade = from.lerp(to, fraction);
        let gap = piece.gap_to(&blade);
        if gap.distance <= TOUCH_DISTANCE {
            return Some(Touch { fraction, gap });
        }
        let plane = piece.highest_along(gap.normal) + STANDOFF;
        let height = blade.lowest_along(gap.normal) - plane;
        let final_height = to.lowest_along(gap.normal) - plane;
        let clears = height > 0.0 && final_height > 0.0;
        if clears || fraction >= 1.0 || !gap.distance.is_finite() {
            return None;
        }
        // Moving by the gap is always safe, and rescues a plane that GJK placed badly.
        let by_gap = (gap.distance - STANDOFF) / from.farthest_from(to);
        let by_plane = match height > 0.0 {
            true => (1.0 - fraction) * height / (height - final_height),
            false => 0.0,
        };
        fraction = (fraction + by_plane.max(by_gap)).min(1.0);
    }
    None
}
