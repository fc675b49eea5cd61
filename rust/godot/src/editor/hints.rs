//! What the inspector offers for a property, and whether it shows it at all.

use std::collections::BTreeSet;

use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use melee_core::trace::Socket;

use super::{members, vocabulary};
use crate::animation::ClipSettings;
use crate::classes::{HitEffect, MeleeCueLibrary, MeleeSocket, MeleeTraceWindow, hide_unless};
use crate::convert::to_strings;
use crate::{ids, report};

/// A game lists properties too, and the editor does so on the threads that load.
fn name_of(property: &PropertyInfo) -> Option<String> {
    let inspected = godot::init::is_editor_hint() && godot::sys::is_main_thread();
    inspected.then(|| property.property_name.to_string())
}

pub fn for_tags(property: &mut PropertyInfo) {
    if let Some(family) = name_of(property).and_then(|name| vocabulary::family_of(&name)) {
        suggest(property, vocabulary::tags_of(family));
    }
}

pub fn for_effect(effect: &HitEffect, property: &mut PropertyInfo) {
    for_tags(property);
    if let (Some("cue_tag"), Some(library)) = (name_of(property).as_deref(), &effect.cue_library) {
        suggest(property, report::quietly(|| MeleeCueLibrary::tagged(library)).1);
    }
}

pub fn for_socket(socket: &MeleeSocket, property: &mut PropertyInfo) {
    let is = |shape| socket.shape == shape;
    match name_of(property).as_deref() {
        Some("id") => {
            hint(property, PropertyHint::PLACEHOLDER_TEXT, &socket.base().get_name().to_string())
        }
        Some("radius") => hide_unless(property, !is(MeleeSocket::SHAPE_BOX)),
        Some("capsule_half_height") => hide_unless(property, is(MeleeSocket::SHAPE_CAPSULE)),
        Some("end_node") => hide_unless(property, is(MeleeSocket::SHAPE_TWO_POINT)),
        Some("end_offset") => hide_unless(
            property,
            is(MeleeSocket::SHAPE_TWO_POINT) && socket.end_node.get().is_none(),
        ),
        Some("size") => hide_unless(property, is(MeleeSocket::SHAPE_BOX)),
        _ => {}
    }
}

/// For a window of either kind.
pub fn for_window<T: WithBaseField<Base = Node>>(
    window: &T,
    settings: impl FnOnce() -> ClipSettings,
    property: &mut PropertyInfo,
) {
    for_tags(property);
    let Some(name) = name_of(property) else { return };
    let node: Gd<Node> = (*window.base()).clone();
    let character =
        || report::quietly(|| node.is_inside_tree().then(|| members::character_of(&node))?);
    match name.as_str() {
        "animation" => {
            let mixers = character().map(|character| settings().mixers(&character));
            let clips = mixers.iter().flatten().flat_map(|it| to_strings(&it.get_animation_list()));
            suggest(property, clips.filter(|clip| clip != "RESET"));
        }
        "start_time" | "end_time" => {
            let settings = settings();
            let marker = &settings.markers[usize::from(name == "end_time")];
            hide_unless(property, is_set(&settings.animation) && !is_set(marker));
            if let Some((_, clip)) = character().and_then(|character| settings.clip(&character)) {
                let range = format!("0,{},0.001,or_greater,suffix:s", clip.get_length());
                hint(property, PropertyHint::RANGE, &range);
            }
        }
        "start_marker" | "end_marker" => {
            let settings = settings();
            let clip = character().and_then(|character| settings.clip(&character));
            let markers = clip.map(|(_, clip)| to_strings(&clip.get_marker_names()));
            let chosen = is_set(&settings.markers[usize::from(name == "end_marker")]);
            let may_choose = markers.as_ref().is_none_or(|markers| !markers.is_empty());
            hide_unless(property, is_set(&settings.animation) && (chosen || may_choose));
            suggest(property, markers.into_iter().flatten());
        }
        "socket_ids" => suggest(property, socket_ids(&node).into_iter().flatten()),
        _ => {}
    }
}

fn socket_ids(node: &Gd<Node>) -> Option<Vec<String>> {
    let window = ids::cast::<MeleeTraceWindow>(node).filter(|window| window.is_inside_tree())?;
    let understudy = members::understudy(&report::quietly(|| members::trace_of(&window))?)?;
    Some(understudy.sockets().iter().map(|socket| socket.id().to_owned()).collect())
}

fn is_set(name: &str) -> bool {
    !name.trim().is_empty()
}

/// A dropdown that also takes any typed text, for a string or for each in a list.
fn suggest(property: &mut PropertyInfo, names: impl IntoIterator<Item = String>) {
    // A hint cannot escape its own commas. Such a name can still be typed.
    let names: BTreeSet<_> =
        names.into_iter().filter(|name| is_set(name) && !name.contains(',')).collect();
    let names = Vec::from_iter(names).join(",");
    let (string, choice) = (VariantType::STRING.ord(), PropertyHint::ENUM_SUGGESTION);
    match property.variant_type {
        _ if names.is_empty() => {}
        VariantType::PACKED_STRING_ARRAY => {
            hint(property, PropertyHint::TYPE_STRING, &format!("{string}/{}:{names}", choice.ord()))
        }
        _ => hint(property, choice, &names),
    }
}

fn hint(property: &mut PropertyInfo, hint: PropertyHint, text: &str) {
    property.hint_info = PropertyHintInfo { hint, hint_string: text.into() };
}
