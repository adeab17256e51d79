// Light at each pixel, for Medium and High: a diffuse part and a GGX highlight from the moon, the lamps
// and the torches, each through a soft shadow. `shaded` picks between this and surface.wgsl's.

const AT_VERTICES = 0u;
// For Low, on a model whose triangles are too large to light at their corners.
const WITH_PLAIN_SHADOWS = 1u;
const IN_FULL = 2u;
override LIGHTING: u32 = IN_FULL;
// Whether the moon gives any light.
override MOONLIT: bool = true;

struct ShadowViews {
    // The moon's maps of what is near the eye, which hold what moves too. The first is the finer.
    near_from_world: array<mat4x4f, 2>,
    // The view from straight above.
    sky_from_world: mat4x4f,
    near_texel_m: vec2f,
    // The share of a lamp's face that its quarter turn covers. The rest is a border for the filter.
    lamp_face_share: f32,
    lamp_texel_per_m: f32,
    // For each of the frame's lamps, x is its layer of `lamp_shadows`, or -1.
    lamp_layers: array<vec4f, 48>,
}

@group(0) @binding(7) var<uniform> shadow_views: ShadowViews;
// A lamp's six faces lie in three columns, for x, y and z, and two rows, for plus and minus.
@group(0) @binding(8) var lamp_shadows: texture_depth_2d_array;
@group(0) @binding(9) var near_moon_shadows: texture_depth_2d_array;
@group(0) @binding(10) var sky_shadows: texture_depth_2d;

const GRID_SIDE = 31;

struct LampGrid {
    corner: vec2f,
    squares_per_m: vec2f,
    // Rows along x. In a square's x and y, a bit is set for each of the frame's lamps that reaches it.
    squares: array<vec4u, GRID_SIDE * GRID_SIDE>,
}

@group(0) @binding(11) var<uniform> lamp_grid: LampGrid;

const LAMP_NEAR_M = 0.02;
// A shadow is the mean of three by three samples this many texels apart.
const TAP_TEXELS = 1.2;
// It is looked up this many texels off the surface, which would otherwise shade itself.
const LIFT_TEXELS = 2.0;
// What is at least this far overhead keeps off cover, and some of the sky's light.
const SHELTER_M = 0.5;
const SHELTERED_AMBIENT = 0.55;
// What stands within this distance takes some of that light too, which sets it on the ground.
const CROWDING_M = 1.1;
const CROWDING_TAPS = 12;

// Where a pixel is.
struct Pixel {
    world: vec3f,
    // The surface's own normal, with no bumps.
    normal: vec3f,
    // From 0 under a roof to 1 under open sky.
    open_sky: f32,
}

// What it is made of.
struct Substance {
    normal: vec3f,
    albedo: vec3f,
    roughness: f32,
    metallic: f32,
}

fn tap_offset(tap: i32) -> vec2f {
    return vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * TAP_TEXELS;
}

fn soft_shadow(shadows: texture_depth_2d, point: vec3f) -> f32 {
    let texel = 1.0 / vec2f(textureDimensions(shadows));
    var sum = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        sum += textureSampleCompareLevel(shadows, shadow_sampler, point.xy + tap_offset(tap) * texel, point.z);
    }
    return sum / 9.0;
}

fn soft_shadow_in(shadows: texture_depth_2d_array, layer: i32, point: vec3f) -> f32 {
    let texel = 1.0 / vec2f(textureDimensions(shadows));
    var sum = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        sum += textureSampleCompareLevel(shadows, shadow_sampler, point.xy + tap_offset(tap) * texel, layer, point.z);
    }
    return sum / 9.0;
}

// A point in the map of a light whose rays are parallel. What is past the far side is lit.
fn in_flat_map(map_from_world: mat4x4f, world: vec3f) -> vec3f {
    let clip = map_from_world * vec4f(world, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, max(clip.z, 0.0));
}

fn pixel_at(world: vec3f, normal: vec3f) -> Pixel {
    if LIGHTING != IN_FULL {
        return Pixel(world, normal, 1.0);
    }
    // A wall looks at the sky from a little way off, or its own top would shelter it.
    let from_here = world + vec3f(normal.x * 0.4, SHELTER_M, normal.z * 0.4);
    return Pixel(world, normal, soft_shadow(sky_shadows, in_flat_map(shadow_views.sky_from_world, from_here)));
}

// `Surface` has no room for a place in the world, so that is found again from the depth.
fn pixel_of(surface: Surface) -> Pixel {
    let depth_m = surface.normal.w;
    let aspect = frame.target_px.x / frame.target_px.y;
    let in_picture = (surface.clip.xy / frame.render_px - 0.5) * vec2f(aspect, -1.0);
    let across = in_picture * (frame.render_px.y * frame.pixel_step * mix(1.0, depth_m, frame.perspective));
    let world = frame.eye + frame.forward * depth_m + frame.right * across.x + frame.up * across.y;
    return pixel_at(world, normalize(surface.normal.xyz));
}

// How much cover gets to a pixel. `noise` is about 0, and makes the edge ragged.
fn cover_reaching(pixel: Pixel, noise: f32) -> f32 {
    if LIGHTING != IN_FULL {
        return 1.0;
    }
    return smoothstep(0.1, 0.32, pixel.open_sky + noise * 1.6 * pixel.open_sky * (1.0 - pixel.open_sky));
}

fn moon_reaching(pixel: Pixel) -> f32 {
    if LIGHTING != IN_FULL {
        let point = in_flat_map(frame.moon_from_world, pixel.world + pixel.normal * frame.moon_texel_m);
        return textureSampleCompareLevel(moon_shadows, shadow_sampler, point.xy, point.z);
    }
    let lift = pixel.normal * LIFT_TEXELS;
    let fine = in_flat_map(shadow_views.near_from_world[0], pixel.world + lift * shadow_views.near_texel_m.x);
    let wide = in_flat_map(shadow_views.near_from_world[1], pixel.world + lift * shadow_views.near_texel_m.y);
    let is_fine = all(abs(fine.xy - 0.5) < vec2f(0.49));
    if is_fine || all(abs(wide.xy - 0.5) < vec2f(0.49)) {
        return soft_shadow_in(near_moon_shadows, select(1, 0, is_fine), select(wide, fine, is_fine));
    }
    return soft_shadow(moon_shadows, in_flat_map(frame.moon_from_world, pixel.world + lift * frame.moon_texel_m));
}

fn lamp_reaching(pixel: Pixel, from_lamp: vec3f, layer: f32) -> f32 {
    if LIGHTING != IN_FULL || layer < 0.0 {
        return 1.0;
    }
    // The map holds every triangle, and a far surface that is drawn with fewer may lie a pixel under them.
    let pixel_m = frame.pixel_step * mix(1.0, depth_of(pixel.world), frame.perspective);
    let offset = from_lamp + pixel.normal * max(LIFT_TEXELS * shadow_views.lamp_texel_per_m * length(from_lamp), pixel_m);
    let reach = abs(offset);
    let is_x = reach.x >= max(reach.y, reach.z);
    let is_y = !is_x && reach.y >= reach.z;
    // Across the face, down it, and along its axis.
    let point = select(select(offset, offset.zxy, is_y), offset.yzx, is_x);
    let face = vec2f(select(select(2.0, 1.0, is_y), 0.0, is_x), f32(point.z < 0.0));
    let on_face = point.xy / vec2f(abs(point.z), point.z) * shadow_views.lamp_face_share;
    let uv = (face + on_face * 0.5 + 0.5) / vec2f(3.0, 2.0);
    return soft_shadow_in(lamp_shadows, i32(layer), vec3f(uv, LAMP_NEAR_M / abs(point.z)));
}

// The share of a light from `toward` that goes on to the eye, before the surface's slant is counted.
fn reflected(substance: Substance, toward: vec3f, to_eye: vec3f) -> vec3f {
    let halfway = normalize(toward + to_eye);
    let width = max(substance.roughness * substance.roughness, 0.012);
    let along = saturate(dot(substance.normal, halfway));
    let spread = along * along * (width * width - 1.0) + 1.0;
    let facing = saturate(vec2f(dot(substance.normal, toward), dot(substance.normal, to_eye)));
    let unmasked = 0.5 / max(mix(2.0 * facing.x * facing.y, facing.x + facing.y, width), 1e-3);
    let highlight = min(width * width / (spread * spread) * unmasked, 400.0);
    return scattered(substance) + mirrored(substance, dot(halfway, to_eye)) * highlight;
}

// Metal has no surroundings to mirror here but the sky, so a rough one keeps most of its colour.
fn scattered(substance: Substance) -> vec3f {
    return substance.albedo * (1.0 - substance.metallic * (1.0 - 0.75 * substance.roughness));
}

// Schlick's Fresnel term, which a rough surface has less of.
fn mirrored(substance: Substance, facing: f32) -> vec3f {
    let head_on = mix(vec3f(0.04), substance.albedo, substance.metallic);
    let grazing = 1.0 - saturate(facing);
    let edge = max(vec3f(1.0 - substance.roughness), head_on);
    return mix(head_on, edge, grazing * grazing * grazing * grazing * grazing);
}

// The share of the sky that is open round a pixel, from a spiral of samples that turns from place to place.
fn sky_around(pixel: Pixel) -> f32 {
    if LIGHTING != IN_FULL {
        return 1.0;
    }
    let middle = pixel.world + vec3f(pixel.normal.x, 0.0, pixel.normal.z) * (CROWDING_M + 0.15);
    let turn = TAU * random_in_cell((pixel.world.xz + pixel.world.y * vec2f(0.71, 0.43)) * 300.0);
    var sum = 0.0;
    for (var tap = 0; tap < CROWDING_TAPS; tap++) {
        let reach_m = CROWDING_M * (f32(tap) + 0.5) / f32(CROWDING_TAPS);
        let angle = turn + f32(tap) * 2.39996;
        // The further off something is, the taller it must be to count.
        let point = in_flat_map(shadow_views.sky_from_world, middle + vec3f(cos(angle), 0.0, sin(angle)) * reach_m + vec3f(0.0, 0.2 + reach_m, 0.0));
        sum += textureSampleCompareLevel(sky_shadows, shadow_sampler, point.xy, point.z);
    }
    return sum / f32(CROWDING_TAPS);
}

fn sky_light(pixel: Pixel, substance: Substance, to_eye: vec3f) -> vec3f {
    let up = substance.normal.y;
    // The ground throws some moonlight back onto walls, which would otherwise be black in its shadow.
    let ambient = frame.ambient * (0.8 + 0.2 * up) + frame.moonlight * 0.11 * (1.0 - up);
    let bounce = reflect(-to_eye, substance.normal);
    let sky = sky_color(bounce, frame.zenith, frame.horizon, 0.0) * pixel.open_sky;
    let image = mix(ambient, sky, saturate(bounce.y * 6.0 + 0.5) * (1.0 - substance.roughness));
    let gloss = mirrored(substance, dot(substance.normal, to_eye)) * (1.0 - 0.75 * substance.roughness);
    return (scattered(substance) * ambient + gloss * image) * mix(SHELTERED_AMBIENT, 1.0, smoothstep(0.2, 1.0, sky_around(pixel)));
}

// The set of lamps that may reach a point.
fn lamps_near(world: vec3f) -> vec2u {
    let square = clamp(vec2i((world.xz - lamp_grid.corner) * lamp_grid.squares_per_m), vec2i(0), vec2i(GRID_SIDE - 1));
    return lamp_grid.squares[square.y * GRID_SIDE + square.x].xy;
}

// Takes a lamp out of a set that has one, and returns its index.
fn take_lamp(lamps: ptr<function, vec2u>) -> u32 {
    let is_low = (*lamps).x != 0u;
    let bits = select((*lamps).y, (*lamps).x, is_low);
    let lowest = bits & (0u - bits);
    *lamps ^= select(vec2u(0u, lowest), vec2u(lowest, 0u), is_low);
    // WebGL2 has no `firstTrailingBit`, but a float's exponent tells the same.
    return (bitcast<u32>(f32(lowest)) >> 23u) - 127u + select(32u, 0u, is_low);
}

fn lamp_light(pixel: Pixel, substance: Substance, to_eye: vec3f) -> vec3f {
    var light = vec3f(0.0);
    var lamps = lamps_near(pixel.world);
    while (lamps.x | lamps.y) != 0u {
        let index = take_lamp(&lamps);
        let lamp = frame.lamps[index];
        let offset = lamp.position - pixel.world;
        let distance2 = dot(offset, offset);
        let toward = offset * inverseSqrt(distance2 + 1e-6);
        let cone = saturate(lamp.cone_offset - dot(lamp.cone_axis, toward));
        // A lamp has a size, so it lights a surface at a slant a little more than a point would.
        let facing = saturate(dot(substance.normal, toward) * 0.88 + 0.12) * saturate(dot(pixel.normal, toward) * 12.0);
        let strength = within_range(distance2 * lamp.per_range2) * cone * cone * facing / (distance2 + lamp.falloff_m2);
        if strength > 0.0 {
            let reaching = lamp_reaching(pixel, -offset, shadow_views.lamp_layers[index].x);
            light += lamp.color * reflected(substance, toward, to_eye) * (strength * reaching);
        }
    }
    return light;
}

fn torch_light_at(torch: Torch, shadows: texture_depth_2d, pixel: Pixel, substance: Substance, to_eye: vec3f) -> vec3f {
    let offset = torch.position - pixel.world;
    let distance2 = dot(offset, offset);
    let toward = offset * inverseSqrt(distance2 + 1e-6);
    let point = torch_from_world(torch, pixel.normal * (LIFT_TEXELS * sqrt(distance2) * torch.texel_per_m) - offset);
    let facing = saturate(dot(substance.normal, toward)) * saturate(dot(pixel.normal, toward) * 30.0);
    let strength = within_range(distance2 / (torch.range_m * torch.range_m)) / (distance2 + torch.falloff_m2);
    // Most pixels are outside the cone, and a GPU then reads no shadow. The margin is for the filter.
    if facing * strength <= 0.0 || length(point.xy) > 1.02 * point.z {
        return vec3f(0.0);
    }
    var reaching = torch_reach(shadows, point, torch.per_rim2);
    if LIGHTING == IN_FULL {
        let texel = 2.0 * point.z / f32(textureDimensions(shadows).x);
        reaching = 0.0;
        for (var tap = 0; tap < 9; tap++) {
            reaching += torch_reach(shadows, point + vec3f(tap_offset(tap) * texel, 0.0), torch.per_rim2) / 9.0;
        }
    }
    // A rough surface catches more of a grazing light than a smooth one would.
    return torch.color * reflected(substance, toward, to_eye) * (reaching * strength * facing * (1.6 - 0.9 * facing));
}

// All the light that a pixel sends to the eye, but for its own.
fn pixel_light(pixel: Pixel, substance: Substance) -> vec3f {
    let to_eye = normalize(mix(-frame.forward, frame.eye - pixel.world, frame.perspective));
    let facing = saturate(dot(substance.normal, frame.to_moon)) * saturate(dot(pixel.normal, frame.to_moon) * 12.0);
    var light = sky_light(pixel, substance, to_eye) + lamp_light(pixel, substance, to_eye);
    if MOONLIT && facing > 0.0 {
        light += frame.moonlight * reflected(substance, frame.to_moon, to_eye) * (facing * moon_reaching(pixel));
    }
    if TORCHES > 0u {
        light += torch_light_at(torches.first, first_shadows, pixel, substance, to_eye);
    }
    if TORCHES > 1u {
        light += torch_light_at(torches.second, second_shadows, pixel, substance, to_eye);
    }
    if TORCHES > 2u {
        light += torch_light_at(torches.third, third_shadows, pixel, substance, to_eye);
    }
    return light;
}

// As `surface_at`, for a surface that `shaded` is to light. A material may then add to its `light`.
fn surface_to_shade(world: vec3f, normal: vec3f) -> Surface {
    var surface = surface_at(world, normal);
    if LIGHTING != AT_VERTICES {
        surface.light = vec4f(0.0, 0.0, 0.0, surface.light.w);
    }
    return surface;
}

// The light that a surface sends to the eye, in the way of the preset.
fn shaded(surface: Surface, pixel: Pixel, normal: vec3f, albedo: vec3f, roughness: f32) -> vec3f {
    if LIGHTING == AT_VERTICES {
        return albedo * light_on(surface, normal);
    }
    return albedo * surface.light.rgb + pixel_light(pixel, Substance(normal, albedo, roughness, 0.0));
}
