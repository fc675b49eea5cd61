//! Between Godot's types and the core's.

use godot::builtin::{GString, PackedStringArray, Transform3D, Variant, VariantType, Vector3};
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
