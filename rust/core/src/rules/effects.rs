use super::{HitKind, tags};

/// What decides whether an effect runs.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    pub on_damageable: bool,
    pub on_inert: bool,
    pub on_scenery: bool,
    pub suppress_on_result_tags: Vec<String>,
    pub require_any_result_tags: Vec<String>,
    pub suppress_on_target_tags: Vec<String>,
    pub require_any_target_tags: Vec<String>,
    pub require_damage_applied: bool,
}

/// How a hit turned out.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub kind: HitKind,
    pub damage_applied: f64,
    pub result_tags: Vec<String>,
    pub target_tags: Vec<String>,
}

impl Conditions {
    pub fn are_met(&self, outcome: &Outcome) -> bool {
        let passes = |held: &[String], required: &[String], suppressing: &[String]| {
            let asks_nothing = required.iter().all(|tag| tag.trim().is_empty());
            (asks_nothing || tags::any_match(held, required)) && !tags::any_match(held, suppressing)
        };
        let runs_on_kind = match outcome.kind {
            HitKind::Damageable => self.on_damageable,
            HitKind::Inert => self.on_inert,
            HitKind::Scenery => self.on_scenery,
        };
        runs_on_kind
            && passes(
                &outcome.result_tags,
                &self.require_any_result_tags,
                &self.suppress_on_result_tags,
            )
            && passes(
                &outcome.target_tags,
                &self.require_any_target_tags,
                &self.suppress_on_target_tags,
            )
            && (!self.require_damage_applied || outcome.damage_applied > 0.0)
    }
}

/// The index among `known` of the cue to play: `tag` for this surface, or else `tag` itself.
pub fn cue_variant(known: &[String], tag: &str, surface: &str) -> Option<usize> {
    let find = |wanted: &str| known.iter().position(|cue| tags::same(cue, wanted));
    find(&format!("{tag}.{surface}")).or_else(|| find(tag))
}
