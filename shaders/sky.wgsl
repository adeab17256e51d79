// The sky, its stars, the aurora and the moon. All lie at depth 0, and no fog touches them.

// A star this wide keeps its brightness as it slides between pixels.
const STAR_SIGMA_PX = 0.7;
const STAR_REACH = 3.0;
const AURORA_SEGMENTS = 48.0;

// Drawn pixels in one of the screen's points, and never less than one.
struct PointSize {
    @size(16) px: f32,
}

@group(0) @binding(5) var<uniform> point_size: PointSize;

fn clip_from_direction(direction: vec3f) -> vec4f {
    let clip = frame.clip_from_world * vec4f(direction, 0.0);
    return vec4f(clip.xy, 0.0, clip.w);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
    // Its colour straight up, then the brightness of the stars.
    @location(1) @interpolate(flat) zenith: vec4f,
    @location(2) @interpolate(flat) horizon: vec3f,
}

// Whether the sky is plain in a direction. A project's own `sky_color` may have more to show under the horizon.
fn is_as_horizon(direction: vec3f) -> bool {
    return distance(sky_color(direction, frame.zenith, frame.horizon, frame.star_brightness), frame.horizon) < 1e-5;
}

// The picture starts out in the horizon's colour, so this covers only what is above the horizon.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let bottom = view_direction(vec2f(0.0, -1.0)).y;
    let rise = view_direction(vec2f(0.0)).y - bottom;
    let is_plain = is_as_horizon(vec3f(0.0, -1.0, 0.0)) && is_as_horizon(vec3f(0.995, -0.1, 0.0));
    let left_out = select(0.0, clamp(-bottom / max(rise, 1e-6), 0.0, 2.0), is_plain);
    let corner = screen_corner(index) + vec2f(0.0, left_out);
    return Sky(vec4f(corner, 0.0, 1.0), view_direction(corner), vec4f(frame.zenith, frame.star_brightness), frame.horizon);
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    return vec4f(sky_color(normalize(sky.direction), sky.zenith.rgb, sky.horizon, sky.zenith.a), SKY_M);
}

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) sigmas: vec2f,
    @location(1) @interpolate(flat) color: vec3f,
}

// Each star is one triangle round its disc.
@vertex
fn star_vertex(@builtin(vertex_index) index: u32) -> Star {
    let star = index / 3u;
    let seed = hash(star);
    let turn = TAU * random(seed);
    let height = random(seed + 1u) * 2.0 - 1.0;
    var direction = vec3f(vec2f(cos(turn), sin(turn)) * sqrt(1.0 - height * height), height).xzy;
    // Two in five are drawn in toward the Milky Way.
    let gathered = select(0.0, 0.8, star % 5u < 2u);
    direction = normalize(direction - GALAXY_AXIS * dot(direction, GALAXY_AXIS) * gathered);
    direction *= select(1.0, -1.0, direction.y < 0.0);

    let rank = random(seed + 2u);
    let magnitude = 0.016 + 0.07 * rank * rank * rank + 0.9 * pow(rank, 45.0);
    let tint = mix(vec3f(0.7, 0.82, 1.2), vec3f(1.15, 0.95, 0.75), random(seed + 3u));
    // A picture that is drawn small and enlarged has wider stars, so they are made fainter.
    let enlarged = select(frame.render_px.y / frame.target_px.y, 1.0, point_size.px > 1.0);
    let color = tint * magnitude * enlarged * frame.star_brightness * smoothstep(0.0, 0.25, direction.y);

    let corner = index % 3u;
    let sigmas = select(vec2f(f32(corner) * 3.4641 - 1.73205, -1.0), vec2f(0.0, 2.0), corner == 2u) * STAR_REACH;
    let center = clip_from_direction(direction);
    let clip = center + vec4f(sigmas * STAR_SIGMA_PX * point_size.px * 2.0 / frame.render_px * center.w, 0.0, 0.0);
    return Star(clip, sigmas, color);
}

@fragment
fn star_fragment(star: Star) -> @location(0) vec4f {
    let bell = exp(-0.5 * dot(star.sigmas, star.sigmas)) - exp(-0.5 * STAR_REACH * STAR_REACH);
    return vec4f(star.color * max(bell, 0.0), 0.0);
}

struct Moon {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    // Its colour, then how mottled it is.
    @location(1) @interpolate(flat) color: vec4f,
}

// The disc is parallel to the picture, so that a wide lens does not stretch it near the edges.
@vertex
fn moon_vertex(@builtin(vertex_index) index: u32) -> Moon {
    let corner = quad_corner(index) * 1.1;
    let offset = (frame.right * corner.x + frame.up * corner.y) * frame.moon_radius;
    return Moon(clip_from_direction(frame.to_moon + offset), corner, vec4f(frame.moon_disc, details.mottling));
}

@fragment
fn moon_fragment(moon: Moon) -> @location(0) vec4f {
    let radius = length(moon.place);
    let cover = saturate((1.0 - radius) / fwidth(radius) + 0.5);
    let noise = textureSampleLevel(noise_texture, noise_sampler, moon.place * 0.13 + 0.3, 0.0);
    let seas = mix(0.2, 1.0, smoothstep(0.36, 0.6, noise.b));
    return vec4f(moon.color.rgb * mix(1.0, seas, moon.color.a), 1.0) * cover;
}

struct Aurora {
    @builtin(position) clip: vec4f,
    // Where it is in the noise, its share of the way up the curtain, and its brightness.
    @location(0) place: vec4f,
    @location(1) @interpolate(flat) hem: vec3f,
    @location(2) @interpolate(flat) top: vec3f,
}

// A curtain is a strip that winds across the sky.
@vertex
fn aurora_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) curtain: u32) -> Aurora {
    let along = f32(index >> 1u) / AURORA_SEGMENTS;
    let up = f32(index & 1u);
    let layer = f32(curtain);
    let drift = frame.time_s * 0.07 + layer * 2.4;
    let yaw = frame.aurora_yaw + (along - 0.5) * (2.3 - 0.6 * layer) + 0.3 * layer + 0.085 * sin(along * 15.0 + drift);
    let arch = 0.17 * sin(along * TAU / 2.0);
    let hem = 0.13 + 0.15 * layer + arch + 0.045 * sin(along * 11.0 - drift * 1.3) + 0.02 * cos(along * 27.0 + drift);
    let direction = vec3f(-sin(yaw), hem + up * (0.36 + 0.1 * layer), -cos(yaw));
    let ends = 4.0 * along * (1.0 - along);
    let brightness = ends * ends * (0.7 + 0.3 * sin(along * 9.0 + drift * 2.0)) * (1.0 - 0.55 * layer);
    let uv = vec2f(along * 1.1 + layer * 0.4, up * 0.006) + frame.time_s * vec2f(0.002, 0.003);
    return Aurora(clip_from_direction(direction), vec4f(uv, up, brightness), frame.aurora_hem, frame.aurora_top);
}

@fragment
fn aurora_fragment(aurora: Aurora) -> @location(0) vec4f {
    let noise = textureSampleLevel(noise_texture, noise_sampler, aurora.place.xy, 0.0);
    let up = aurora.place.z;
    let rays = max(noise.a * 0.9 + noise.b * 1.6 - 0.55, 0.05);
    let rise = saturate(up * 8.0);
    let fall = 1.0 - up;
    let color = aurora.hem * (fall * fall * fall * fall * fall) + aurora.top * (up * fall * fall * 1.6);
    return vec4f(color * (rise * rise * rays * aurora.place.w), 0.0);
}
