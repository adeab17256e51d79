// Up to four materials, blended over the ground. Each number of a vec4 is one material's.

struct Paint {
    reds: vec4f,
    greens: vec4f,
    blues: vec4f,
    // The repeats of each texture in a metre.
    repeats_per_m: vec4f,
    // From a place in the world to one in `paint_weights`, whose middle is the origin.
    uv_per_m: vec2f,
    // A byte for each material: one of the looks below, or 0 if there is no such material.
    looks: u32,
}

@group(2) @binding(0) var<uniform> paint: Paint;
@group(2) @binding(1) var paint_weights: texture_2d<f32>;
@group(2) @binding(2) var paint_sampler: sampler;
// Each material's texture, which is white if it has none.
@group(2) @binding(3) var first_texture: texture_2d<f32>;
@group(2) @binding(4) var second_texture: texture_2d<f32>;
@group(2) @binding(5) var third_texture: texture_2d<f32>;
@group(2) @binding(6) var fourth_texture: texture_2d<f32>;
@group(2) @binding(7) var texture_sampler: sampler;

// Whether any has one.
override TEXTURED: bool = true;

const EARTH = 1.0;
const STONE = 2.0;
const GRASS = 3.0;
const ICE = 4.0;
const SNOW = 5.0;
const TEXTURE = 6.0;

// The sizes of the noise texture on the ground, for patches and for grain.
const BROAD_TILE_M = 9.0;
const FINE_TILE_M = 2.3;
const COBBLE_M = vec2f(0.52, 0.38);
const STEEP_MARK = vec3f(0.55, 0.04, 0.015);

@vertex
fn paint_vertex(@location(0) world: vec3f, @location(1) normal: vec3f) -> Surface {
    var ground = surface_to_shade(world, normal);
    ground.place = vec4f(world, frame.marked_below_y);
    ground.color = paint.reds;
    ground.glow = paint.greens;
    ground.pattern = paint.blues;
    ground.tints.w = paint.looks;
    return ground;
}

struct Cobble {
    // From 0 in a joint to 1 on a stone, or their mean where they are too small to see.
    face: f32,
    tone: f32,
    slope: vec2f,
}

fn cobble_at(place_m: vec2f, pixel_m: f32) -> Cobble {
    let course = floor(place_m.y / COBBLE_M.y);
    let stagger = random_in_cell(vec2f(course, 0.0));
    let cell = vec2f(place_m.x / (COBBLE_M.x * (0.8 + 0.5 * stagger)) + stagger * 7.0, place_m.y / COBBLE_M.y);
    let across = fract(cell) * 2.0 - 1.0;
    let rim = across * across * across;
    let sharpness = saturate(1.4 - pixel_m * 7.0);
    let face = saturate((0.92 - dot(rim, rim)) / (0.3 + pixel_m * 14.0));
    return Cobble(mix(0.68, face, sharpness), (random_in_cell(cell) - 0.5) * sharpness, rim * sharpness);
}

// From 0 to 1 on a crack. They run three ways, each in its own patches.
fn cracks_at(place_m: vec2f, patches: f32, pixel_m: f32) -> f32 {
    let spacing_m = vec3f(2.3, 3.1, 1.7);
    let across_m = place_m.x * vec3f(0.94, -0.42, -0.6) + place_m.y * vec3f(0.34, 0.91, -0.8);
    let to_crack_m = abs(fract(across_m / spacing_m) - 0.5) * spacing_m;
    let width_m = 0.014 + pixel_m;
    let strength = saturate(vec3f(patches, -patches, 0.04 - abs(patches)) * 9.0 + 0.45);
    return dot(saturate(1.0 - to_crack_m / width_m), strength) * sqrt(0.014 / width_m);
}

@fragment
fn paint_fragment(ground: Surface) -> @location(0) vec4f {
    let world = ground.place.xyz;
    let slope = ground.normal.xyz;
    let pixel_m = ground.light.w;
    let looks = round(unpack4x8unorm(ground.tints.w) * 255.0);
    let painted = textureSampleLevel(paint_weights, paint_sampler, world.xz * paint.uv_per_m + 0.5, 0.0) * min(looks, vec4f(1.0));

    // A cliff takes the patterns from the side.
    let on_cliff = vec2f(select(world.x, world.z, abs(slope.x) > abs(slope.z)), world.y);
    let place_m = select(world.xz, on_cliff, slope.y < 0.6);
    let broad = textureSampleBias(noise_texture, noise_sampler, place_m / BROAD_TILE_M, -1.0) - 0.5;
    let fine = textureSampleBias(noise_texture, noise_sampler, place_m.yx / FINE_TILE_M, -1.0) - 0.5;
    let grain_m = bitcast<f32>(bitcast<u32>(max(pixel_m * 2.2, 0.005)) & 0x7f800000u);
    let grain = random_in_cell(place_m / grain_m);
    let cobble = cobble_at(place_m + vec2f(fine.b, broad.b) * vec2f(0.14, 0.3), pixel_m);

    // Where two materials meet, one or the other wins in patches: a plain blend would look like fog.
    let ragged = broad.b * 0.7 + fine.b * 0.6 + fine.a * 0.25;
    var weights = painted * max(1.0 + vec4f(ragged, -ragged, fine.b - broad.a, broad.a - fine.b) * 1.3, vec4f(0.1));
    weights *= weights;
    weights *= weights;
    weights /= dot(weights, vec4f(1.0)) + 1e-12;
    let earth = dot(weights, vec4f(looks == vec4f(EARTH)));
    let stone = dot(weights, vec4f(looks == vec4f(STONE)));
    let grass = dot(weights, vec4f(looks == vec4f(GRASS)));
    let ice = dot(weights, vec4f(looks == vec4f(ICE)));
    let snow = dot(weights, vec4f(looks == vec4f(SNOW)));

    let grit = step(0.97, grain) * saturate(1.0 - pixel_m * 20.0);
    let crack = cracks_at(place_m + vec2f(broad.b, fine.b * 0.15) * 0.5, broad.b, pixel_m);
    let tufts = fine.a * 1.5 + broad.a * 0.7 + (grain - 0.5) * 0.5;
    let shade = dot(weights, vec4f(looks == vec4f(TEXTURE)))
        + earth * (0.95 + 0.75 * broad.b + 0.6 * fine.b + 0.45 * fine.a + 0.2 * (grain - 0.5) + 0.7 * grit)
        + stone * mix(0.3, 1.12 + 0.55 * cobble.tone + 0.5 * fine.a + 0.5 * broad.b, cobble.face)
        + grass * (1.0 + tufts + 0.5 * fine.b)
        + ice * (0.92 - 0.45 * abs(broad.b) + 0.2 * fine.b + 0.1 * fine.a)
        + snow * (0.92 + 0.1 * grain + 0.14 * broad.b - 0.6 * broad.g);
    let dry = 1.0 + vec3f(1.3, 0.45, 0.0) * (grass * broad.b);
    let sparkle = step(0.996, grain) * saturate(1.3 - ground.normal.w / 14.0) * (snow + 0.2 * ice);
    var texels = mat3x4f(vec4f(1.0), vec4f(1.0), vec4f(1.0));
    if TEXTURED {
        let upright_m = place_m * vec2f(1.0, select(1.0, -1.0, slope.y < 0.6));
        texels = transpose(mat4x3f(
            textureSample(first_texture, texture_sampler, upright_m * paint.repeats_per_m.x).rgb,
            textureSample(second_texture, texture_sampler, upright_m * paint.repeats_per_m.y).rgb,
            textureSample(third_texture, texture_sampler, upright_m * paint.repeats_per_m.z).rgb,
            textureSample(fourth_texture, texture_sampler, upright_m * paint.repeats_per_m.w).rgb,
        ));
    }
    let color = weights * mat3x4f(ground.color * texels[0], ground.glow * texels[1], ground.pattern * texels[2]);
    let albedo = color * dry * max(shade, 0.15) + (ice * crack * 0.3 + sparkle);

    let bump = fine.gr * (0.8 * earth + 1.2 * grass + 0.3 * stone) + broad.rg * (0.55 * snow + 0.3 * earth) - cobble.slope * (0.3 * stone);
    let roughness = 0.85 - 0.62 * ice - 0.3 * snow - 0.25 * stone * cobble.face;
    let lit = shaded(ground, pixel_of(ground), normalize(slope - vec3f(bump.x, 0.0, bump.y)), albedo, roughness);

    // Thin paint shows first on what stands out: cobbles and tufts. None shows none, and full paint all.
    let amount = saturate(dot(painted, vec4f(1.0)));
    let relief = ragged + stone * (cobble.face - 0.68 + cobble.tone) * 0.5 + grass * tufts * 0.5;
    let edge = saturate((amount - 0.5 + relief * 3.0 * amount * (1.0 - amount)) * 3.2 + 0.5);
    let cover = mix(edge, amount, 0.25);

    let stripe = step(0.5, fract(world.x + world.y + world.z));
    let mark = select(0.0, 0.6 + 0.35 * stripe, slope.y < ground.place.w);
    return vec4f(seen(ground, mix(lit, STEEP_MARK, mark)).rgb * cover, cover);
}
