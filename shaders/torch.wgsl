// The shadowed torches that reach this draw, listed from the first.

struct Torch {
    position: vec3f,
    range_m: f32,
    // `right` and `down` are scaled so that the cone is where x² + y² < z².
    right: vec3f,
    // One over the width of the cone's fading rim, in squares of the share of its radius.
    per_rim2: f32,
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
@group(1) @binding(4) var torch_sampler: sampler_comparison;

const TORCH_NEAR_M = 0.05;

fn torch_from_world(torch: Torch, offset: vec3f) -> vec3f {
    return vec3f(dot(offset, torch.right), dot(offset, torch.down), dot(offset, torch.forward));
}

// How much of a torch's light gets to a point in its own space, through its cone and past shadows.
fn torch_reach(shadows: texture_depth_2d, point: vec3f, per_rim2: f32) -> f32 {
    let per_depth = 1.0 / max(point.z, 1e-4);
    let across = point.xy * per_depth;
    let radius2 = dot(across, across) + step(point.z, 0.0);
    let rim = saturate((1.0 - radius2) * per_rim2);
    let hot_spot = saturate(1.0 - radius2 * 2.5);
    let lit = textureSampleCompareLevel(shadows, torch_sampler, across * 0.5 + 0.5, TORCH_NEAR_M * per_depth);
    return rim * rim * rim * (0.55 + 0.75 * hot_spot * hot_spot) * lit;
}

// Takes a light smoothly to nothing at the end of its range.
fn within_range(share2: f32) -> f32 {
    let left = saturate(1.0 - share2);
    return left * left;
}
