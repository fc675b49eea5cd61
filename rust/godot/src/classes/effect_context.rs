use godot::prelude::*;

use super::{HitEffect, MeleeDamageInfo, MeleeDamageResult, MeleeHit};
use crate::effects::{Landing, Sent};
use crate::ids::Link;

/// Everything that a [HitEffect] or a cue may want to know of a hit.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct MeleeEffectContext {
    /// The effect that is running.
    #[var(no_set)]
    effect: Option<Gd<HitEffect>>,

    /// [constant HitEffect.SIDE_ATTACKER] or [constant HitEffect.SIDE_TARGET].
    #[var(no_set)]
    pub side: i32,

    /// The node on that side. For scenery, the collider.
    #[var(no_set)]
    pub affected: Link<Node>,

    /// The character that swung.
    #[var(no_set)]
    pub attacker: Link<Node>,

    /// The one that was struck. Null for scenery.
    #[var(no_set)]
    pub target: Link<Node>,

    /// The contact.
    #[var(no_set)]
    hit: Option<Gd<MeleeHit>>,

    /// The blow that was sent, or would have been.
    #[var(no_set)]
    info: Option<Gd<MeleeDamageInfo>>,

    /// What came of it. Empty if no damage was sent.
    #[var(no_set)]
    result: Option<Gd<MeleeDamageResult>>,

    /// The point of impact.
    #[var]
    pub position: Vector3,

    /// Out of the struck surface.
    #[var]
    pub normal: Vector3,

    /// The name that the effect's [MeleeSurfaceSet] gives what was struck, if any.
    #[var]
    pub surface: GString,

    /// For a cue: the tag that plays, with the surface if the library has that variant.
    #[var(no_set)]
    pub cue_tag: GString,

    /// The health that came off.
    #[var(no_set)]
    damage: f64,

    /// Whether the blow killed.
    #[var(no_set)]
    fatal: bool,

    /// What the target reported.
    #[var(no_set)]
    result_tags: PackedStringArray,

    /// Whether it is playing ahead of the server, and so has no result yet. See
    /// [member MeleeTrace.predict_hits].
    #[var(no_set)]
    pub predicted: bool,

    pub sent: Option<Sent>,
}

impl MeleeEffectContext {
    pub fn new(effect: &Gd<HitEffect>, side: i32, landing: &Landing) -> Self {
        let Landing { hit, info, result, .. } = landing;
        let (contact, outcome, attacker) = (hit.bind(), result.bind(), info.bind().instigator);
        let affected = match (side, contact.target.id()) {
            (HitEffect::SIDE_ATTACKER, _) => attacker,
            (_, Some(_)) => contact.target,
            (_, None) => contact.collider,
        };
        Self {
            effect: Some(effect.clone()),
            side,
            affected,
            attacker,
            target: contact.target,
            hit: Some(hit.clone()),
            info: Some(info.clone()),
            result: Some(result.clone()),
            position: contact.position,
            normal: contact.normal,
            surface: GString::new(),
            cue_tag: GString::new(),
            damage: outcome.damage_applied,
            fatal: outcome.fatal,
            result_tags: outcome.result_tags.clone(),
            predicted: false,
            sent: None,
        }
    }

    pub fn collider(&self) -> Option<Gd<Node>> {
        self.hit.as_ref()?.bind().collider.get()
    }

    /// The blow's, as a unit vector or zero.
    pub fn direction(&self) -> Vector3 {
        let direction = self
            .info
            .as_ref()
            .map(|info| info.bind().direction)
            .filter(|direction| direction.is_finite());
        direction.unwrap_or_default().normalized_or_zero()
    }
}
