/// What to do with something that the blade touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContactClass {
    Body,
    Sensor,
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitKind {
    Damageable,
    Inert,
    Scenery,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ContactFacts {
    /// Its target holds a pass-through tag.
    pub intangible: bool,
    pub sensor: bool,
    /// A volume or a piece of equipment, which takes no blows.
    pub trigger: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct TargetFacts {
    /// A character, as opposed to a prop that merely takes damage.
    pub combatant: bool,
    /// It decides for itself what a blow costs it.
    pub answers: bool,
    pub can_be_damaged: bool,
}

/// The switches that sort targets into kinds.
#[derive(Clone, Copy, Debug)]
pub struct Sorting {
    pub respect_can_be_damaged: bool,
    pub require_damageable_target: bool,
}

impl ContactFacts {
    pub fn classify(self) -> ContactClass {
        match self {
            Self { intangible: true, .. } => ContactClass::Drop,
            Self { sensor: true, .. } => ContactClass::Sensor,
            Self { trigger: true, .. } => ContactClass::Drop,
            _ => ContactClass::Body,
        }
    }
}

impl Sorting {
    /// `target` is None for a collider that belongs to no target.
    pub fn classify(self, target: Option<TargetFacts>) -> HitKind {
        let Some(target) = target else { return HitKind::Scenery };
        let switched_off = self.respect_can_be_damaged && !target.can_be_damaged;
        let refused = switched_off || (self.require_damageable_target && !target.answers);
        match (refused, target.combatant || target.answers) {
            (false, _) => HitKind::Damageable,
            (true, true) => HitKind::Inert,
            (true, false) => HitKind::Scenery,
        }
    }
}
