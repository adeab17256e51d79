// A solid with a texture in place of its pattern.

@group(2) @binding(0) var block_texture: texture_2d<f32>;
@group(2) @binding(1) var block_sampler: sampler;

// `face` is as in solid.wgsl. Export selection lays textures in the same way, in `solid_mesh`.
@vertex
fn textured_vertex(@location(0) point: vec3f, @location(1) outward: vec3f, @location(2) face: vec4f, instance: Instance, @location(7) repeat_m: f32) -> Surface {
    let size = instance.size.xyz;
    let world = world_from_model(instance, point);
    let own_normal = normalize(outward / size);
    let normal = rotate(instance.rotation, own_normal);
    // A flat face takes its texture from the world's origin, so that the blocks of one wall line up.
    let own = rotate(instance.rotation * vec4f(-1.0, -1.0, -1.0, 1.0), world);
    let facing = abs(outward);
    let on_side = vec2f(select(own.x * sign(outward.z), -own.z * sign(outward.x), facing.x > facing.z), -own.y);
    let on_flat = select(on_side, own.xz, facing.y > 0.7 * max(facing.x, facing.z));
    let place_m = select(on_flat, vec2f(face.x * (size.x + size.z) / 2.0, -own.y), face.z == 0.5);

    var solid = surface_to_shade(world, normal);
    solid.light += held_light(instance, normal);
    solid.place = vec4f(place_m / repeat_m, place_m * 0.3);
    solid.color = vec4f(albedo_of(instance), instance.center.w);
    // No cover lies on the plain finish.
    solid.glow = vec4f(selection_glow(instance), details.has_cover * min(instance.size.w, 1.0));
    solid.tints.w = pack_tint(details.cover);
    return solid;
}

@fragment
fn textured_fragment(solid: Surface) -> @location(0) vec4f {
    let pixel = pixel_of(solid);
    let bare = solid.color.rgb * textureSample(block_texture, block_sampler, solid.place.xy).rgb;
    let noise = textureSample(noise_texture, noise_sampler, solid.place.zw) - 0.5;
    let lying = saturate(cover_lying(pixel.normal, COVERED_ABOVE_Y, noise) + 0.5) * solid.glow.w;
    let albedo = mix(bare, unpack_tint(solid.tints.w) * (0.85 + 0.15 * noise.a), lying * cover_reaching(pixel, noise.b + noise.a));
    return seen(solid, shaded(solid, pixel, pixel.normal, albedo, 0.7) + bare * solid.color.w + solid.glow.rgb);
}
