//! The materials of what is drawn.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;

use crate::flat::{self, Depth};

/// Colours in use at once. Each has a stencil value of its own, counting down from the highest,
/// where a game's own are least likely to be.
const MAX_COLORS: usize = 16;
const HIGHEST_STENCIL: usize = 255;

/// Volumes are drawn a colour at a time from this priority, over a game's own materials.
const FIRST_PRIORITY: i32 = 100;
const LINE_PRIORITY: i32 = FIRST_PRIORITY + MAX_COLORS as i32;

const VOLUME_ALPHA: f32 = 0.25;
const LINE_ALPHA: f32 = 0.8;

pub struct Paint {
    color: Color,
    pub volume: Gd<ShaderMaterial>,
    pub lines: Gd<ShaderMaterial>,
    pub mark: Gd<ShaderMaterial>,
}

#[derive(Default)]
pub struct Palette {
    paints: Vec<Paint>,
    /// One for each place in `paints` that has been used.
    stencilled: Vec<Gd<Shader>>,
    plain: Option<Gd<Shader>>,
}

impl Palette {
    pub fn paint(&mut self, color: Color) -> &Paint {
        let known = self.paints.iter().position(|paint| paint.color == color);
        let index = known.unwrap_or_else(|| self.mix(color));
        &self.paints[index]
    }

    /// Returns its place. A game that keeps changing a socket's colour starts the list again.
    fn mix(&mut self, color: Color) -> usize {
        let index = self.paints.len() % MAX_COLORS;
        if index == self.stencilled.len() {
            self.stencilled.push(flat::shader(Depth::OnTop, Some(HIGHEST_STENCIL - index)));
        }
        let plain = self.plain.get_or_insert_with(|| flat::shader(Depth::OnTop, None));
        let material = |shader: &Gd<Shader>, alpha: f32, priority: i32| {
            flat::material(shader, color.with_alpha(color.a * alpha), priority)
        };
        self.paints.truncate(index);
        self.paints.push(Paint {
            color,
            volume: material(&self.stencilled[index], VOLUME_ALPHA, FIRST_PRIORITY + index as i32),
            lines: material(plain, LINE_ALPHA, LINE_PRIORITY),
            mark: material(plain, 1.0, LINE_PRIORITY + 1),
        });
        index
    }
}
