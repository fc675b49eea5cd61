//! Unlit, see-through materials of one colour, for the editor's drawings and the game's.
//!
//! A volume's pieces overlap, so a stencil lets each pixel be tinted once. That needs a shader:
//! a StandardMaterial3D will read the stencil or write it, but not both.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;

#[derive(Clone, Copy)]
pub enum Depth {
    Tested,
    /// It shows through whatever is in front of it.
    OnTop,
}

pub fn shader(depth: Depth, stencil: Option<usize>) -> Gd<Shader> {
    let depth = match depth {
        Depth::Tested => "",
        Depth::OnTop => ", depth_test_disabled",
    };
    let stencil = stencil
        .map(|value| format!("stencil_mode read, write, compare_not_equal, {value};"))
        .unwrap_or_default();
    let mut shader = Shader::new_gd();
    shader.set_code(&format!(
        "shader_type spatial;
        render_mode unshaded, cull_disabled, fog_disabled{depth};
        {stencil}
        uniform vec4 color : source_color;
        void fragment() {{ ALBEDO = color.rgb; ALPHA = color.a; }}"
    ));
    shader
}

pub fn material(shader: &Gd<Shader>, color: Color, priority: i32) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(shader);
    material.set_shader_parameter("color", &color.to_variant());
    material.set_render_priority(priority);
    material
}
