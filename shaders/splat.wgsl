// A blot of paint with arms and droplets, on triangles cut from the surface that it hit.

// Paint glows faintly, so that a fight leaves a trace in the dark.
const PAINT_GLOW = 0.14;

// `blot` is the place in the blot, from -1 to 1, and the number that picks its outline. `facing` is the
// normal where it hit: triangles that were each lifted along their own would come apart.
@vertex
fn splat_vertex(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) blot: vec3f, @location(3) color: vec4f, @location(4) facing: vec3f) -> Surface {
    // Far ground and models are drawn with fewer triangles, which may lie a pixel or so over these.
    let lift_m = 0.004 + frame.pixel_step * mix(1.0, depth_of(point), frame.perspective) * 1.5;
    var lifted = point + facing * lift_m;
    if LIGHTING == AT_VERTICES {
        // On Low that is twice as far. The rest is made up toward the eye, so that the paint stays in its place.
        let to_eye = normalize(mix(-frame.forward, frame.eye - point, frame.perspective));
        lifted += to_eye * (lift_m / max(dot(facing, to_eye), 0.3));
    }
    var splat = surface_to_shade(lifted, normal);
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

    let albedo = splat.color.rgb * (0.65 + 0.6 * saturate(thickness));
    let color = shaded(splat, pixel_of(splat), splat.normal.xyz, albedo * 0.7, 0.4) + albedo * PAINT_GLOW;
    return vec4f(seen(splat, color).rgb, 1.0) * cover;
}
