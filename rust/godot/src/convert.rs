//! Between Godot's types and the core's.

use godot::classes::mesh::ArrayType;
use godot::obj::IndexEnum;
use godot::prelude::*;
use melee_core::math::{Affine, Vec3};

pub fn to_vec(vector: Vector3) -> Vec3 {
    Vec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub fn to_vector(vector: Vec3) -> Vector3 {
    Vector3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

pub fn to_affine(transform: Transform3D) -> Affine {
    let [x, y, z] = transform.basis.to_cols().map(to_vec);
    Affine::from_cols(x, y, z, to_vec(transform.origin))
}

/// For `ArrayMesh.add_surface_from_arrays`. With no `indices`, the corners are taken in order.
pub fn to_mesh_arrays(corners: &[Vec3], indices: &[i32]) -> VarArray {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    let corners: PackedVector3Array = corners.iter().copied().map(to_vector).collect();
    arrays.set(ArrayType::VERTEX.to_index(), &corners.to_variant());
    if !indices.is_empty() {
        arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from(indices).to_variant());
    }
    arrays
}

pub fn to_strings(strings: &PackedStringArray) -> Vec<String> {
    strings.as_slice().iter().map(GString::to_string).collect()
}

pub fn to_packed(strings: &[String]) -> PackedStringArray {
    strings.iter().map(GString::from).collect()
}

/// None unless it is an int or a float.
pub fn to_number(value: &Variant) -> Option<f64> {
    match value.get_type() {
        VariantType::INT => Some(value.to::<i64>() as f64),
        VariantType::FLOAT => Some(value.to()),
        _ => None,
    }
}
