shader_type spatial;
// Blocks or planks, laid on whichever face is showing.

uniform vec3 light_colour : source_color;
uniform vec3 dark_colour : source_color;
uniform vec2 block_size = vec2(0.8, 0.4);
uniform float joint_width = 0.02;
// How far the mottling is drawn out along a block. Wood has a long grain.
uniform float grain = 1.0;

varying vec3 place;
varying vec3 facing;

float random(vec2 cell) {
	return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

float mottle(vec2 at) {
	vec2 cell = floor(at);
	vec2 within = smoothstep(0.0, 1.0, fract(at));
	float below = mix(random(cell), random(cell + vec2(1, 0)), within.x);
	float above = mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), within.x);
	return mix(below, above, within.y);
}

void vertex() {
	place = VERTEX;
	facing = abs(NORMAL);
}

void fragment() {
	vec2 at = facing.y > 0.7 ? place.xz : facing.x > facing.z ? place.zy : place.xy;
	vec2 grid = at / block_size + 0.5;
	grid.x += floor(grid.y) * 0.5 + random(vec2(floor(grid.y))) * 0.3;
	vec2 inset = (0.5 - abs(fract(grid) - 0.5)) * block_size;
	float face = smoothstep(0.0, joint_width, min(inset.x, inset.y));
	float shade = 0.65 * random(floor(grid)) + 0.35 * mottle(at * vec2(5.0 / grain, 5.0 * grain));
	ALBEDO = mix(dark_colour, light_colour, shade) * mix(0.6, 1.0, face);
	ROUGHNESS = 0.95;
	SPECULAR = 0.15;
}
