//! Properties that say when they are set, so that the runtime can keep a copy of them.
//!
//! Each borrow of a Godot class costs a system call, which is more than most of what it is borrowed for.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

/// Whose properties. They are counted apart, since a game may set one kind in every tick.
pub const TRACES: usize = 0;
pub const CONFIGS: usize = 1;
pub const TARGETS: usize = 2;

static EDITS: [AtomicU64; 3] = [const { AtomicU64::new(0) }; 3];

/// Changes whenever any such property is set.
pub fn edits(whose: usize) -> u64 {
    EDITS[whose].load(Ordering::Relaxed)
}

pub fn note_edit(whose: usize) {
    EDITS[whose].fetch_add(1, Ordering::Relaxed);
}

/// What was last read of some watched properties.
pub struct Copied<T, const WHOSE: usize>(RefCell<Option<(u64, Rc<T>)>>);

impl<T, const WHOSE: usize> Copied<T, WHOSE> {
    /// Calls `read` only if one of them may have been set since it last did.
    pub fn get(&self, read: impl FnOnce() -> T) -> Rc<T> {
        let edit = edits(WHOSE);
        if let Some((_, copy)) = self.0.borrow().as_ref().filter(|(at, _)| *at == edit) {
            return copy.clone();
        }
        let copy = Rc::new(read());
        self.0.replace(Some((edit, copy.clone())));
        copy
    }
}

impl<T, const WHOSE: usize> Default for Copied<T, WHOSE> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

/// A property that is a plain `T` to scripts and the editor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watched<T, const WHOSE: usize = TRACES>(pub T);

impl<T, const WHOSE: usize> Watched<T, WHOSE> {
    pub fn set(&mut self, value: T) {
        self.0 = value;
        note_edit(WHOSE);
    }
}

impl<T: GodotConvert, const WHOSE: usize> GodotConvert for Watched<T, WHOSE> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: Var, const WHOSE: usize> Var for Watched<T, WHOSE> {
    type PubType = T::PubType;

    fn var_get(field: &Self) -> Self::Via {
        T::var_get(&field.0)
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        T::var_set(&mut field.0, value);
        note_edit(WHOSE);
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        T::var_pub_get(&field.0)
    }

    fn var_pub_set(field: &mut Self, value: Self::PubType) {
        T::var_pub_set(&mut field.0, value);
        note_edit(WHOSE);
    }
}

impl<T: Export, const WHOSE: usize> Export for Watched<T, WHOSE> {}
