// Lines of a fixed width in pixels, over the finished picture. `source` is the scene, for its depths.

const NEAREST_M = 0.06;

struct Stroke {
    @builtin(position) pixel: vec4f,
    @location(0) depth_m: f32,
    // The distance from its middle in pixels is the first over the second, which undoes the perspective.
    @location(1) across: vec2f,
    // Half its width, and its opacity where it is hidden.
    @location(2) @interpolate(flat) style: vec2f,
    @location(3) @interpolate(flat) color: vec4f,
}

// `point`, or where the line from it to `other` comes in front of the eye.
fn in_front(point: vec3f, other: vec3f) -> vec3f {
    let ahead = vec2f(depth_of(point), depth_of(other));
    return select(point, mix(point, other, saturate((NEAREST_M - ahead.x) / (ahead.y - ahead.x))), ahead.x < NEAREST_M);
}

@vertex
fn line_vertex(@builtin(vertex_index) index: u32, @location(0) start: vec4f, @location(1) end: vec4f, @location(2) color: vec4f) -> Stroke {
    let first = in_front(start.xyz, end.xyz);
    let second = in_front(end.xyz, start.xyz);
    let clip_first = clip_from_world(first);
    let clip_second = clip_from_world(second);
    let half_px = frame.target_px / 2.0;
    let along = normalize((clip_second.xy / clip_second.w - clip_first.xy / clip_first.w) * half_px + vec2f(1e-4, 0.0));

    let corner = quad_corner(index);
    let clip = select(clip_first, clip_second, corner.x > 0.0);
    let across_px = corner.y * (start.w / 2.0 + 0.5);
    let offset = vec2f(-along.y, along.x) * across_px / half_px * clip.w;
    let depth_m = depth_of(select(first, second, corner.x > 0.0));
    return Stroke(clip + vec4f(offset, 0.0, 0.0), depth_m, vec2f(across_px, 1.0) * clip.w, vec2f(start.w / 2.0, end.w), color);
}

@fragment
fn line_fragment(stroke: Stroke) -> @location(0) vec4f {
    // The slack lets a line lie on the ground without sinking into it.
    let is_hidden = stroke.depth_m > scene_depth(stroke.pixel.xy / frame.target_px) * 1.02 + 0.1;
    let cover = saturate(stroke.style.x + 0.5 - abs(stroke.across.x / stroke.across.y));
    return vec4f(stroke.color.rgb, 1.0) * (stroke.color.a * cover * select(1.0, stroke.style.y, is_hidden));
}
