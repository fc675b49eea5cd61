//! Tells a game's developer of a fault, once.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;

use godot::builtin::AnyArray;
use godot::classes::{Node, Object, Resource};
use godot::prelude::*;

use crate::collections::Slots;

/// Messages remembered before those about freed objects are first forgotten.
const REMEMBERED: usize = 1024;

#[derive(Default)]
struct Said {
    messages: HashSet<(InstanceId, u64)>,
    prune_at: usize,
}

static SAID: Mutex<Option<Said>> = Mutex::new(None);

pub struct Fault {
    pub subject: InstanceId,
    pub message: String,
}

thread_local! {
    static COLLECTED: RefCell<Option<Vec<Fault>>> = const { RefCell::new(None) };
}

/// Runs `checks`, and returns the faults that they find instead of logging them.
pub fn collect<T>(checks: impl FnOnce() -> T) -> (T, Vec<Fault>) {
    let outer = COLLECTED.replace(Some(Vec::new()));
    let found = checks();
    (found, COLLECTED.replace(outer).unwrap_or_default())
}

/// Runs `work`, and drops the faults that it finds.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    collect(work).0
}

/// `message` gives the fault, what it does and the fix.
pub fn fault<T: Inherits<Object>>(subject: &Gd<T>, message: impl Display) {
    if !subject.is_instance_valid() {
        return;
    }
    let message = message.to_string();
    if COLLECTED.with_borrow(Option::is_some) {
        let fault = Fault { subject: subject.instance_id(), message };
        return COLLECTED.with_borrow_mut(|faults| faults.get_or_insert_default().push(fault));
    }
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&message);
    if is_new((subject.instance_id(), hash)) {
        godot_warn!("MeleeTrace: {}: {message}", name_of(subject));
    }
}

fn is_new(message: (InstanceId, u64)) -> bool {
    let mut said = SAID.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let said = said.get_or_insert_default();
    if said.messages.len() > said.prune_at.max(REMEMBERED) {
        said.messages.retain(|(subject, _)| subject.lookup_validity());
        said.prune_at = said.messages.len() * 2;
    }
    said.messages.insert(message)
}

pub fn name_of<T: Inherits<Object>>(subject: &Gd<T>) -> String {
    let object = subject.clone().upcast::<Object>();
    if let Ok(node) = object.clone().try_cast::<Node>() {
        return if node.is_inside_tree() && !godot::init::is_editor_hint() {
            node.get_path().to_string()
        } else {
            node.get_name().to_string()
        };
    }
    let resource = object.clone().try_cast::<Resource>().ok();
    let names =
        resource.into_iter().flat_map(|resource| [resource.get_path(), resource.get_name()]);
    match names.into_iter().find(|name| !name.is_empty()) {
        Some(name) => format!("{} {name}", object.get_class()),
        None => object.get_class().to_string(),
    }
}

/// `value` if it is a finite number of at least zero, or else `fallback` and a message.
pub fn amount<T: Inherits<Object>>(
    subject: &Gd<T>,
    property: &str,
    value: f64,
    fallback: f64,
) -> f64 {
    if value.is_finite() && value >= 0.0 {
        return value;
    }
    fault(
        subject,
        format_args!(
            "`{property}` is {value}, so {fallback} is used. Set it to a finite number, 0 or more."
        ),
    );
    fallback
}

/// `value` if it is finite, or else None and a message that ends with `effect`.
pub fn vector<T: Inherits<Object>>(
    subject: &Gd<T>,
    property: &str,
    value: Vector3,
    effect: &str,
) -> Option<Vector3> {
    if !value.is_finite() {
        fault(
            subject,
            format_args!("`{property}` is {value}, so {effect}. Set it to finite numbers."),
        );
    }
    value.is_finite().then_some(value)
}

/// The entry of `choices` that an enum property holds, or else the first and a message.
pub fn choice<T: Inherits<Object>, Choice: Copy>(
    subject: &Gd<T>,
    property: &str,
    value: i32,
    choices: &[Choice],
) -> Choice {
    usize::try_from(value).ok().and_then(|index| choices.get(index).copied()).unwrap_or_else(|| {
        fault(
            subject,
            format_args!(
                "`{property}` is {value}, which is none of its constants, so 0 is used. Set it to \
                 one of them."
            ),
        );
        choices[0]
    })
}

/// The objects in an exported array, with a message for an empty slot. One whose node has been freed,
/// such as a severed limb's, is no mistake.
pub fn filled_slots<T: Inherits<Object>, Item: GodotClass>(
    subject: &Gd<T>,
    property: &str,
    wanted: &str,
    slots: &AnyArray,
) -> Vec<Gd<Item>> {
    if let Some(slot) = slots.iter_shared().position(|slot| slot.is_nil()) {
        fault(
            subject,
            format_args!(
                "has an empty slot at index {slot} of `{property}`, which is skipped. Put \
                 {wanted} in it, or remove it."
            ),
        );
    }
    slots.iter_shared().filter_map(|slot| Slots::object_in(&slot)).collect()
}

/// Says so if a list of tags or names has a blank slot. Those match nothing.
pub fn blank_slots<T: Inherits<Object>>(
    subject: &Gd<T>,
    property: &str,
    names: &PackedStringArray,
) {
    if let Some(slot) = names
        .as_slice()
        .iter()
        .position(|name| name.chars().iter().all(|letter| letter.is_whitespace()))
    {
        fault(
            subject,
            format_args!(
                "has an empty slot at index {slot} of `{property}`, which is skipped. Fill it in, \
                 or remove it."
            ),
        );
    }
}

/// Names for a message that offers them as the fix.
pub fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 12;
    let names: Vec<String> = names.into_iter().map(|name| format!("\"{name}\"")).collect();
    match names.len() {
        0 => "none".to_owned(),
        count if count > SHOWN => {
            format!("{} and {} more", names[..SHOWN].join(", "), count - SHOWN)
        }
        _ => names.join(", "),
    }
}
