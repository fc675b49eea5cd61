use godot::prelude::*;
use melee_core::rules::tags;

use crate::collections::Table;
use crate::convert::to_strings;

/// What a blow did, as its target reports it.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct MeleeDamageResult {
    /// The health that came off.
    #[var]
    pub damage_applied: f64,

    /// What came off other vitals, by name.
    #[var]
    vitals_applied: Table,

    /// Whether the blow killed.
    #[var]
    pub fatal: bool,

    /// How the target took it, such as `result.parried`. Effects and the trace can go by these.
    #[var]
    pub result_tags: PackedStringArray,
}

#[godot_api]
impl MeleeDamageResult {
    /// Whether it has `tag` or one under it.
    #[func]
    fn has_result_tag(&self, tag: GString) -> bool {
        tags::any_match(&to_strings(&self.result_tags), &[tag.to_string()])
    }
}

impl MeleeDamageResult {
    pub fn applying(damage_applied: f64) -> Gd<Self> {
        Gd::from_object(Self {
            damage_applied,
            vitals_applied: Table::default(),
            fatal: false,
            result_tags: PackedStringArray::new(),
        })
    }
}
