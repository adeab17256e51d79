// Snow with drifts, grain and glitter, and rock where it is steep.

// The size of the noise texture on the ground.
const DRIFT_TILE_M = 9.0;
const STEEP_MARK = vec3f(1.0, 0.08, 0.03);

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) light: vec3f,
    @location(3) fog: vec3f,
    @location(4) moon: vec3f,
}

@vertex
fn ground_vertex(@location(0) world: vec3f, @location(1) normal: vec3f) -> Ground {
    let light = vertex_light(world, normal);
    return Ground(clip_from_world(world), world, normal, light, fog_color(world), moon_place(world, normal));
}

// A number for each grain of snow. Grains double in size with distance, to stay about a pixel wide.
fn grain_at(world: vec3f, distance_m: f32) -> f32 {
    let pixel_m = frame.pixel_step * mix(1.0, distance_m, frame.perspective);
    let grain_m = bitcast<f32>(bitcast<u32>(pixel_m * 2.5) & 0x7f800000u);
    return random_in_cell(world.xz / grain_m);
}

@fragment
fn ground_fragment(ground: Ground) -> @location(0) vec4f {
    let distance_m = distance_from_eye(ground.world);
    // Shearing by height keeps the pattern from streaking down a cliff.
    let uv = (ground.world.xz + ground.world.y * vec2f(0.6, 0.5)) / DRIFT_TILE_M;
    let noise = textureSampleBias(noise_texture, noise_sampler, uv, -1.0) - 0.5;

    let rock = saturate((frame.rock_below_y - ground.normal.y + noise.b * 0.22) * 16.0 + 0.5);
    let normal = normalize(ground.normal - vec3f(noise.r, 0.0, noise.g) * (0.55 + 1.6 * rock));
    let grain = grain_at(ground.world, distance_m);
    let snow = frame.snow * (0.93 + 0.1 * grain + 0.12 * noise.b - 0.3 * noise.g);
    let albedo = mix(snow, frame.rock * (1.0 + 1.5 * noise.a), rock);

    // One grain in 250 is a facet, which flashes as the eye moves.
    let flash = saturate(abs(fract(grain * 7919.0 + distance_m * 0.6) - 0.5) * 4.0 - 1.0);
    let glitter = step(0.996, grain) * flash * (1.0 - rock) * saturate(1.3 - distance_m / 14.0) * 3.5;
    let direct = pixel_light(ground.world, normal, ground.moon);
    var color = (albedo + glitter) * (ground.light + direct);

    let stripe = step(0.5, fract(ground.world.x + ground.world.y + ground.world.z));
    let marked = step(ground.normal.y * inverseSqrt(dot(ground.normal, ground.normal)), frame.marked_below_y);
    color = mix(color, STEEP_MARK * 0.6, marked * (0.55 + 0.3 * stripe));
    return vec4f(mix(color, ground.fog, fog_at(distance_m)), distance_m);
}
