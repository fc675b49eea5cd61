//! What a swing sweeps in one beat, held apart from its trace: to be drawn, explained or swept again.

use std::cell::RefCell;
use std::rc::Rc;

use super::contact::{Search, for_each_part_in, may_touch};
use super::pass::{Entrant, Leads, Pass, Sweep};
use super::recorder::Beat;
use super::{Combat, Contact, Filter, Stance, Strike, Swing};
use crate::geometry::{Blade, Sector};
use crate::math::{Affine, Vec3};
use crate::motion::{Leg, Path, Placement};
use crate::timing::Moment;
use crate::world::{Body, Reach, SharedBody, World};

#[derive(Clone, Debug)]
pub enum Volume {
    Path(Path),
    Sector(Sector),
}

/// One socket's part in one beat of a swing, or the whole of a strike.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub beat: u64,
    pub moment: Moment,
    /// The fractions of the beat for which the swing is open.
    pub span: (f64, f64),
    /// The swing's own time at fraction 0, and how much of that time the whole beat is worth.
    pub time: f64,
    pub seconds: f64,
    pub stance: Stance,
    pub wielder: Leg,
    /// None for a strike.
    pub socket: Option<u64>,
    pub filter: Filter,
    pub volume: Volume,
}

impl<Data> Pass<'_, Data> {
    /// Shows the game what `entrant` is about to sweep. The path must have been refined.
    pub(super) fn show(
        &self,
        combat: &mut impl Combat<Data = Data>,
        entrant: usize,
        sweep: &Sweep,
    ) {
        let Entrant { swing, time, seconds } = &self.entrants[entrant];
        let Some(span) = swing.span_in(self.beat.index) else { return };
        let stretch = Stretch {
            beat: self.beat.index,
            moment: self.beat.moment,
            span,
            time: *time,
            seconds: *seconds,
            stance: self.stance,
            wielder: self.beat.wielder,
            socket: sweep.socket,
            filter: sweep.filter,
            volume: Volume::Path(sweep.path.clone()),
        };
        combat.sweeping(swing, stretch, self.bodies);
    }
}

impl Stretch {
    pub(super) fn arc(sector: Sector, filter: Filter, up: Vec3, now: Moment) -> Self {
        let origin = Placement::from(&Affine::from_translation(sector.origin));
        Self {
            beat: 0,
            moment: Moment { from: now.to, ..now },
            span: (0.0, 1.0),
            time: 0.0,
            seconds: 0.0,
            stance: Stance { center: Some(Vec3::ZERO), feet: Vec3::ZERO, up },
            wielder: Leg::still(origin),
            socket: None,
            filter,
            volume: Volume::Sector(sector),
        }
    }

    /// Holds all that can be touched or can shield, on any layer, with `margin` metres to spare.
    pub fn reach(&self, margin: f64) -> Reach {
        let ball;
        let path = match &self.volume {
            Volume::Path(path) => path,
            Volume::Sector(sector) => {
                let blade = Blade::sphere(sector.origin, sector.range);
                ball = Path::straight(blade, blade);
                &ball
            }
        };
        let (first, last) = (path.blade_at(0.0), path.blade_at(1.0));
        let eye = self.stance.eye(&self.wielder.to, &last);
        let mut reach = Reach::default();
        reach.start_at(eye);
        reach.add_path(path);
        reach.widen(margin + eye.distance(self.stance.eye(&self.wielder.from, &first)));
        (reach.mask, reach.tips) = (u32::MAX, vec![[first.tip(), last.tip()]]);
        reach
    }

    /// The first contact with `body`, whatever the rules would make of it.
    pub(super) fn first_touch(&self, body: &RefCell<Body>) -> Option<Contact> {
        let (body, (from, to), moment) = (body.borrow(), self.span, self.moment);
        let mut found = None;
        match &self.volume {
            Volume::Path(path) if may_touch(&path.bounds(), &body, moment) => {
                let search = Search { from, to, moment, ground: None, skip_floor: false };
                found = search.first_contact(path, &body);
            }
            Volume::Path(_) => {}
            Volume::Sector(sector) => {
                for_each_part_in(&body, &sector.bounds(), |part, transform, _| {
                    part.shape.for_each_piece(transform, &sector.bounds(), |piece| {
                        found = found.or_else(|| {
                            let gap = sector.surface_points(piece, self.stance.up).next()?;
                            Some(Contact::new(&body, part, 0.0, gap))
                        });
                    });
                });
            }
        }
        found.map(|found| Contact { socket: self.socket, when: moment.at(found.fraction), ..found })
    }

    /// Takes `stretches`, which are of one beat, through the rules as a trace would.
    pub fn sweep_again<C: Combat>(
        stretches: &[Self],
        swing: &Rc<Swing<C::Data>>,
        world: &mut impl World,
        combat: &mut C,
    ) {
        let Some(first @ &Self { moment, span, time, seconds, stance, wielder, .. }) =
            stretches.first()
        else {
            return;
        };
        swing.opened.set(span.0);
        swing.closed.set(span.1);
        let (mut sweeps, mut bodies) = (Vec::new(), Vec::<SharedBody>::new());
        for stretch @ &Self { socket, filter, .. } in stretches {
            match &stretch.volume {
                Volume::Path(path) => {
                    sweeps.push(Sweep { socket, filter, path: path.clone(), ..Sweep::default() })
                }
                &Volume::Sector(sector) => {
                    let arc = Strike::Arc { sector, line_of_sight: filter.scenery_shields };
                    return arc.land(swing, first.filter, stance.up, moment, world, combat);
                }
            }
            world.gather(&stretch.reach(0.0), &mut bodies);
        }
        bodies.sort_by_key(|body| body.borrow().id);
        bodies.dedup_by(|a, b| Rc::ptr_eq(a, b));
        let pass = Pass {
            beat: &Beat { index: 0, moment, seconds, wielder, jumped: false },
            stance,
            entrants: &[Entrant { swing: swing.clone(), time, seconds }],
            bodies: &bodies,
            leads: &mut Leads::default(),
        };
        pass.run_alone(combat, &sweeps);
    }
}
