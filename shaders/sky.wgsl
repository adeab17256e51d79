// The sky, its stars, the aurora and the moon. All lie at depth 0, and no fog touches them.

// A star this wide keeps its brightness as it slides between pixels.
const STAR_SIGMA_PX = 0.7;
const STAR_REACH = 3.0;
const AURORA_SEGMENTS = 48.0;

fn clip_from_direction(direction: vec3f) -> vec4f {
    let clip = frame.clip_from_world * vec4f(direction, 0.0);
    return vec4f(clip.xy, 0.0, clip.w);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) direction: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let corner = screen_corner(index);
    return Sky(vec4f(corner, 0.0, 1.0), view_direction(corner));
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    return vec4f(sky_color(normalize(sky.direction)), SKY_M);
}

struct Star {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(linear) sigmas: vec2f,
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
    let color = tint * magnitude * frame.star_brightness * smoothstep(0.0, 0.25, direction.y);

    let corner = index % 3u;
    let sigmas = select(vec2f(f32(corner) * 3.4641 - 1.73205, -1.0), vec2f(0.0, 2.0), corner == 2u) * STAR_REACH;
    let center = clip_from_direction(direction);
    let clip = center + vec4f(sigmas * STAR_SIGMA_PX * 2.0 / frame.render_px * center.w, 0.0, 0.0);
    return Star(clip, sigmas, color);
}

@fragment
fn star_fragment(star: Star) -> @location(0) vec4f {
    let bell = exp(-0.5 * dot(star.sigmas, star.sigmas)) - exp(-0.5 * STAR_REACH * STAR_REACH);
    return vec4f(star.color * max(bell, 0.0), 0.0);
}

struct Patch {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
}

@vertex
fn moon_vertex(@builtin(vertex_index) index: u32) -> Patch {
    let corner = quad_corner(index) * 1.1;
    let across = normalize(cross(frame.to_moon, vec3f(0.0, 1.0, 0.0)));
    let offset = across * corner.x + cross(across, frame.to_moon) * corner.y;
    return Patch(clip_from_direction(frame.to_moon + offset * frame.moon_radius), vec3f(corner, 0.0));
}

@fragment
fn moon_fragment(moon: Patch) -> @location(0) vec4f {
    let radius = length(moon.place.xy);
    let cover = saturate((1.0 - radius) / fwidth(radius) + 0.5);
    let noise = textureSampleLevel(noise_texture, noise_sampler, moon.place.xy * 0.13 + 0.3, 0.0);
    let seas = mix(0.3, 1.0, smoothstep(0.36, 0.6, noise.b));
    return vec4f(frame.moon_disc * seas, 1.0) * cover;
}

// A curtain is a strip that winds across the sky. `place` runs along it and up it, and holds its brightness.
@vertex
fn aurora_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) curtain: u32) -> Patch {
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
    return Patch(clip_from_direction(direction), vec3f(along + layer * 0.37, up, brightness));
}

@fragment
fn aurora_fragment(aurora: Patch) -> @location(0) vec4f {
    let uv = vec2f(aurora.place.x * 1.1 + frame.time_s * 0.002, aurora.place.y * 0.006 + frame.time_s * 0.003);
    let noise = textureSampleLevel(noise_texture, noise_sampler, uv, 0.0);
    let up = aurora.place.y;
    let rays = max(noise.a * 0.9 + noise.b * 1.6 - 0.55, 0.05);
    let rise = saturate(up * 8.0);
    let fall = 1.0 - up;
    let color = frame.aurora_hem * (fall * fall * fall * fall * fall) + frame.aurora_top * (up * fall * fall * 1.6);
    return vec4f(color * (rise * rise * rays * aurora.place.z), 0.0);
}
