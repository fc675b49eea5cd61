use std::rc::Rc;

use melee_core::math::{Affine, Quat, Vec3, lerp};
use melee_core::trace::{Filter, Strike, Workspace};
use melee_core::world::BodyId;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, Group, InteractionGroups};

use crate::referee::{Handler, Referee};
use crate::{
    Actor, Attack, Cast, Event, Fighter, Hit, RapierWorld, Rules, SwingId, body_id, to_pose,
};

/// A level point, from a fighter at the origin. 0 degrees is ahead (-Z), and positive is left.
pub fn bearing(degrees: f64, distance: f64) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * Vec3::NEG_Z * distance
}

/// One fighter among actors. Move things, then call [`Self::tick`]; nothing moves by itself.
#[derive(Default)]
pub struct Arena {
    pub world: RapierWorld,
    pub fighter: Fighter,
    pub rules: Rules,
    /// What [`Self::open`], [`Self::swing`] and [`Self::strike`] use.
    pub attack: Attack,
    pub cast: Cast,
    pub events: Vec<Event>,
    handler: Option<Handler>,
    workspace: Workspace<SwingId>,
}

impl Arena {
    /// An empty arena whose fighter holds one sword.
    pub fn with_sword() -> Self {
        let arena = Self::default();
        arena.fighter.equip_sword("sword");
        arena
    }

    pub fn add(&mut self, actor: Actor) -> BodyId {
        let groups = InteractionGroups::all().with_memberships(Group::from(actor.layers));
        let collider = ColliderBuilder::new(actor.shape)
            .position(to_pose(&actor.pose))
            .sensor(actor.role.sensor || actor.role.trigger)
            .collision_groups(groups);
        let body = body_id(self.world.insert(collider.build(), self.fighter.now()));
        self.cast.insert(body, actor.role);
        body
    }

    /// Moves an actor there in the course of this tick. Panics if it has been removed.
    pub fn place(&mut self, body: BodyId, pose: Affine) {
        self.world.physics.colliders[handle_of(body)].set_position(to_pose(&pose));
    }

    pub fn remove(&mut self, body: BodyId) {
        self.world.physics.remove_collider(handle_of(body));
        self.cast.remove(&body);
    }

    /// `handler` hears each event as it happens. It may open and close swings, and edit the cast.
    pub fn on_event(&mut self, handler: impl FnMut(&Event, &Fighter, &mut Cast) + 'static) {
        self.handler = Some(Box::new(handler));
    }

    /// Ends the tick, and sweeps whatever moved in it.
    pub fn tick(&mut self) {
        self.update_world();
        let Self { world, fighter, rules, cast, events, handler, workspace, .. } = self;
        if fighter.tracer.is_active() {
            let referee = &mut Referee { fighter, rules, cast, events, handler };
            fighter.tracer.end_phase(fighter.now());
            fighter.tracer.settle(fighter.now(), world, referee, workspace);
        }
        fighter.begin_next_tick();
    }

    /// Lands `strike` at once.
    pub fn strike(&mut self, strike: Strike, filter: Filter) {
        self.update_world();
        let Self { world, fighter, rules, attack, cast, events, handler, .. } = self;
        let (swing, up) = (Rc::new(fighter.new_swing(attack)), fighter.figure.stance.get().up);
        let referee = &mut Referee { fighter, rules, cast, events, handler };
        strike.land(&swing, filter, up, fighter.now(), world, referee);
    }

    /// Opens a swing with the first weapon on a bearing, in degrees.
    pub fn open(&mut self, degrees: f64) {
        self.fighter.weapon(0).aim(degrees);
        self.fighter.open(&self.attack);
    }

    /// Turns the first weapon steadily from one bearing to the other, under half a turn a tick.
    pub fn turn(&mut self, from: f64, to: f64, ticks: u32) {
        for tick in 1..=ticks {
            self.fighter.weapon(0).aim(lerp(from, to, f64::from(tick) / f64::from(ticks)));
            self.tick();
        }
    }

    /// Closes every swing, and runs the tick that announces it.
    pub fn close(&mut self) {
        self.fighter.close_all();
        self.tick();
    }

    /// A whole swing: [`Self::open`], [`Self::turn`] and [`Self::close`].
    pub fn swing(&mut self, from: f64, to: f64, ticks: u32) {
        self.open(from);
        self.turn(from, to, ticks);
        self.close();
    }

    pub fn hits(&self) -> Vec<&Hit> {
        let hits = self.events.iter().filter_map(|event| match event {
            Event::Hit(hit) => Some(hit),
            _ => None,
        });
        hits.collect()
    }

    /// The names of what was hit, in order.
    pub fn struck(&self) -> Vec<&str> {
        self.hits().into_iter().map(|hit| hit.name.as_str()).collect()
    }

    /// Every event as text, in order.
    pub fn story(&self) -> Vec<String> {
        self.events.iter().map(Event::to_string).collect()
    }

    fn update_world(&mut self) {
        self.world.physics.detect_collisions(&(), &());
        self.world.record(self.fighter.now());
    }
}

fn handle_of(body: BodyId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(body as u32, (body >> 32) as u32)
}
