//! The flat, see-through materials that the editor's drawings use.

use std::cell::OnceCell;

use godot::classes::{Material, Shader};
use godot::prelude::*;

use crate::flat::{self, Depth};

/// A value that a game's own materials are unlikely to use.
const STENCIL: usize = 251;

/// Each shader is compiled when it is first used.
#[derive(Default)]
pub struct Paint {
    plain: OnceCell<Gd<Shader>>,
    on_top: OnceCell<Gd<Shader>>,
    volume: OnceCell<Gd<Shader>>,
}

impl Paint {
    pub fn plain(&self, color: Color) -> Gd<Material> {
        let shader = self.plain.get_or_init(|| flat::shader(Depth::Tested, None));
        flat::material(shader, color, 1).upcast()
    }

    pub fn on_top(&self, color: Color) -> Gd<Material> {
        let shader = self.on_top.get_or_init(|| flat::shader(Depth::OnTop, None));
        flat::material(shader, color, 2).upcast()
    }

    /// Overlapping pieces look like one volume.
    pub fn volume(&self, color: Color) -> Gd<Material> {
        let shader = self.volume.get_or_init(|| flat::shader(Depth::Tested, Some(STENCIL)));
        flat::material(shader, color, 0).upcast()
    }
}
