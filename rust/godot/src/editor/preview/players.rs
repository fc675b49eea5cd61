//! Follows the playhead of the Animation panel, which seeks a player.

use std::sync::{Arc, Mutex};

use godot::classes::{Animation, AnimationMixer, AnimationPlayer};
use godot::prelude::*;

use crate::script::Connection;
use crate::{ids, scene};

#[derive(Default)]
pub struct Players {
    /// The clip, and the players that may play it.
    followed: Vec<InstanceId>,
    connections: Vec<Connection>,
    moved_to: Arc<Mutex<Option<f64>>>,
}

impl Players {
    /// The panel edits an AnimationTree through a player of its own beside it, which is found too.
    pub fn follow(
        &mut self,
        character: &Gd<Node>,
        mixer: &Gd<AnimationMixer>,
        clip: &Gd<Animation>,
    ) {
        let mut players = scene::parts_of::<AnimationPlayer>(character);
        players.extend(mixer.clone().try_cast().ok().filter(|player| !players.contains(player)));
        let clip = clip.instance_id();
        let followed: Vec<_> = players.iter().map(Gd::instance_id).chain([clip]).collect();
        if followed == self.followed {
            return;
        }
        *self = Self { followed, ..Self::default() };
        for mut player in players {
            let (id, moved_to) = (player.instance_id(), self.moved_to.clone());
            let read = move || {
                if let (Some(time), Ok(mut moved_to)) = (position(id, clip), moved_to.lock()) {
                    *moved_to = Some(time);
                }
            };
            // A player that has yet to apply its clip logs an error if asked. Godot 4.5 cannot say.
            if player.try_call("is_animation_active", &[]).is_ok_and(|active| active.booleanize()) {
                read();
            }
            self.connections.push(Connection::new(&player, "mixer_applied", move |_| read()));
        }
    }

    /// Where in the clip a player has gone since this was last asked.
    pub fn take_move(&mut self) -> Option<f64> {
        self.moved_to.lock().ok()?.take()
    }
}

fn position(player: InstanceId, clip: InstanceId) -> Option<f64> {
    let player = ids::find::<AnimationPlayer>(player)?;
    let name = StringName::from(&player.get_assigned_animation());
    let assigned = player.has_animation(&name).then(|| player.get_animation(&name))??;
    (assigned.instance_id() == clip).then(|| player.get_current_animation_position())
}
