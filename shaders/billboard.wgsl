// Balls, glows and particles: a disc that faces the eye, drawn out into a fading streak if it has a trail.

// A far ball is never smaller than this, or it would flicker between pixels.
const LEAST_RADIUS_PX = 0.9;
const NEAREST_M = 0.1;

// Drawn pixels in one of the screen's points, and never less than one.
struct PointSize {
    @size(16) px: f32,
}

@group(0) @binding(5) var<uniform> point_size: PointSize;

struct Billboard {
    // The centre, then the radius.
    @location(0) center: vec4f,
    // From the centre to the end of the trail, then the brightness.
    @location(1) trail: vec4f,
    @location(2) color: vec4f,
    // Whether it is soft, and whether it adds light.
    @location(3) style: vec2f,
}

struct Disc {
    @builtin(position) clip: vec4f,
    // From the centre in pixels, with x along the trail.
    @location(0) point: vec2f,
    // The radius and the trail's length in pixels, and whether it is soft.
    @location(1) @interpolate(flat) shape: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
}

@vertex
fn billboard_vertex(@builtin(vertex_index) index: u32, billboard: Billboard) -> Disc {
    let center = billboard.center.xyz;
    let head = clip_from_world(center);
    var tail = clip_from_world(center + billboard.trail.xyz);
    tail = select(tail, mix(head, tail, saturate((head.w - NEAREST_M) / (head.w - tail.w))), tail.w < NEAREST_M);
    let half_px = frame.render_px / 2.0;
    let trail = (tail.xy / tail.w - head.xy / head.w) * half_px + vec2f(1e-3, 0.0);
    let length_px = length(trail);
    let along = trail / length_px;

    let true_radius = billboard.center.w / (frame.pixel_step * head.w);
    let radius = max(true_radius, LEAST_RADIUS_PX * point_size.px);
    let corner = quad_corner(index);
    let point = corner * (radius + 0.5) + vec2f(max(corner.x, 0.0) * length_px, 0.0);
    let offset = point.x * along + point.y * vec2f(-along.y, along.x);
    // Its depth is that of its nearest point, so that the ground does not slice it.
    let front = clip_from_world(center - frame.forward * min(billboard.center.w, head.w * 0.5));
    let placed = vec4f(head.xy / head.w + offset / half_px, front.z / front.w, 1.0);
    let clip = select(vec4f(2.0, 2.0, 0.0, 1.0), placed, head.w > NEAREST_M);

    let opacity = billboard.color.a * sqrt(true_radius / radius) * (1.0 - fog_at(distance(center, frame.eye)));
    let color = vec4f(linear_from_srgb(billboard.color.rgb) * billboard.trail.w, 1.0 - billboard.style.y) * opacity;
    return Disc(clip, point, vec3f(radius, length_px, billboard.style.x), color);
}

@fragment
fn billboard_fragment(disc: Disc) -> @location(0) vec4f {
    let radius = disc.shape.x;
    let from_center = length(disc.point);
    let ahead = 1.0 - saturate(disc.point.x / disc.shape.y);
    let streak = saturate(radius * ahead * 0.8 + 0.5 - abs(disc.point.y)) * ahead * ahead * step(0.0, disc.point.x);
    let sharp = max(saturate(radius + 0.5 - from_center), streak * 0.5);
    let inward = saturate(1.0 - from_center / radius);
    // A lighter middle makes a near ball look round, though no light falls on it.
    let shade = vec4f(vec3f(0.55 + 0.9 * inward * (2.0 - inward)), 1.0);
    return disc.color * select(sharp * shade, vec4f(inward * inward * inward), disc.shape.z > 0.0);
}
