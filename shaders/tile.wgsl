// Translucent tiles on the floors, over the finished picture. `source` is the scene, for its depths.

// A tile shows through this much of what lies on it, such as a bump in the ground or a stair's tread.
const SUNK_M = 0.15;
// The scene's depths are 16-bit floats.
const DEPTH_ERROR = 0.002;

struct Tile {
    @builtin(position) pixel: vec4f,
    @location(0) depth_m: f32,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) per_px: vec2f,
}

@vertex
fn tile_vertex(@builtin(vertex_index) index: u32, @location(0) middle: vec3f, @location(1) size_m: vec2f, @location(2) grade: vec2f, @location(3) color: vec4f) -> Tile {
    let offset = quad_corner(index) * size_m / 2.0;
    let world = middle + vec3f(offset.x, dot(offset, grade), offset.y);
    // Seen at a slant, the same depth under the surface is further along the line of sight.
    let toward = normalize(mix(frame.forward, middle - frame.eye, frame.perspective));
    let facing = -dot(toward, normalize(vec3f(-grade.x, 1.0, -grade.y)));
    let depth_m = depth_of(world) * (1.0 - DEPTH_ERROR) - SUNK_M / max(facing, 0.3);
    // From below, it would show through the floor that it marks.
    let opacity = color.a * step(0.0, facing);
    return Tile(clip_from_world(world), depth_m, vec4f(color.rgb, 1.0) * opacity, 1.0 / frame.target_px);
}

@fragment
fn tile_fragment(tile: Tile) -> @location(0) vec4f {
    // The scene may have been drawn smaller, so its depth here is that of a place a pixel away.
    let is_shown = tile.depth_m - fwidth(tile.depth_m) <= scene_depth(tile.pixel.xy * tile.per_px);
    return tile.color * f32(is_shown);
}
