//! The socket that a weapon's triangles call for.

use crate::geometry::Blade;
use crate::math::{Aabb, Mat3, Quat, Vec3, lerp};

/// Cuts across a weapon at which its width is measured.
const CUTS: usize = 31;

/// Each squaring doubles how much the longest axis outweighs the others.
const SQUARINGS: usize = 16;

/// A capsule from end to end of a weapon, with its hilt at the end nearer to `grip`. It is as wide
/// as most of the weapon's length, so a crossguard or a pommel does not widen it. None if the
/// triangles have no area.
pub fn blade_along(triangles: &[[Vec3; 3]], grip: Vec3) -> Option<Blade> {
    let (center, axis) = longest_axis(triangles)?;
    let heights = triangles.as_flattened().iter().map(|corner| (*corner - center).dot(axis));
    let (low, high) =
        (heights.clone().fold(f64::INFINITY, f64::min), heights.fold(f64::NEG_INFINITY, f64::max));
    let width = |cut: usize| {
        let height = lerp(low, high, (cut as f64 + 0.5) / CUTS as f64);
        width_at(triangles, center + axis * height, axis)
    };
    let mut widths: Vec<f64> = (0..CUTS).filter_map(width).collect();
    widths.sort_by(f64::total_cmp);
    // Something as wide as it is long still gets a length, since a blade of none is a mistake.
    let radius = *widths.get(widths.len() / 2)?;
    let inset = radius.min((high - low) * 0.45);
    let mut ends = [low + inset, high - inset].map(|height| center + axis * height);
    ends.sort_by(|a, b| a.distance(grip).total_cmp(&b.distance(grip)));
    Some(Blade::capsule(ends[0], ends[1], radius))
}

/// The middle and the size of the box round `triangles` that is turned by `rotation`.
pub fn bounds_of(triangles: &[[Vec3; 3]], rotation: Quat) -> Option<(Vec3, Vec3)> {
    let corners = triangles.as_flattened().iter().map(|corner| rotation.inverse() * *corner);
    let bounds = (!triangles.is_empty()).then(|| Aabb::from_points(corners))?;
    Some((rotation * bounds.center(), bounds.extents()))
}

/// Weighed by area, so that a finely modelled hilt counts for no more than a plain one.
fn longest_axis(triangles: &[[Vec3; 3]]) -> Option<(Vec3, Vec3)> {
    let area = |[a, b, c]: &[Vec3; 3]| (*b - *a).cross(*c - *a).length();
    let total: f64 = triangles.iter().map(area).sum();
    let moment = |corners: &[Vec3; 3]| corners.iter().sum::<Vec3>() / 3.0 * area(corners);
    let center = triangles.iter().map(moment).sum::<Vec3>() / total;
    let square = |v: Vec3| Mat3::from_cols(v * v.x, v * v.y, v * v.z);
    let spread_of = |corners: &[Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| corner - center);
        (square(a) + square(b) + square(c) + square(a + b + c)) * area(corners)
    };
    let mut spread: Mat3 = triangles.iter().map(spread_of).sum();
    for _ in 0..SQUARINGS {
        spread *= 1.0 / (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z);
        spread *= spread;
    }
    let columns = [spread.x_axis, spread.y_axis, spread.z_axis];
    let longest = columns.into_iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    Some((center, longest.try_normalize()?))
}

/// How far the surface reaches from `point`, in the plane across `axis`. None where there is a gap.
fn width_at(triangles: &[[Vec3; 3]], point: Vec3, axis: Vec3) -> Option<f64> {
    let edges = triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let crossing = |[from, to]: [Vec3; 2]| {
        let fraction = (point - from).dot(axis) / (to - from).dot(axis);
        (0.0..=1.0).contains(&fraction).then(|| from.lerp(to, fraction).distance(point))
    };
    edges.filter_map(crossing).reduce(f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cuboid(center: Vec3, half: Vec3, turn: Quat) -> Vec<[Vec3; 3]> {
        let (corners, faces) = parry3d_f64::shape::Cuboid::new(half).to_trimesh();
        let place = |index: u32| turn * (center + corners[index as usize]);
        faces.into_iter().map(|face| face.map(place)).collect()
    }

    #[test]
    fn a_tilted_sword_is_fitted_from_its_grip_and_its_crossguard_adds_no_width() {
        let turn = Quat::from_scaled_axis(Vec3::new(0.4, 1.0, 2.0));
        let sword = [
            cuboid(Vec3::Y * 0.5, Vec3::new(0.04, 0.6, 0.03), turn),
            cuboid(Vec3::Y * 0.1, Vec3::new(0.25, 0.02, 0.02), turn),
        ];
        let blade = blade_along(&sword.concat(), Vec3::ZERO).unwrap();
        assert!((blade.radius - 0.05).abs() < 1e-6);
        assert!(blade.hilt().abs_diff_eq(turn * Vec3::Y * -0.05, 1e-6));
        assert!(blade.tip().abs_diff_eq(turn * Vec3::Y * 1.05, 1e-6));
    }

    #[test]
    fn a_cube_still_gets_a_length() {
        let blade = blade_along(&cuboid(Vec3::Y, Vec3::ONE, Quat::IDENTITY), Vec3::ZERO).unwrap();
        assert!(blade.hilt().distance(blade.tip()) > 0.1);
    }

    #[test]
    fn triangles_with_no_area_give_no_blade() {
        assert!(blade_along(&[], Vec3::ZERO).is_none());
        assert!(blade_along(&[[Vec3::ONE; 3]], Vec3::ZERO).is_none());
    }

    #[test]
    fn a_box_is_measured_along_its_own_axes() {
        let (turn, half) = (Quat::from_rotation_z(0.7), Vec3::new(0.1, 0.2, 0.3));
        let (center, size) = bounds_of(&cuboid(Vec3::X, half, turn), turn).unwrap();
        assert!(center.abs_diff_eq(turn * Vec3::X, 1e-9) && size.abs_diff_eq(half * 2.0, 1e-9));
    }
}
