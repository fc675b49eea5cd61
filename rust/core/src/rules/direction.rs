use crate::math::Vec3;

/// The side of a character that a blow came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quadrant {
    Front,
    Back,
    Left,
    Right,
}

/// The level direction from `attacker` to `target`; straight at it if one is above the other.
pub fn bearing(attacker: Vec3, target: Vec3, up: Vec3) -> Vec3 {
    let offset = target - attacker;
    let level = offset.reject_from_normalized(up);
    if level.length() > 1e-3 { level.normalize() } else { offset.normalize_or_zero() }
}

/// Whether a blow travelling along `direction` came from within `half_angle` radians of `forward`.
pub fn is_within_arc(direction: Vec3, forward: Vec3, half_angle: f64) -> bool {
    angle_of_source(direction, forward).abs() <= half_angle + 1e-6
}

impl Quadrant {
    pub fn of(direction: Vec3, forward: Vec3) -> Self {
        let angle = angle_of_source(direction, forward);
        match angle.abs().to_degrees() {
            ..=45.0 => Self::Front,
            135.0.. => Self::Back,
            _ if angle > 0.0 => Self::Left,
            _ => Self::Right,
        }
    }
}

/// Seen from above, positive to the left. A blow straight up or down counts as from the front.
fn angle_of_source(direction: Vec3, forward: Vec3) -> f64 {
    let (source, forward) = (-direction.with_y(0.0), forward.with_y(0.0));
    if source.length() < 1e-6 { 0.0 } else { forward.cross(source).y.atan2(forward.dot(source)) }
}
