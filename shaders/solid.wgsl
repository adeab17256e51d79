// Props and figures. Every finish but the plain one is the one pattern of jointed blocks, with different numbers.

const PLANKS = 1.0;
const CRATE = 2.0;
const MASONRY = 3.0;
const ROCK = 4.0;
const FOLIAGE = 5.0;

// How far the light parts of a pattern stand out from the dark.
const RELIEF_M = 0.012;
// No normal's y is above this.
const NEVER_COVERED = 9.0;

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
    return select(select(COVERED_ABOVE_Y, 0.95, finish == PLANKS), 0.6, finish == FOLIAGE);
}

@vertex
fn solid_vertex(@location(0) point: vec3f, @location(1) outward: vec3f, @location(2) face: vec4f, instance: Instance) -> Surface {
    let size = instance.size.xyz;
    let finish = instance.size.w;
    let world = world_from_model(instance, point);
    let normal = rotate(instance.rotation, normalize(outward / size));
    let face_size = vec2f(mix(size.z, size.x, face.z), mix(size.y, size.z, face.w));

    let glow = linear_from_srgb(instance.color.rgb) * instance.center.w + selection_glow(instance);
    let frame_m = select(0.0, min(0.13, 0.12 * min(face_size.x, face_size.y)), finish == CRATE);

    var solid = surface_to_shade(world, normal);
    solid.light += held_light(instance, normal);
    // Metres across and up from the middle of its face, then half that face's size.
    let place = vec4f(face.xy, 0.5, 0.5) * face_size.xyxy;
    // The boards of a round thing run along it, as staves and logs do.
    solid.place = select(place, vec4f(place.yxw, 0.0), finish == PLANKS && face.z == 0.5);
    solid.color = vec4f(albedo_of(instance), frame_m);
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

// The normal of a surface that stands out by `height_m` at this pixel.
fn raised(pixel: Pixel, height_m: f32) -> vec3f {
    let across = cross(dpdy(pixel.world), pixel.normal);
    let down = cross(pixel.normal, dpdx(pixel.world));
    let area = dot(dpdx(pixel.world), across);
    let slope = (across * dpdx(height_m) + down * dpdy(height_m)) * (sign(area) / max(abs(area), 1e-12));
    return normalize(pixel.normal - slope / max(length(slope) * 1.5, 1.0));
}

@fragment
fn plain_fragment(solid: Surface) -> @location(0) vec4f {
    let pixel = pixel_of(solid);
    return seen(solid, shaded(solid, pixel, pixel.normal, solid.color.rgb, 0.5) + solid.glow.rgb);
}

@fragment
fn patterned_fragment(solid: Surface) -> @location(0) vec4f {
    let face = solid.place;
    let pixel_m = solid.light.w;
    let covered_above_y = solid.glow.w;
    let noise = textureSample(noise_texture, noise_sampler, face.xy * vec2f(solid.pattern.z, 1.0) * 0.3) - 0.5;
    let pixel = pixel_of(solid);
    let normal = pixel.normal;

    let grain = max(1.0 + solid.pattern.w * (noise.b + noise.a * 0.5), 0.1);
    let relief = grain * shading(face, solid.pattern, solid.color.w, pixel_m);
    let bare = solid.color.rgb * relief;
    // Cover lies on what faces up, and hangs a little way over the top of a wall.
    let lying = cover_lying(normal, covered_above_y, noise);
    let hanging = (face.y - face.w + 0.04 + noise.b * 0.16) / (pixel_m + 0.01);
    let is_wall = abs(normal.y) < 0.01 && covered_above_y < 0.9 && face.w > 0.25;
    let cover = saturate(select(lying, hanging, is_wall) + 0.5) * cover_reaching(pixel, noise.b + noise.a);
    let albedo = mix(bare, unpack_tint(solid.tints.w) * (0.85 + 0.15 * noise.a), cover);
    var bumped = normal;
    if LIGHTING == IN_FULL {
        bumped = raised(pixel, mix(relief, 1.0 + noise.a * 0.4, cover) * RELIEF_M);
    }
    return seen(solid, shaded(solid, pixel, bumped, albedo, mix(0.75, 0.55, cover)) + solid.glow.rgb);
}
