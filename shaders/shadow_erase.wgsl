// Empties the part of a shadow map that the scissor rectangle leaves. A pass can only clear all of it.

@vertex
fn erase_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}
