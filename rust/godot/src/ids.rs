//! Ways to refer to objects that a script may free.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::marker::PhantomData;

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{ClassId, GodotImmutable};
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};

/// The core's name for an object.
pub fn key_of(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

pub fn find<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    // Failing a lookup builds an error message, which costs far more than asking first.
    id.lookup_validity().then(|| Gd::try_from_instance_id(id).ok())?
}

pub fn find_key<T: GodotClass>(key: u64) -> Option<Gd<T>> {
    find(InstanceId::try_from_i64(key as i64)?)
}

/// `node` as a `T`, if it is one.
pub fn cast<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Gd<T>> {
    node.clone().try_cast().ok()
}

pub fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    cast::<T>(node).is_some()
}

/// A map keyed by the engine's ids, which need no defence against chosen keys.
pub type IdMap<Key, Value> = HashMap<Key, Value, BuildHasherDefault<IdHasher>>;

#[derive(Default)]
pub struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = (self.0 ^ id).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A property that holds a node, and reads as null once that node is freed.
pub struct Link<T>(Option<InstanceId>, PhantomData<fn() -> T>);

impl<T: GodotClass> Link<T> {
    pub fn to(object: Option<&Gd<T>>) -> Self {
        Self::to_id(object.map(Gd::instance_id_unchecked))
    }

    pub fn to_id(id: Option<InstanceId>) -> Self {
        Self(id, PhantomData)
    }

    pub fn get(&self) -> Option<Gd<T>> {
        find(self.0?)
    }

    /// Kept even after the object is freed.
    pub fn id(&self) -> Option<InstanceId> {
        self.0
    }
}

impl<T> Default for Link<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Link<T> {}

impl<T> std::fmt::Debug for Link<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: GodotClass> GodotConvert for Link<T> {
    type Via = Option<Gd<T>>;

    fn godot_shape() -> GodotShape {
        Self::Via::godot_shape()
    }
}

impl<T: GodotClass> ToGodot for Link<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.get()
    }
}

impl<T: GodotClass> FromGodot for Link<T> {
    fn try_from_godot(via: Self::Via) -> Result<Self, ConvertError> {
        Ok(Self::to(via.as_ref()))
    }

    fn try_from_variant(variant: &Variant) -> Result<Self, ConvertError> {
        match variant.get_type() == VariantType::OBJECT && !variant.booleanize() {
            true => Ok(Self::default()),
            false => Self::try_from_godot(variant.try_to()?),
        }
    }
}

impl<T: GodotClass> SimpleVar for Link<T> {}

impl<T: GodotClass> Export for Link<T>
where
    Option<Gd<T>>: Export,
{
    fn as_node_class() -> Option<ClassId> {
        <Option<Gd<T>>>::as_node_class()
    }
}

// SAFETY: this lets a parameter have a default, which the engine shares between calls and threads.
// A link is a plain number, and the only default used is null.
unsafe impl<T: GodotClass> GodotImmutable for Link<T> {}
