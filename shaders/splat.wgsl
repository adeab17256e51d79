// A blot of paint with arms and droplets, on triangles cut from the surface that it hit.

// Paint glows faintly, so that a fight leaves a trace in the dark.
const PAINT_GLOW = 0.09;

struct Splat {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) light: vec3f,
    @location(3) fog: vec3f,
    @location(4) moon: vec3f,
    // The place in the blot, from -1 to 1, and the number that picks its outline.
    @location(5) blot: vec3f,
    @location(6) @interpolate(flat) color: vec4f,
}

@vertex
fn splat_vertex(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) blot: vec3f, @location(3) color: vec4f) -> Splat {
    let world = point + normal * 0.004;
    let light = vertex_light(world, normal);
    let paint = vec4f(linear_from_srgb(color.rgb), color.a);
    return Splat(clip_from_world(world), world, normal, light, fog_color(world), moon_place(world, normal), blot, paint);
}

@fragment
fn splat_fragment(splat: Splat) -> @location(0) vec4f {
    let radius = length(splat.blot.xy) + 1e-4;
    // Noise that changes faster round the blot than outward stretches into arms, and breaks into droplets.
    let uv = splat.blot.xy * (0.035 / radius + 0.05) + splat.blot.z * vec2f(7.0, 13.0);
    let noise = textureSampleLevel(noise_texture, noise_sampler, uv, 0.0) - 0.5;
    let depth = 0.52 - radius + noise.a * radius * 1.5 - saturate(radius - 0.85) * 4.0;
    let cover = saturate(depth / (fwidth(radius) * 1.5 + 0.01) + 0.5) * splat.color.a;

    let light = splat.light + pixel_light(splat.world, splat.normal, splat.moon) * 0.6 + PAINT_GLOW;
    let color = splat.color.rgb * light * (0.65 + 0.6 * saturate(depth));
    return vec4f(mix(color, splat.fog, fog_at(distance_from_eye(splat.world))), 1.0) * cover;
}
