//! The benchmark's floor: the engine calls that no exact sweep can do without, and no other work.
//!
//! It hears each step of the player and reads its position. In each tick of the window it reads the
//! wielder, the hand and the foe, and makes one query that finds nothing. Once a swing it deals damage.

use std::cell::RefCell;
use std::hint::black_box;

use godot::classes::{AnimationPlayer, BoneAttachment3D, PhysicsDirectSpaceState3D, Skeleton3D};
use godot::prelude::*;

use crate::convert::to_vec;
use crate::names::name;
use crate::physics::{Ball, Query, server};
use crate::script::Connection;
use crate::{direct, ids};

/// Metres round the hand: a blade, and a target's step.
const REACH: f64 = 1.5;

struct Attacker {
    player: Gd<AnimationPlayer>,
    window: Vector2,
    wielder: Gd<Node3D>,
    hand: (Gd<Skeleton3D>, i64),
    foe: Option<Gd<Node3D>>,
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Query,
    struck: bool,
    _applied: Connection,
}

thread_local! {
    static ATTACKERS: RefCell<Vec<Attacker>> = RefCell::default();
    /// Those whose window is open in this tick.
    static OPEN: RefCell<Vec<usize>> = RefCell::default();
}

/// There may be only one, and it must process after the players.
#[derive(GodotClass)]
#[class(init, base = Node)]
struct MeleeFloor {}

#[godot_api]
impl MeleeFloor {
    #[func]
    fn add(
        wielder: Gd<Node3D>,
        player: Gd<AnimationPlayer>,
        hand: Gd<BoneAttachment3D>,
        window: Vector2,
    ) {
        let space = wielder.get_world_3d().and_then(|world| world.get_direct_space_state());
        let (Some(server), Some(space), Some(skeleton)) =
            (server(|| space.clone()), space, hand.get_skeleton())
        else {
            return;
        };
        let index = ATTACKERS.with_borrow(Vec::len);
        let attacker = Attacker {
            _applied: Connection::new(&player, "mixer_applied", move |_| stepped(index)),
            player,
            window,
            wielder,
            hand: (skeleton, hand.get_bone_idx().into()),
            foe: None,
            space,
            query: Query::new(&server),
            struck: false,
        };
        ATTACKERS.with_borrow_mut(|attackers| attackers.push(attacker));
    }
}

#[godot_api]
impl INode for MeleeFloor {
    fn physics_process(&mut self, _delta: f64) {
        OPEN.with_borrow_mut(|open| {
            ATTACKERS.with_borrow_mut(|all| open.drain(..).for_each(|index| all[index].tick()));
        });
    }

    fn exit_tree(&mut self) {
        ATTACKERS.take();
        OPEN.take();
    }
}

fn stepped(index: usize) {
    ATTACKERS.with_borrow_mut(|attackers| {
        let Attacker { player, window, struck, .. } = &mut attackers[index];
        match (window.x..window.y)
            .contains(&(direct::get_current_animation_position(player) as f32))
        {
            true => OPEN.with_borrow_mut(|open| open.push(index)),
            false => *struck = false,
        }
    });
}

impl Attacker {
    fn tick(&mut self) {
        let Some(server) = server(|| None) else { return };
        let hand = direct::get_bone_global_pose(&self.hand.0, self.hand.1).origin;
        let center = to_vec(direct::get_global_transform(&self.wielder) * hand);
        let mut found = Vec::new();
        self.query.run(&server, &self.space, Ball { center, radius: REACH }, 256, &mut found);
        for collider in found {
            self.query.exclude(collider.rid);
            let is_foe =
                |node: &Gd<Node3D>| *node != self.wielder && node.has_method("take_damage");
            self.foe = self.foe.take().or(collider.object.and_then(ids::find).filter(is_foe));
        }
        let Some(foe) = &mut self.foe else { return };
        black_box(direct::get_global_transform(foe));
        if !std::mem::replace(&mut self.struck, true) {
            foe.call(&name("take_damage"), vslice![1.0]);
        }
    }
}
