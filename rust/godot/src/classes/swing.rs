use godot::prelude::*;

use super::{DamageConfig, MeleeHit, MeleeTraceWindow};
use crate::ids::{self, Link};

/// One opening of a window, or one instant strike.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct MeleeSwing {
    /// Null if it was opened on the trace itself.
    #[var(no_set)]
    window: Link<MeleeTraceWindow>,

    /// The config that it opened with, if any.
    #[var(no_set)]
    damage_config: Option<Gd<DamageConfig>>,

    /// What it has struck so far, scenery included, in order.
    #[var(get, no_set)]
    hits: PhantomVar<Array<Gd<MeleeHit>>>,

    /// Whether it ended early: cancelled, blocked, or closed by another window on its socket.
    #[var(no_set)]
    interrupted: bool,

    /// Seconds from its opening to its latest hit or, once closed, to its end. Time in which its
    /// clip stood still is left out.
    #[var(no_set)]
    duration: f64,

    /// What it deals if it has no config.
    pub plain_damage: f64,
    pub extra_tags: Vec<String>,
    /// A hit holds its swing, so a swing that held its hits would never be freed. It keeps copies,
    /// for when the game has let go of the real ones.
    landed: Vec<(InstanceId, MeleeHit)>,
    base: Base<RefCounted>,
}

#[godot_api]
impl MeleeSwing {
    #[func]
    fn get_hits(&self) -> Array<Gd<MeleeHit>> {
        let again = |copy: &MeleeHit| {
            Gd::from_object(MeleeHit { swing: Some(self.to_gd()), ..copy.clone() })
        };
        self.landed.iter().map(|(id, copy)| ids::find(*id).unwrap_or_else(|| again(copy))).collect()
    }
}

impl MeleeSwing {
    pub fn create(
        window: Link<MeleeTraceWindow>,
        damage_config: Option<Gd<DamageConfig>>,
        plain_damage: f64,
        extra_tags: Vec<String>,
    ) -> Gd<Self> {
        let hits = PhantomVar::default();
        Gd::from_init_fn(|base| Self {
            window,
            damage_config,
            hits,
            interrupted: false,
            duration: 0.0,
            plain_damage,
            extra_tags,
            landed: Vec::new(),
            base,
        })
    }

    pub fn catch_up(&mut self, duration: f64, interrupted: bool) {
        (self.duration, self.interrupted) = (duration, interrupted);
    }

    pub fn add_hit(&mut self, id: InstanceId, hit: &MeleeHit) {
        self.landed.push((id, MeleeHit { swing: None, ..hit.clone() }));
    }

    pub fn has_hits(&self) -> bool {
        !self.landed.is_empty()
    }
}
