use melee_core::math::{Quat, Vec3};

/// A linear congruential generator, so that the cases never change with a dependency.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }

    pub fn vector(&mut self, low: f64, high: f64) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(low, high)))
    }

    pub fn direction(&mut self) -> Vec3 {
        self.vector(-1.0, 1.0).normalize()
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_axis_angle(self.direction(), self.between(0.0, std::f64::consts::PI))
    }
}
