// A model's depth as a light sees it. Holes that alpha cuts let the light through.

struct Caster {
    @builtin(position) clip: vec4f,
    // Its place in the base colour's map, its alpha, and how far it is below the cutaway.
    @location(0) place: vec4f,
}

@vertex
fn caster_vertex(corner: Corner, instance: Instance) -> Caster {
    let world = posed(corner, instance).world;
    let place = vec4f(mapped(0u, corner.uv), corner.color.a * material.base_color.a, corner.copy.y - world.y);
    return Caster(light.clip_from_world * vec4f(world, 1.0), place);
}

@fragment
fn caster_fragment(caster: Caster) {
    let alpha = caster.place.z * textureSample(base_color_map, base_color_sampler, caster.place.xy).a;
    if is_hole(alpha, material.alpha_cutoff, caster.place.w) {
        discard;
    }
}
