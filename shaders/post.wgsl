// What the passes after the scene share: the textures that they read, and a triangle over the picture.

@group(2) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(1) var glow: texture_2d<f32>;
@group(2) @binding(2) var source_sampler: sampler;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(linear) uv: vec2f,
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let corner = screen_corner(index);
    return Screen(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5);
}

fn source_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}

// How far away the scene is at a place in the picture, when `source` is the scene.
fn scene_distance(uv: vec2f) -> f32 {
    return textureLoad(source, vec2i(uv * frame.render_px), 0).a;
}
