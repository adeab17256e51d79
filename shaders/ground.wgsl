// Ground with ripples, grain and perhaps glitter, and rock where it is steep.

// The size of the noise texture on the ground.
const DRIFT_TILE_M = 9.0;
// The soil where no cover has fallen, as a share of the rock's colour.
const BARE_SOIL = vec3f(0.95, 0.72, 0.5);
const STEEP_MARK = vec3f(0.55, 0.04, 0.015);

@vertex
fn ground_vertex(@location(0) world: vec3f, @location(1) normal: vec3f) -> Surface {
    var ground = surface_to_shade(world, normal);
    ground.place = vec4f(world, 0.0);
    // It gives off no light, and this varying is flat.
    ground.glow = vec4f(frame.rock, frame.rock_below_y);
    ground.pattern.x = frame.marked_below_y;
    ground.pattern.y = details.glitter;
    return ground;
}

// A number for each grain. Grains double in size with distance, to stay about a pixel wide.
fn grain_at(world: vec3f, pixel_m: f32) -> f32 {
    let grain_m = bitcast<f32>(bitcast<u32>(pixel_m * 2.2) & 0x7f800000u);
    return random_in_cell(world.xz * (1.0 / grain_m));
}

@fragment
fn ground_fragment(ground: Surface) -> @location(0) vec4f {
    let world = ground.place.xyz;
    let slope = ground.normal.xyz;
    let depth_m = ground.normal.w;
    let steepness = ground.glow.w - slope.y;
    // A cliff takes the pattern from the side, where the drifts' streaks become strata.
    let on_cliff = vec2f(select(world.x, world.z, abs(slope.x) > abs(slope.z)), world.y * 1.4);
    let uv = select(world.xz, on_cliff, steepness > 0.03) / DRIFT_TILE_M;
    let noise = textureSampleBias(noise_texture, noise_sampler, uv, -1.0) - 0.5;

    let pixel = pixel_of(ground);
    let bare = (1.0 - cover_reaching(pixel, noise.b + noise.a)) * details.has_cover;
    let rock = saturate((steepness + noise.b * 0.22) * 16.0 + 0.5);
    let normal = normalize(slope - vec3f(noise.r, noise.g * rock, noise.g) * (0.55 + 0.5 * rock));
    let grain = grain_at(world, ground.light.w);
    let soil = unpack_tint(ground.tints.w) * (0.92 + 0.1 * grain + 0.14 * noise.b - 0.6 * noise.g);
    let stone = ground.glow.rgb * max(1.0 + 0.8 * noise.a + noise.b - 2.6 * noise.g, 0.2);

    // One grain in 250 is a facet, which flashes as the eye moves.
    let flash = saturate(abs(fract(grain * 7919.0 + depth_m * 0.6) - 0.5) * 4.0 - 1.0);
    let glitter = step(0.996, grain) * flash * saturate(1.3 - depth_m / 14.0) * 2.5 * ground.pattern.y;
    var top = soil + glitter;
    if LIGHTING == IN_FULL {
        top = mix(top, ground.glow.rgb * BARE_SOIL * (0.9 + 0.25 * grain + 0.6 * noise.b + 0.5 * noise.a), bare);
    }
    let color = shaded(ground, pixel, normal, mix(top, stone, rock), mix(0.55, 0.85, max(rock, bare)));

    let stripe = step(0.5, fract(world.x + world.y + world.z));
    let is_marked = slope.y < ground.pattern.x;
    return seen(ground, mix(color, STEEP_MARK, select(0.0, 0.6 + 0.35 * stripe, is_marked)));
}
