shader_type spatial;
render_mode unshaded, depth_test_disabled, fog_disabled;

uniform float health = 1.0;
uniform float recent_health = 1.0;
uniform float stance = 1.0;

void vertex() {
	// Faces the camera.
	MODELVIEW_MATRIX = mat4(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0), MODELVIEW_MATRIX[3]);
}

void fragment() {
	float along = (UV.x - 0.015) / 0.97;
	vec3 colour = vec3(0.06, 0.05, 0.07);
	if (along > 0.0 && UV.y > 0.1 && UV.y < 0.55) {
		colour = along < health ? vec3(0.9, 0.24, 0.2) : along < recent_health ? vec3(1.0) : colour;
	} else if (along > 0.0 && along < stance && UV.y > 0.65 && UV.y < 0.9) {
		colour = vec3(1.0, 0.78, 0.25);
	}
	ALBEDO = colour;
	ALPHA = 0.92;
}
