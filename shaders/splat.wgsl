// A blot of paint with arms and droplets, on triangles cut from the surface that it hit.

// Paint glows faintly, so that a fight leaves a trace in the dark.
const PAINT_GLOW = 0.14;

// `blot` is the place in the blot, from -1 to 1, and the number that picks its outline.
@vertex
fn splat_vertex(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) blot: vec3f, @location(3) color: vec4f) -> Surface {
    var splat = surface_at(point + normal * 0.004, normal);
    splat.place = vec4f(blot, 0.0);
    splat.color = vec4f(linear_from_srgb(color.rgb), color.a);
    return splat;
}

@fragment
fn splat_fragment(splat: Surface) -> @location(0) vec4f {
    let blot = splat.place;
    let radius = length(blot.xy) + 1e-4;
    // Noise that changes faster round the blot than outward stretches into arms, and breaks into droplets.
    let uv = blot.xy * (0.035 / radius + 0.05) + blot.z * vec2f(7.0, 13.0);
    let noise = textureSampleLevel(noise_texture, noise_sampler, uv, 0.0) - 0.5;
    let thickness = 0.52 - radius + noise.a * radius * 1.5 - saturate(radius - 0.85) * 4.0;
    let cover = saturate(thickness / (fwidth(radius) * 1.5 + 0.01) + 0.5) * splat.color.a;

    let light = light_on(splat, splat.normal.xyz) * 0.7 + PAINT_GLOW;
    return vec4f(seen(splat, splat.color.rgb * light * (0.65 + 0.6 * saturate(thickness))).rgb, 1.0) * cover;
}
