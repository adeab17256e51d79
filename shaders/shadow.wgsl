// Depth as a light sees it.

struct Light {
    clip_from_world: mat4x4f,
}

@group(0) @binding(0) var<uniform> light: Light;

@vertex
fn ground_vertex(@location(0) world: vec3f) -> @builtin(position) vec4f {
    return light.clip_from_world * vec4f(world, 1.0);
}

@vertex
fn solid_vertex(@location(0) point: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return light.clip_from_world * vec4f(world_from_model(instance, point), 1.0);
}
