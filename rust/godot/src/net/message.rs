//! What passes between machines.

use godot::builtin::Vector3;

use super::catalogue::EffectId;
use super::paths::Path;
use super::wire::{Wire, wire_struct};
use crate::classes::{EffectKind, HitEffect, MeleeHit};

/// Raised whenever the layout changes.
const VERSION: u8 = 1;

pub const MAX_BYTES: usize = 4096;

/// The server's clock, in milliseconds. It wraps.
pub type Stamp = u32;

pub enum Message {
    /// To every client.
    Hit(Box<Hit>),
    /// To the attacker's player, after the last hit of a swing.
    Ended(Ended),
    /// The only one that a client sends: it asks for the server's clock, as a predicted swing closes.
    Ping(u32),
    Pong(Pong),
}

wire_struct! {
    pub struct Hit {
        pub stamp: Stamp,
        pub wielder: Path,
        pub attack: u16,
        /// False for `MeleeDamage.run_hit_effects`.
        pub swung: bool,
        /// These two may start from the wielder.
        pub trace: Path,
        pub attacker: Path,
        /// A digest of the wielder's scene file.
        pub scene: u32,
        pub target: Path,
        /// It may start from the target.
        pub collider: Path,
        pub kind: u8,
        pub time: f32,
        pub position: Vector3,
        pub normal: Vector3,
        pub direction: Vector3,
        pub blade_velocity: Vector3,
        pub socket_id: String,
        pub bone: String,
        pub damage: f64,
        pub damage_tags: Vec<String>,
        pub damage_applied: f64,
        pub fatal: bool,
        pub result_tags: Vec<String>,
        pub plays: Vec<Play>,
    }
}

wire_struct! {
    /// One effect, on one side.
    pub struct Play {
        pub effect: EffectId,
        pub kind: u8,
        pub side: u8,
        /// It is only for a player who predicts this attacker.
        pub private: bool,
        pub surface: String,
        pub cue_tag: String,
        /// A digest of the cue library's path. 0 if there is no library.
        pub library: u32,
        /// Of a hit-stop.
        pub seconds: f32,
    }
}

wire_struct! {
    pub struct Ended {
        pub stamp: Stamp,
        pub wielder: Path,
        pub attack: u16,
    }
}

wire_struct! {
    pub struct Pong {
        pub ticket: u32,
        pub stamp: Stamp,
    }
}

impl Message {
    /// None if it would be longer than [`MAX_BYTES`].
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        fn tagged(tag: u8, body: &impl Wire) -> Vec<u8> {
            let mut bytes = vec![VERSION, tag];
            body.write(&mut bytes);
            bytes
        }
        let bytes = match self {
            Self::Hit(hit) => tagged(0, &**hit),
            Self::Ended(ended) => tagged(1, ended),
            Self::Ping(ticket) => tagged(2, ticket),
            Self::Pong(pong) => tagged(3, pong),
        };
        (bytes.len() <= MAX_BYTES).then_some(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let [VERSION, tag, body @ ..] = Some(bytes).filter(|bytes| bytes.len() <= MAX_BYTES)?
        else {
            return None;
        };
        let body = &mut &*body;
        let message = match tag {
            0 => Self::Hit(Box::new(Hit::read(body).filter(Hit::is_sound)?)),
            1 => Self::Ended(Wire::read(body)?),
            2 => Self::Ping(Wire::read(body)?),
            3 => Self::Pong(Wire::read(body)?),
            _ => return None,
        };
        body.is_empty().then_some(message)
    }
}

impl Hit {
    fn is_sound(&self) -> bool {
        usize::from(self.kind) < MeleeHit::KINDS.len()
            && self.plays.iter().all(|play| {
                usize::from(play.kind) < EffectKind::ALL.len()
                    && [HitEffect::SIDE_ATTACKER, HitEffect::SIDE_TARGET]
                        .contains(&play.side.into())
                    && play.seconds >= 0.0
            })
    }
}
