//! Array and dictionary properties that take what a script gives them, as the engine's own do.
//!
//! The plain types refuse `[effect]` where `Array[HitEffect]` is declared, and abort on a typed
//! dictionary where an untyped one is.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use crate::ids::Link;

/// An array of objects, which may have empty slots and freed nodes.
#[derive(Clone, Debug)]
pub struct Slots<T: GodotClass>(Array<Option<Gd<T>>>);

/// A dictionary with any keys and values.
#[derive(Clone, Debug, Default)]
pub struct Table(pub VarDictionary);

impl<T: GodotClass> Slots<T> {
    pub fn shared(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }

    pub fn object_in(slot: &Variant) -> Option<Gd<T>> {
        slot.try_to::<Link<T>>().ok()?.get()
    }
}

impl<T: GodotClass> Default for Slots<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: GodotClass> GodotConvert for Slots<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<Option<Gd<T>>>::godot_shape()
    }
}

impl<T: GodotClass> Var for Slots<T> {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> AnyArray {
        field.shared()
    }

    /// Anything that is not a `T` leaves an empty slot, which is reported when it is used.
    fn var_set(field: &mut Self, value: AnyArray) {
        field.0 = value
            .try_cast_array()
            .unwrap_or_else(|any| any.iter_shared().map(|slot| Self::object_in(&slot)).collect());
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyArray) {
        Self::var_set(field, value);
    }
}

impl<T: GodotClass> Export for Slots<T> where Array<Option<Gd<T>>>: Export {}

impl GodotConvert for Table {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl Var for Table {
    type PubType = AnyDictionary;

    fn var_get(field: &Self) -> AnyDictionary {
        field.0.clone().upcast_any_dictionary()
    }

    fn var_set(field: &mut Self, value: AnyDictionary) {
        field.0 =
            value.try_cast_var_dictionary().unwrap_or_else(|typed| typed.iter_shared().collect());
    }

    fn var_pub_get(field: &Self) -> AnyDictionary {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyDictionary) {
        Self::var_set(field, value);
    }
}

impl Export for Table {}
