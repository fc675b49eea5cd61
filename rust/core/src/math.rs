//! Doubles throughout, so that a fight far from the origin loses nothing beyond the engine's floats.

pub use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
pub use parry3d_f64::glamx::{
    DAffine3 as Affine, DMat3 as Mat3, DQuat as Quat, DVec2 as Vec2, DVec3 as Vec3,
};

pub fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// The axis of the shorter turn that `rotation` makes, times its angle.
pub fn turn_of(rotation: Quat) -> Vec3 {
    let sine = rotation.xyz().length();
    if sine < 1e-12 {
        return Vec3::ZERO;
    }
    rotation.xyz() * (2.0 * sine.atan2(rotation.w.abs()) / sine).copysign(rotation.w)
}

/// The box round `bounds` once it has been moved by `transform`.
pub fn transform_bounds(bounds: &Aabb, transform: &Affine) -> Aabb {
    Aabb::from_half_extents(
        transform.transform_point3(bounds.center()),
        transform.matrix3.abs() * bounds.half_extents(),
    )
}

/// At least as much as `basis` lengthens any vector, and no more where it scales evenly.
pub fn largest_scale(basis: &Mat3) -> f64 {
    let squares = (basis.transpose() * *basis).abs();
    (squares.x_axis + squares.y_axis + squares.z_axis).max_element().sqrt()
}

/// A cheaper and looser bound of the same kind, for the difference of two bases.
pub fn magnitude(basis: &Mat3) -> f64 {
    [basis.x_axis, basis.y_axis, basis.z_axis].map(Vec3::length_squared).iter().sum::<f64>().sqrt()
}
