//! Blows that need no animation. They take no time, and go through the same rules as a swing.

use std::rc::Rc;

use super::contact::for_each_part_in;
use super::pass::{Entrant, Leads, Pass, Sweep};
use super::recorder::Beat;
use super::resolve::{is_shielded, resolve};
use super::{Combat, Contact, Filter, Stance, Stretch, Swing};
use crate::geometry::{Blade, Sector};
use crate::math::{Affine, Vec3};
use crate::motion::{Leg, Path, Placement};
use crate::timing::Moment;
use crate::world::{Reach, SharedBody, World};

#[derive(Clone, Copy, Debug)]
pub enum Strike {
    /// Moves `blade` by `travel`.
    Thrust { blade: Blade, travel: Vec3 },
    /// Strikes each target in `sector` at its best aimed point, the nearest target first.
    Arc { sector: Sector, line_of_sight: bool },
}

impl Strike {
    pub fn land<C: Combat>(
        &self,
        swing: &Rc<Swing<C::Data>>,
        filter: Filter,
        up: Vec3,
        now: Moment,
        world: &mut impl World,
        combat: &mut C,
    ) {
        let mut gather = |path: &Path| {
            let (mut bodies, mut reach) = (Vec::new(), Reach::default());
            let ends = [0.0, 1.0].map(|fraction| path.blade_at(fraction).center);
            reach.start_at(ends[0]);
            reach.add_path(path);
            (reach.mask, reach.tips) = (filter.mask, vec![ends]);
            world.gather(&reach, &mut bodies);
            bodies
        };
        match *self {
            Self::Thrust { blade, travel } => {
                let path = Path::straight(blade, Blade { center: blade.center + travel, ..blade });
                let bodies = gather(&path);
                thrust(Sweep { path, filter, ..Sweep::default() }, swing, &bodies, up, now, combat);
            }
            Self::Arc { sector, line_of_sight } => {
                let ball = Blade::sphere(sector.origin, sector.range);
                let bodies = gather(&Path::straight(ball, ball));
                let filter = Filter { scenery_shields: line_of_sight, ..filter };
                if combat.draws(swing) {
                    combat.sweeping(swing, Stretch::arc(sector, filter, up, now), &bodies);
                }
                for contact in best_aimed(&sector, filter, up, swing, &bodies, now, combat) {
                    if combat.is_alive() {
                        resolve(combat, swing, &contact, 0.0);
                    }
                }
            }
        }
        if combat.draws(swing) {
            combat.swept(swing);
        }
    }
}

fn thrust<C: Combat>(
    sweep: Sweep,
    swing: &Rc<Swing<C::Data>>,
    bodies: &[SharedBody],
    up: Vec3,
    now: Moment,
    combat: &mut C,
) {
    let origin = Placement::from(&Affine::from_translation(sweep.path.blade_at(0.0).center));
    let moment = Moment { from: now.to, ..now };
    let pass = Pass {
        beat: &Beat { index: 0, moment, seconds: 0.0, wielder: Leg::still(origin), jumped: false },
        stance: Stance { center: Some(Vec3::ZERO), feet: Vec3::ZERO, up },
        entrants: &[Entrant { swing: swing.clone(), time: 0.0, seconds: 0.0 }],
        bodies,
        leads: &mut Leads::default(),
    };
    pass.run_alone(combat, &[sweep]);
}

impl<Data> Pass<'_, Data> {
    /// Resolves every contact of its one entrant, which belongs to no trace's beats.
    pub(super) fn run_alone(mut self, combat: &mut impl Combat<Data = Data>, sweeps: &[Sweep]) {
        for (index, sweep) in sweeps.iter().enumerate() {
            self.prospect(combat, sweeps, [0, index]);
            if combat.draws(&self.entrants[0].swing) {
                self.show(combat, 0, sweep);
            }
        }
        while let Some((lead, mark)) = self.next_lead(combat, sweeps).filter(|_| combat.is_alive())
        {
            self.follow(combat, sweeps, lead, mark);
        }
    }
}

/// A contact on each collider in the sector that is not scenery. Each target's come together, the
/// best aimed first, so that the one which lands is the head that the arc was aimed at.
fn best_aimed<C: Combat>(
    sector: &Sector,
    filter: Filter,
    up: Vec3,
    swing: &Swing<C::Data>,
    bodies: &[SharedBody],
    now: Moment,
    combat: &mut C,
) -> Vec<Contact> {
    let mut found = Vec::new();
    for body in
        bodies.iter().map(|body| body.borrow()).filter(|body| body.layers & filter.mask != 0)
    {
        let Some(identity) = combat.identify(body.id).filter(|identity| !identity.wall) else {
            continue;
        };
        let mut points = Vec::new();
        for_each_part_in(&body, &sector.bounds(), |part, transform, _| {
            part.shape.for_each_piece(transform, &sector.bounds(), |piece| {
                points.extend(sector.surface_points(piece, up).map(|gap| {
                    let contact = Contact {
                        on_blade: sector.origin,
                        when: now.to,
                        ..Contact::new(&body, part, 0.0, gap)
                    };
                    // Pieces on the axis are told apart by which it meets first.
                    let off_axis = if gap.distance > 0.0 {
                        gap.distance
                    } else {
                        -1.0 / (1.0 + gap.point.distance(sector.origin))
                    };
                    (off_axis, contact)
                }));
            });
        });
        points.retain(|(_, contact)| contact.fits_floats());
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let visible = |(_, contact): &(f64, Contact)| {
            !filter.scenery_shields
                || !is_shielded(combat, swing, bodies, filter.mask, [sector.origin; 2], contact)
        };
        found.extend(
            points
                .into_iter()
                .find(visible)
                .map(|(off_axis, contact)| (identity.record_owner(), off_axis, contact)),
        );
    }
    let nearness = |owner| {
        let own = found.iter().filter(|(other, ..)| *other == owner);
        own.map(|(_, _, contact)| contact.point.distance(sector.origin))
            .fold(f64::INFINITY, f64::min)
    };
    let mut ordered: Vec<_> = found
        .iter()
        .map(|&(owner, off_axis, contact)| (nearness(owner), off_axis, contact))
        .collect();
    ordered.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    ordered.into_iter().map(|(.., contact)| contact).collect()
}
