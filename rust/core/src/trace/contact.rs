//! The first contact of one path with one body, which may itself be moving.

use std::cell::RefCell;

use crate::geometry::{Blade, Convex, Gap, TOUCH_DISTANCE, first_touch};
use crate::math::{Aabb, Affine, BoundingVolume, Vec3, lerp, transform_bounds};
use crate::motion::{Fineness, Path};
use crate::timing::Moment;
use crate::world::{Body, BodyId, Part};

/// Metres above the wielder's feet that a piece may reach and still be the floor.
const FLOOR_HEIGHT: f64 = 0.1;

/// A slope is the floor if its normal is at least this upright (45 degrees), and its plane passes
/// within this many metres of the wielder's feet.
const FLOOR_UPRIGHT: f64 = 0.7;
const FLOOR_NEARNESS: f64 = 0.25;

/// The relative path of a moving target is always followed closely, whatever the trace's settings.
const RELATIVE: Fineness = Fineness { sub_step_distance: 0.0, max_sub_steps: 512 };

thread_local! {
    /// A relative path and its corners, kept for their buffers.
    static SCRATCH: RefCell<(Path, Vec<(f64, bool)>)> = RefCell::default();
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub body: BodyId,
    /// The engine's index of the shape within that body.
    pub shape_index: u32,
    /// The socket's key. None for a strike.
    pub socket: Option<u64>,
    /// On the body's surface, where it was at that instant.
    pub point: Vec3,
    /// Out of the body.
    pub normal: Vec3,
    /// Of the touching point of the blade, in metres a second.
    pub blade_velocity: Vec3,
    /// In physics ticks.
    pub when: f64,
    pub(super) fraction: f64,
    /// On the blade's core.
    pub(super) on_blade: Vec3,
    pub(super) on_floor: bool,
}

/// What the wielder stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub feet: Vec3,
    pub up: Vec3,
}

impl Ground {
    fn includes(&self, piece: &Convex, gap: &Gap) -> bool {
        let slope = gap.normal.dot(self.up) > FLOOR_UPRIGHT
            && (gap.point - self.feet).dot(gap.normal).abs() < FLOOR_NEARNESS;
        slope || piece.highest_along(self.up) < self.feet.dot(self.up) + FLOOR_HEIGHT
    }
}

/// The part of a beat in which to look for a contact.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub from: f64,
    pub to: f64,
    pub moment: Moment,
    /// None where the floor is scenery like any other.
    pub ground: Option<Ground>,
    pub skip_floor: bool,
}

impl Contact {
    pub(super) fn new(body: &Body, part: &Part, fraction: f64, gap: Gap) -> Self {
        Self {
            body: body.id,
            shape_index: part.index,
            socket: None,
            point: gap.point,
            normal: gap.normal,
            blade_velocity: Vec3::ZERO,
            when: 0.0,
            fraction,
            on_blade: gap.on_blade,
            on_floor: false,
        }
    }

    /// False where things are so large or so far off that a game would be handed infinities.
    pub(super) fn fits_floats(&self) -> bool {
        self.point.as_vec3().is_finite() && self.normal.is_normalized()
    }
}

/// Round everywhere that `body` can have been during `moment`, and how far it can have moved.
fn whereabouts(body: &Body, moment: Moment) -> Option<(Aabb, f64)> {
    let own = body.bounds()?;
    let drift = body.drift_since(body.history().interval_for(moment).from, &own);
    Some((own.loosened(drift + TOUCH_DISTANCE), drift))
}

/// Whether any of `body` can have been within `bounds` during `moment`.
pub(super) fn may_touch(bounds: &Aabb, body: &Body, moment: Moment) -> bool {
    whereabouts(body, moment).is_some_and(|(own, _)| own.intersects(bounds))
}

/// A fraction before which none of `body` can have come within the slack of a rough `path`. None
/// if it never can during `moment`.
pub(super) fn first_graze(path: &Path, body: &Body, moment: Moment) -> Option<f64> {
    let margin = path.slack() + whereabouts(body, moment)?.1;
    let mut first = f64::INFINITY;
    for_each_part_in(body, &path.bounds().loosened(margin), |part, transform, _| {
        for [(start, from), (end, to)] in path.pieces(0.0, 1.0) {
            let [from, to] =
                [from, to].map(|blade| Blade { radius: blade.radius + margin, ..blade });
            let region = from.bounds().merged(&to.bounds()).loosened(TOUCH_DISTANCE);
            part.shape.for_each_piece(transform, &region, |piece| {
                if let Some(touch) =
                    (start < first).then(|| first_touch(&from, &to, piece)).flatten()
                {
                    // Finding which of a mesh's triangles comes first would cost more than it saves.
                    let along = if part.shape.is_triangles() { 0.0 } else { touch.fraction };
                    first = first.min(lerp(start, end, along));
                }
            });
        }
    });
    first.is_finite().then_some(first)
}

impl Search {
    pub fn first_contact(&self, path: &Path, body: &Body) -> Option<Contact> {
        let (near, drift) = whereabouts(body, self.moment)?;
        if drift == 0.0 {
            return self.against_latest_pose(path, body);
        }
        let is_near = |[(_, from), (_, to)]: &[(f64, Blade); 2]| {
            from.bounds().merged(&to.bounds()).intersects(&near)
        };
        let mut pieces = path.pieces(self.from, self.to).filter(is_near);
        pieces.find_map(|piece| self.against_moving(piece, body))
    }

    /// The body is held at its latest pose, and one piece of the path is given its motion instead.
    fn against_moving(
        &self,
        [(start, from), (end, to)]: [(f64, Blade); 2],
        body: &Body,
    ) -> Option<Contact> {
        let history = body.history();
        let moment = history.interval_for(self.moment);
        let to_latest = |along| history.move_since(moment.at(lerp(start, end, along)));
        let relative_blade = |along| from.lerp(&to, along).moved_by(&to_latest(along));
        let contact = SCRATCH.with_borrow_mut(|(relative, corners)| {
            let along = |time| (moment.fraction_of(time) - start) / (end - start);
            corners.clear();
            corners.extend(history.times().map(|time| (along(time), true)));
            relative.outline(corners, RELATIVE, relative_blade);
            relative.refine(RELATIVE, relative_blade);
            Self { from: 0.0, to: 1.0, ..*self }.against_latest_pose(relative, body)
        })?;
        let back = to_latest(contact.fraction).inverse();
        Some(Contact {
            fraction: lerp(start, end, contact.fraction),
            point: back.transform_point3(contact.point),
            on_blade: back.transform_point3(contact.on_blade),
            normal: back.matrix3 * contact.normal,
            ..contact
        })
    }

    fn against_latest_pose(&self, path: &Path, body: &Body) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        for_each_part_in(body, &path.bounds(), |part, transform, bounds| {
            let latest = first.map_or(self.to, |first| first.fraction);
            let found = path.pieces(self.from, latest).find_map(|[(start, from), (end, to)]| {
                let region = from.bounds().merged(&to.bounds()).loosened(TOUCH_DISTANCE);
                let (touch, on_floor) = bounds
                    .intersects(&region)
                    .then(|| self.touch(part, transform, &region, &from, &to))??;
                Some(Contact {
                    on_floor,
                    ..Contact::new(body, part, lerp(start, end, touch.0), touch.1)
                })
            });
            first = found.filter(|found| found.fraction < latest).or(first).or(found);
        });
        first
    }

    /// The first touch on any piece of `part`, and whether it is on the floor.
    fn touch(
        &self,
        part: &Part,
        transform: &Affine,
        region: &Aabb,
        from: &Blade,
        to: &Blade,
    ) -> Option<((f64, Gap), bool)> {
        let mut first: Option<((f64, Gap), bool)> = None;
        part.shape.for_each_piece(transform, region, |piece| {
            let Some(touch) = first_touch(from, to, piece) else { return };
            let on_floor = self.ground.is_some_and(|ground| ground.includes(piece, &touch.gap));
            let sooner = |(fraction, gap): (f64, Gap)| {
                (touch.fraction, touch.gap.distance) < (fraction, gap.distance)
            };
            if !(on_floor && self.skip_floor) && first.is_none_or(|(first, _)| sooner(first)) {
                first = Some(((touch.fraction, touch.gap), on_floor));
            }
        });
        first
    }
}

/// Visits the parts that reach into `region` at the body's latest pose, each with its transform and bounds.
pub(super) fn for_each_part_in(
    body: &Body,
    region: &Aabb,
    mut visit: impl FnMut(&Part, &Affine, &Aabb),
) {
    for part in body.parts() {
        let transform = body.history().latest() * part.transform;
        let bounds = transform_bounds(&part.shape.bounds(), &transform);
        if bounds.intersects(region) {
            visit(part, &transform, &bounds);
        }
    }
}

/// Whether `body`, as it stood at `time`, lies across the line through `points`. A solid that holds
/// the first point does not: a wielder standing in a bush can strike out of it.
pub(super) fn obstructs(body: &Body, time: f64, points: &[Vec3]) -> bool {
    let to_latest = body.history().move_since(time);
    let eye = Blade::sphere(points[0], 0.0).moved_by(&to_latest);
    let mut crossed = false;
    for &[from, to] in points.array_windows() {
        let line = Blade::capsule(from, to, 0.0).moved_by(&to_latest);
        let region = line.bounds().loosened(TOUCH_DISTANCE);
        for_each_part_in(body, &region, |part, transform, _| {
            part.shape.for_each_piece(transform, &region, |piece| {
                crossed = crossed || (piece.touches(&line) && !piece.touches(&eye));
            });
        });
    }
    crossed
}
