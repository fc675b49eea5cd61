//! The flat, see-through materials that the editor's drawings use.

use std::cell::OnceCell;

use godot::classes::{Material, Shader, ShaderMaterial};
use godot::prelude::*;

/// Each shader is compiled when it is first used.
#[derive(Default)]
pub struct Paint {
    plain: OnceCell<Gd<Shader>>,
    on_top: OnceCell<Gd<Shader>>,
    volume: OnceCell<Gd<Shader>>,
}

impl Paint {
    pub fn plain(&self, color: Color) -> Gd<Material> {
        material(&self.plain, ";", color, 1)
    }

    /// It shows through whatever is in front of it.
    pub fn on_top(&self, color: Color) -> Gd<Material> {
        material(&self.on_top, ", depth_test_disabled;", color, 2)
    }

    /// The stencil lets each pixel be tinted once, so that overlapping pieces look like one volume.
    /// Its value is one that a game's own materials are unlikely to use.
    pub fn volume(&self, color: Color) -> Gd<Material> {
        material(&self.volume, "; stencil_mode read, write, compare_not_equal, 251;", color, 0)
    }
}

fn material(shader: &OnceCell<Gd<Shader>>, modes: &str, color: Color, order: i32) -> Gd<Material> {
    let compile = || {
        let mut shader = Shader::new_gd();
        shader.set_code(&format!(
            "shader_type spatial;
            render_mode unshaded, cull_disabled, fog_disabled{modes}
            uniform vec4 color : source_color;
            void fragment() {{ ALBEDO = color.rgb; ALPHA = color.a; }}"
        ));
        shader
    };
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(shader.get_or_init(compile));
    material.set_shader_parameter("color", &color.to_variant());
    material.set_render_priority(order);
    material.upcast()
}
