//! Properties that say when they are set, so that the runtime can keep a copy of them.

use std::sync::atomic::{AtomicU64, Ordering};

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

static EDITS: AtomicU64 = AtomicU64::new(0);

/// Changes whenever any such property is set.
pub fn edits() -> u64 {
    EDITS.load(Ordering::Relaxed)
}

fn note_edit() {
    EDITS.fetch_add(1, Ordering::Relaxed);
}

/// A property that is a plain `T` to scripts and the editor.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watched<T>(pub T);

impl<T> Watched<T> {
    pub fn set(&mut self, value: T) {
        self.0 = value;
        note_edit();
    }
}

impl<T: GodotConvert> GodotConvert for Watched<T> {
    type Via = T::Via;

    fn godot_shape() -> GodotShape {
        T::godot_shape()
    }
}

impl<T: Var> Var for Watched<T> {
    type PubType = T::PubType;

    fn var_get(field: &Self) -> Self::Via {
        T::var_get(&field.0)
    }

    fn var_set(field: &mut Self, value: Self::Via) {
        T::var_set(&mut field.0, value);
        note_edit();
    }

    fn var_pub_get(field: &Self) -> Self::PubType {
        T::var_pub_get(&field.0)
    }

    fn var_pub_set(field: &mut Self, value: Self::PubType) {
        T::var_pub_set(&mut field.0, value);
        note_edit();
    }
}

impl<T: Export> Export for Watched<T> {}
