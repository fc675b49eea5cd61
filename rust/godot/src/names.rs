//! Names of methods and signals. Making a StringName takes a lock and a hash, so each is made once.

use std::cell::RefCell;

use godot::builtin::StringName;

use crate::ids::IdMap;

thread_local! {
    static NAMES: RefCell<IdMap<(u64, u64), StringName>> = RefCell::default();
}

pub fn name(text: &'static str) -> StringName {
    // Another thread's names would outlive the engine.
    if !godot::sys::is_main_thread() {
        return text.into();
    }
    let key = (text.as_ptr() as u64, text.len() as u64);
    NAMES.with_borrow_mut(|names| names.entry(key).or_insert_with(|| text.into()).clone())
}

pub fn clear() {
    NAMES.take();
}
