// egui's triangles. Colours are sRGB-encoded and premultiplied.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Vertex {
    return Vertex(vec4f(clip, 0.0, 1.0), uv, color);
}

@fragment
fn textured(vertex: Vertex) -> @location(0) vec4f {
    return vertex.color * textureSampleLevel(picture, picture_sampler, vertex.uv, 0.0);
}

@fragment
fn plain(vertex: Vertex) -> @location(0) vec4f {
    return vertex.color;
}
