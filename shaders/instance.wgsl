// One solid, as the colour pass and the shadow maps both place it.

struct Instance {
    // The centre, then its own light.
    @location(3) center: vec4f,
    @location(4) rotation: vec4f,
    // The size, then the number of its finish.
    @location(5) size: vec4f,
    // The sRGB colour, then 0, or 0.5 if the viewer holds it, or 1 if it is selected.
    @location(6) color: vec4f,
}

fn rotate(rotation: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn world_from_model(instance: Instance, point: vec3f) -> vec3f {
    return instance.center.xyz + rotate(instance.rotation, point * instance.size.xyz);
}
