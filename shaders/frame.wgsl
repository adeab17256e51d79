// What every 3D shader knows about the frame. Lengths are in metres, and colours in linear light.
//
// Projects keep copies of these files, so their names stay: the `moon` is the environment's sun, `snow`
// its ground's colour, a `torch` a spot light, a `lamp` a point light and a `splat` a decal.
//
// Fragment shaders seldom read `frame`. Mesa's software driver spends some 25 instructions on each
// number that it fetches from a uniform, and one on a flat varying, so vertex shaders hand them on.

struct Lamp {
    position: vec3f,
    per_range2: f32,
    color: vec3f,
    // The share of its light that leaves in a direction is dot(cone_axis, direction) + cone_offset.
    cone_offset: f32,
    cone_axis: vec3f,
    falloff_m2: f32,
}

struct Frame {
    clip_from_world: mat4x4f,
    moon_from_world: mat4x4f,
    eye: vec3f,
    // 1, or 0 for an orthographic camera.
    perspective: f32,
    right: vec3f,
    // The size of a drawn pixel one metre ahead.
    pixel_step: f32,
    up: vec3f,
    time_s: f32,
    forward: vec3f,
    exposure: f32,
    render_px: vec2f,
    target_px: vec2f,
    zenith: vec3f,
    fog_start_m: f32,
    horizon: vec3f,
    fog_per_m: f32,
    ambient: vec3f,
    star_brightness: f32,
    to_moon: vec3f,
    moon_radius: f32,
    moonlight: vec3f,
    moon_texel_m: f32,
    moon_disc: vec3f,
    bloom: f32,
    snow: vec3f,
    // Ground is marked as too steep, or is rock, where its normal's y is below these.
    marked_below_y: f32,
    rock: vec3f,
    rock_below_y: f32,
    aurora_hem: vec3f,
    aurora_yaw: f32,
    aurora_top: vec3f,
    lamp_count: u32,
    lamps: array<Lamp, 48>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// It tiles. Red and green hold the slope of drifts, blue broad patches and alpha grain, all about 0.5.
@group(0) @binding(1) var noise_texture: texture_2d<f32>;
@group(0) @binding(2) var noise_sampler: sampler;
@group(0) @binding(3) var moon_shadows: texture_depth_2d;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

const TAU = 6.2831853;
// The depth that the scene's alpha holds where there is only sky.
const SKY_M = 10000.0;
// The Milky Way is the great circle about this axis.
const GALAXY_AXIS = vec3f(0.72, 0.48, 0.5);

fn clip_from_world(world: vec3f) -> vec4f {
    return frame.clip_from_world * vec4f(world, 1.0);
}

// How far ahead of the eye a point is. The scene's alpha holds this.
fn depth_of(world: vec3f) -> f32 {
    return dot(world - frame.eye, frame.forward);
}

// The way that a point of the picture looks. It reaches a depth of 1.
fn view_direction(clip: vec2f) -> vec3f {
    let half_size = vec2f(frame.target_px.x / frame.target_px.y, 1.0) * frame.render_px.y / 2.0;
    let across = clip * half_size * frame.pixel_step * frame.perspective;
    return frame.forward + frame.right * across.x + frame.up * across.y;
}

fn sky_color(direction: vec3f, zenith: vec3f, horizon: vec3f, star_brightness: f32) -> vec3f {
    let low = 1.0 - saturate(direction.y);
    let low2 = low * low;
    let off_band = dot(direction, GALAXY_AXIS);
    let band = saturate(1.0 - off_band * off_band * 9.0);
    let galaxy = band * band * band * (1.0 - low2) * min(star_brightness, 1.5);
    return mix(zenith, horizon, low2 * low2) + vec3f(0.005, 0.005, 0.009) * galaxy;
}

// The share of a thing's light that the fog hides.
fn fog_at(distance_m: f32) -> f32 {
    let share = saturate((distance_m - frame.fog_start_m) * frame.fog_per_m);
    return share * (2.0 - share) * mix(share, 1.0, 0.6);
}

// Near enough to sRGB's curve for the colours of things.
fn linear_from_srgb(color: vec3f) -> vec3f {
    return color * (color * (color * 0.3053 + 0.6822) + 0.0125);
}

fn hash(seed: u32) -> u32 {
    var bits = seed * 0x9e3779b1u;
    bits = (bits ^ (bits >> 15u)) * 0x85ebca6bu;
    return bits ^ (bits >> 13u);
}

// From 0 to 1.
fn random(seed: u32) -> f32 {
    return f32(i32(hash(seed) >> 8u)) / 16777216.0;
}

fn random_in_cell(point: vec2f) -> f32 {
    let cell = bitcast<vec2u>(vec2i(floor(point)));
    return random(cell.x + cell.y * 0x27d4eb2fu);
}

// The corners of a strip of two triangles, from -1 to 1.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

// The corners of one triangle that covers the picture.
fn screen_corner(index: u32) -> vec2f {
    return quad_corner(index) * 2.0 + 1.0;
}
