// What the passes after the scene share: the textures that they read, and a triangle over the picture.

@group(2) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(1) var glow: texture_2d<f32>;
@group(2) @binding(2) var source_sampler: sampler;

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) exposure: f32,
    @location(2) @interpolate(flat) bloom: f32,
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Screen {
    let corner = screen_corner(index);
    return Screen(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5, frame.exposure, frame.bloom);
}

fn source_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(source, source_sampler, uv, 0.0).rgb;
}

// The depth of the scene at a place in the picture, when `source` is the scene.
fn scene_depth(uv: vec2f) -> f32 {
    return textureLoad(source, vec2i(uv * vec2f(textureDimensions(source))), 0).a;
}
