// Props and figures. Every finish but the plain one is the one pattern of jointed blocks, with different numbers.

const PLANKS = 1.0;
const CRATE = 2.0;
const MASONRY = 3.0;
const ROCK = 4.0;
const FOLIAGE = 5.0;

// No normal's y is above this.
const NEVER_COVERED = 9.0;

const SELECTION = vec3f(1.0, 0.42, 0.05);

// Blocks to the metre across and up, how much the grain stretches, and how strong the grain is.
fn pattern_of(finish: f32) -> vec4f {
    var pattern = vec4f(0.35, 4.5, 0.1, 0.8);
    pattern = select(pattern, vec4f(0.0, 4.5, 0.1, 0.8), finish == CRATE);
    pattern = select(pattern, vec4f(1.0, 2.0, 1.0, 0.8), finish == MASONRY);
    pattern = select(pattern, vec4f(0.0, 0.0, 0.45, 0.9), finish == ROCK);
    return select(pattern, vec4f(0.0, 0.0, 1.6, 1.5), finish == FOLIAGE);
}

// Cover lies where the normal's y is above this. Ramps keep their boards, or they would vanish in it.
fn cover_line(finish: f32) -> f32 {
    return select(select(0.78, 0.95, finish == PLANKS), 0.6, finish == FOLIAGE);
}

@vertex
fn solid_vertex(@location(0) point: vec3f, @location(1) outward: vec3f, @location(2) face: vec4f, instance: Instance) -> Surface {
    let size = instance.size.xyz;
    let finish = instance.size.w;
    let world = world_from_model(instance, point);
    let normal = rotate(instance.rotation, normalize(outward / size));
    let face_size = vec2f(mix(size.z, size.x, face.z), mix(size.y, size.z, face.w));

    let is_selected = instance.color.a > 0.75;
    let is_held = instance.color.a > 0.25 && !is_selected;
    let color = linear_from_srgb(instance.color.rgb);
    let albedo = select(color, mix(color, SELECTION, 0.35), is_selected);
    let glow = color * instance.center.w + select(vec3f(0.0), SELECTION * 0.18, is_selected);
    // What the viewer holds gets a light of its own, or it would be a black shape at night.
    let key = saturate(dot(normal, normalize(frame.up - frame.right * 0.6 + frame.forward * 0.3)));
    let frame_m = select(0.0, min(0.13, 0.12 * min(face_size.x, face_size.y)), finish == CRATE);

    var solid = surface_at(world, normal);
    solid.light += vec4f(vec3f(select(0.0, 0.02 + 0.22 * key * key, is_held)), 0.0);
    // Metres across and up from the middle of its face, then half that face's size.
    let place = vec4f(face.xy, 0.5, 0.5) * face_size.xyxy;
    // The boards of a round thing run along it, as staves and logs do.
    solid.place = select(place, vec4f(place.yxw, 0.0), finish == PLANKS && face.z == 0.5);
    solid.color = vec4f(albedo, frame_m);
    solid.glow = vec4f(glow, select(NEVER_COVERED, cover_line(finish), details.has_cover > 0.0));
    solid.tints.w = pack_tint(details.cover);
    solid.pattern = pattern_of(finish);
    return solid;
}

// From 0 in a joint to 1 beside it. Joints fade as they become thinner than a pixel.
fn beside_joint(distance_m: f32, pixel_m: f32) -> f32 {
    let width_m = 0.016 + pixel_m;
    return 1.0 - saturate(1.0 - distance_m / width_m) * 0.016 / width_m;
}

// How light the surface is: blocks that differ, dark joints, and a crate's frame and brace.
fn shading(face: vec4f, pattern: vec4f, frame_m: f32, pixel_m: f32) -> f32 {
    let course = (face.y + face.w) * pattern.y;
    let block = vec2f(face.x * pattern.x + floor(course) * 0.43 + 0.5, course);
    let to_joint = select(vec2f(1.0), (0.5 - abs(fract(block) - 0.5)) / max(pattern.xy, vec2f(1e-3)), pattern.xy > vec2f(0.0));
    let tone = select(1.0, 0.78 + 0.44 * random_in_cell(block), pattern.y > 0.0);

    let to_edge = face.zw - abs(face.xy);
    let to_brace = abs(face.x * face.w - face.y * face.z) * inverseSqrt(dot(face.zw, face.zw)) + frame_m * 0.5;
    let edge_beyond = min(to_edge.x, to_edge.y) - frame_m;
    let beyond = select(1.0, select(min(edge_beyond, to_brace - frame_m), edge_beyond, edge_beyond < 0.0), frame_m > 0.0);
    let is_frame = beyond < 0.0;
    let joint_m = select(min(min(to_joint.x, to_joint.y), beyond * 0.5), -beyond * 2.0, is_frame);
    return select(tone * select(1.0, 0.75, frame_m > 0.0), 1.15, is_frame) * mix(0.15, 1.0, beside_joint(joint_m, pixel_m));
}

@fragment
fn plain_fragment(solid: Surface) -> @location(0) vec4f {
    return seen(solid, solid.color.rgb * light_on(solid, normalize(solid.normal.xyz)) + solid.glow.rgb);
}

@fragment
fn patterned_fragment(solid: Surface) -> @location(0) vec4f {
    let face = solid.place;
    let pixel_m = solid.light.w;
    let covered_above_y = solid.glow.w;
    let noise = textureSample(noise_texture, noise_sampler, face.xy * vec2f(solid.pattern.z, 1.0) * 0.3) - 0.5;
    let normal = normalize(solid.normal.xyz);

    let grain = max(1.0 + solid.pattern.w * (noise.b + noise.a * 0.5), 0.1);
    let bare = solid.color.rgb * (grain * shading(face, solid.pattern, solid.color.w, pixel_m));
    // Cover lies on what faces up, and hangs a little way over the top of a wall.
    let lying = (normal.y - covered_above_y + (noise.b + noise.a * 0.5) * 0.5) * 14.0;
    let hanging = (face.y - face.w + 0.04 + noise.b * 0.16) / (pixel_m + 0.01);
    let is_wall = abs(normal.y) < 0.01 && covered_above_y < 0.9 && face.w > 0.25;
    let cover = saturate(select(lying, hanging, is_wall) + 0.5);
    let albedo = mix(bare, unpack_tint(solid.tints.w) * (0.85 + 0.15 * noise.a), cover);
    return seen(solid, albedo * light_on(solid, normal) + solid.glow.rgb);
}
