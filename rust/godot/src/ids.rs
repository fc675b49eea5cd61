//! Ways to refer to objects that a script may free.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::marker::PhantomData;

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::meta::{ClassId, GodotImmutable, GodotType};
use godot::prelude::*;
use godot::register::property::{Export, SimpleVar};
use godot::sys::{GDExtensionObjectPtr, GodotFfi};

use crate::direct;
use crate::names::with_class_name;

/// The core's name for an object.
pub fn key_of(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

pub fn exists(id: InstanceId) -> bool {
    !direct::address_of(id).is_null()
}

pub fn find<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    // Failing a lookup builds an error message, which costs far more than asking first.
    let address = Some(direct::address_of(id)).filter(|address| !address.is_null())?;
    if id.is_ref_counted() {
        return Gd::try_from_instance_id(id).ok();
    }
    // SAFETY: it is alive and is not counted, and it is handed out only as a class that it is of.
    let object: Gd<Object> = unsafe { uncounted(address) };
    is_of::<T>(&object).then(|| unsafe { uncounted(address) })
}

/// # Safety
/// `address` must be that of a live `T` which is not reference-counted.
unsafe fn uncounted<T: GodotClass>(address: GDExtensionObjectPtr) -> Gd<T> {
    // SAFETY: as the caller promises.
    Gd::from_ffi(unsafe { GodotFfi::new_from_sys(address.cast()) })
}

fn is_of<T: GodotClass>(object: &Gd<impl Inherits<Object>>) -> bool {
    with_class_name(T::class_id(), |class| direct::is_class(object, class))
}

pub fn find_key<T: GodotClass>(key: u64) -> Option<Gd<T>> {
    find(InstanceId::try_from_i64(key as i64)?)
}

/// `node` as a `T`, if it is one.
pub fn cast<T: Inherits<Node>>(node: &Gd<Node>) -> Option<Gd<T>> {
    find(node.instance_id_unchecked())
}

pub fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    is_of::<T>(node)
}

/// Unlike `==`, this asks nothing of the engine.
pub fn same<A: GodotClass, B: GodotClass>(a: &Gd<A>, b: &Gd<B>) -> bool {
    a.instance_id_unchecked() == b.instance_id_unchecked()
}

/// A map keyed by the engine's ids, which need no defence against chosen keys.
pub type IdMap<Key, Value> = HashMap<Key, Value, BuildHasherDefault<IdHasher>>;

/// Call before adding to a map of objects that are freed without notice, to keep it from growing.
pub fn drop_freed_when_full<Value>(map: &mut IdMap<InstanceId, Value>) {
    if map.len() == map.capacity() {
        map.retain(|&id, _| exists(id));
    }
}

#[derive(Default)]
pub struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u16(&mut self, id: u16) {
        self.write_u64(id.into());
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
