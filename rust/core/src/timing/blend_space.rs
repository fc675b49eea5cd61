use parry3d_f64::query::PointQueryWithLocation;
use parry3d_f64::shape::Triangle;

use crate::math::Vec2;

/// The index of the point with the most weight when a 2D blend space's cursor is at `cursor`.
pub fn heaviest_corner(points: &[Vec2], triangles: &[[usize; 3]], cursor: Vec2) -> Option<usize> {
    let cursor = cursor.extend(0.0);
    let weigh = |corners: &[usize; 3]| {
        let [a, b, c] = corners.map(|index| points[index].extend(0.0));
        let (nearest, place) =
            Triangle::new(a, b, c).project_local_point_and_get_location(cursor, true);
        let weights = place.barycentric_coordinates()?;
        let heaviest = (0..3).rev().max_by(|&i, &j| weights[i].total_cmp(&weights[j]))?;
        Some((nearest.point.distance(cursor), corners[heaviest]))
    };
    triangles.iter().filter_map(weigh).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
}
