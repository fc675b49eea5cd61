use godot::prelude::*;

use super::{DamageConfig, MeleeExplanation, MeleeHit, MeleeTraceWindow};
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

    /// What came of each collider that it has touched, in order. Empty unless
    /// [member MeleeTrace.explain_swings] or [method MeleeDebug.is_explaining] is on.
    #[var(get, no_set)]
    explanations: PhantomVar<Array<Gd<MeleeExplanation>>>,

    pub explained: Vec<Gd<MeleeExplanation>>,
    /// What it deals if it has no config.
    pub plain_damage: f64,
    pub extra_tags: Vec<String>,
    /// A hit holds its swing, so a swing that held its hits would never be freed. It keeps copies,
    /// for when the game has let go of the real ones.
    landed: Vec<(Option<InstanceId>, MeleeHit)>,
    base: Base<RefCounted>,
}

#[godot_api]
impl MeleeSwing {
    #[func]
    fn get_explanations(&self) -> Array<Gd<MeleeExplanation>> {
        self.explained.iter().cloned().collect()
    }

    #[func]
    fn get_hits(&self) -> Array<Gd<MeleeHit>> {
        let again = |copy: &MeleeHit| {
            let damage_config = copy.damage_config.clone().or(self.damage_config.clone());
            Gd::from_object(MeleeHit { swing: Some(self.to_gd()), damage_config, ..copy.clone() })
        };
        self.landed
            .iter()
            .map(|(id, copy)| id.and_then(ids::find).unwrap_or_else(|| again(copy)))
            .collect()
    }
}

impl MeleeSwing {
    pub fn create(
        window: Link<MeleeTraceWindow>,
        damage_config: Option<Gd<DamageConfig>>,
        plain_damage: f64,
        extra_tags: Vec<String>,
        hits_so_far: Vec<MeleeHit>,
    ) -> Gd<Self> {
        let hits = PhantomVar::default();
        Gd::from_init_fn(|base| Self {
            window,
            damage_config,
            hits,
            interrupted: false,
            duration: 0.0,
            explanations: PhantomVar::default(),
            explained: Vec::new(),
            plain_damage,
            extra_tags,
            landed: hits_so_far.into_iter().map(|hit| (None, hit)).collect(),
            base,
        })
    }

    pub fn catch_up(&mut self, (duration, interrupted): (f64, bool)) {
        (self.duration, self.interrupted) = (duration, interrupted);
    }

    /// Returns its place. `copy` must not hold this swing.
    pub fn add_hit(&mut self, object: Option<InstanceId>, copy: MeleeHit) -> usize {
        self.landed.push((object, copy));
        self.landed.len() - 1
    }

    pub fn show_hit(&mut self, place: usize, object: InstanceId) {
        self.landed[place].0 = Some(object);
    }
}
