//! Names of methods, signals and classes. Making one takes a lock and a hash, so each is made once.

use std::cell::RefCell;

use godot::builtin::{GString, StringName};
use godot::meta::ClassId;

use crate::ids::IdMap;

thread_local! {
    static IS_MAIN: bool = godot::sys::is_main_thread();
    static NAMES: RefCell<IdMap<(u64, u64), StringName>> = RefCell::default();
    static CLASSES: RefCell<IdMap<ClassId, GString>> = RefCell::default();
}

pub fn is_main_thread() -> bool {
    IS_MAIN.with(|main| *main)
}

pub fn name(text: &'static str) -> StringName {
    with_name(text, StringName::clone)
}

/// `read` must run no game code.
pub fn with_name<T>(text: &'static str, read: impl FnOnce(&StringName) -> T) -> T {
    // Another thread's names would outlive the engine.
    if !is_main_thread() {
        return read(&text.into());
    }
    let key = (text.as_ptr() as u64, text.len() as u64);
    NAMES.with_borrow_mut(|names| read(names.entry(key).or_insert_with(|| text.into())))
}

pub fn with_class_name<T>(class: ClassId, read: impl FnOnce(&GString) -> T) -> T {
    if !is_main_thread() {
        return read(&class.to_gstring());
    }
    CLASSES.with_borrow_mut(|names| read(names.entry(class).or_insert_with(|| class.to_gstring())))
}

pub fn clear() {
    NAMES.take();
    CLASSES.take();
}
