//! The tags to suggest: the addon's own, its presets', and those that the edited scene already uses.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use godot::classes::{GDExtensionManager, ResourceLoader};
use godot::prelude::*;

use super::members;
use crate::classes::DamageConfig;
use crate::convert::to_strings;
use crate::ids;

const EXTENSION: &str = "melee_trace.gdextension";

/// A save lists every property of every node, and must not read the whole scene for each.
const FRESH: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Damage,
    State,
    Result,
}

const LISTS: [(&str, Family); 11] = [
    ("damage_tags", Family::Damage),
    ("base_damage_tags", Family::Damage),
    ("extra_damage_tags", Family::Damage),
    ("state_tags", Family::State),
    ("status_tags", Family::State),
    ("pass_through_tags", Family::State),
    ("suppress_on_target_tags", Family::State),
    ("require_any_target_tags", Family::State),
    ("skip_record_tags", Family::Result),
    ("suppress_on_result_tags", Family::Result),
    ("require_any_result_tags", Family::Result),
];

const COMMON: [(Family, &str); 3] = [
    (Family::State, "state.intangible"),
    (Family::Result, "result.blocked"),
    (Family::Result, "result.parried"),
];

type Tags = BTreeSet<(Family, String)>;

thread_local! {
    static IN_PRESETS: RefCell<Option<Tags>> = const { RefCell::new(None) };
    static IN_SCENE: RefCell<Option<(Instant, Tags)>> = const { RefCell::new(None) };
}

/// None if `property` is no list of tags.
pub fn family_of(property: &str) -> Option<Family> {
    LISTS.iter().find(|(name, _)| *name == property).map(|(_, family)| *family)
}

/// Call once the project's files can be loaded.
pub fn read_presets() {
    let mut tags = Tags::new();
    // The addon's folder may have been moved.
    let extensions = to_strings(&GDExtensionManager::singleton().get_loaded_extensions());
    for folder in extensions.iter().filter_map(|path| path.strip_suffix(EXTENSION)) {
        for file in
            ResourceLoader::singleton().list_directory(&format!("{folder}presets")).as_slice()
        {
            if let Ok(preset) = try_load::<DamageConfig>(&format!("{folder}presets/{file}")) {
                read_config(&preset, &mut tags);
            }
        }
    }
    IN_PRESETS.set(Some(tags));
}

pub fn has_read_presets() -> bool {
    IN_PRESETS.with_borrow(Option::is_some)
}

pub fn tags_of(family: Family) -> BTreeSet<String> {
    let known = IN_SCENE.take().filter(|(read_at, _)| read_at.elapsed() < FRESH);
    let (read_at, in_scene) = known.unwrap_or_else(|| {
        let mut tags = IN_PRESETS.with_borrow(Clone::clone).unwrap_or_default();
        tags.extend(COMMON.map(|(family, tag)| (family, tag.to_owned())));
        members::ids().into_iter().filter_map(ids::find).for_each(|node| read(&node, &mut tags));
        (Instant::now(), tags)
    });
    let own =
        in_scene.iter().filter(|(own, _)| *own == family).map(|(_, tag)| tag.clone()).collect();
    IN_SCENE.set(Some((read_at, in_scene)));
    own
}

fn read(node: &Gd<Object>, tags: &mut Tags) {
    read_lists(node, tags);
    for property in ["damage_config", "default_damage_config"] {
        if let Ok(config) = node.get(property).try_to() {
            read_config(&config, tags);
        }
    }
}

fn read_config(config: &Gd<DamageConfig>, tags: &mut Tags) {
    read_lists(&config.clone().upcast(), tags);
    let slots = DamageConfig::effect_slots(config);
    slots.iter_shared().filter_map(|it| it.try_to().ok()).for_each(|it| read_lists(&it, tags));
}

fn read_lists(object: &Gd<Object>, tags: &mut Tags) {
    for (property, family) in LISTS {
        let list = object.get(property).try_to().unwrap_or_default();
        tags.extend(to_strings(&list).into_iter().map(|tag| (family, tag.trim().to_owned())));
    }
}
