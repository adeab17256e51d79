// The shadowed torches that reach this draw, listed from the first.

struct Torch {
    position: vec3f,
    range_m: f32,
    // `right` and `down` are scaled so that the cone is where x² + y² < z².
    right: vec3f,
    // The square of the share of the cone's radius at which it starts to fade.
    inner2: f32,
    down: vec3f,
    beam: f32,
    forward: vec3f,
    // The size of a shadow texel one metre ahead.
    texel_per_m: f32,
    color: vec3f,
    falloff_m2: f32,
}

struct Torches {
    first: Torch,
    second: Torch,
    third: Torch,
}

@group(1) @binding(0) var<uniform> torches: Torches;
@group(1) @binding(1) var first_shadows: texture_depth_2d;
@group(1) @binding(2) var second_shadows: texture_depth_2d;
@group(1) @binding(3) var third_shadows: texture_depth_2d;

const TORCH_NEAR_M = 0.05;

fn torch_from_world(torch: Torch, offset: vec3f) -> vec3f {
    return vec3f(dot(offset, torch.right), dot(offset, torch.down), dot(offset, torch.forward));
}

// How much of the torch's light gets to a point in its own space: cone, range and shadow.
fn torch_reach(torch: Torch, shadows: texture_depth_2d, point: vec3f, distance2: f32) -> f32 {
    let per_depth = 1.0 / max(point.z, 1e-4);
    let across = point.xy * per_depth;
    let radius2 = dot(across, across) + step(point.z, 0.0);
    let rim = saturate((1.0 - radius2) / (1.0 - torch.inner2));
    let hot_spot = saturate(1.0 - radius2 * 2.5);
    let cone = rim * rim * rim * (0.55 + 0.75 * hot_spot * hot_spot);
    let range = saturate(1.0 - distance2 / (torch.range_m * torch.range_m));
    let lit = textureSampleCompareLevel(shadows, shadow_sampler, across * 0.5 + 0.5, TORCH_NEAR_M * per_depth);
    return cone * range * range * lit;
}
