// glTF models. The `quick` pair is the Low preset's: it lights at the vertices, and reads only the maps
// of base colour and emissive.

// Whether its material has a map of base colour, and any of the others.
override TEXTURED: bool = true;
override MAPPED: bool = true;
override TWO_SIDED: bool = true;

struct ModelSurface {
    @builtin(position) clip: vec4f,
    // Where it is, then how far that is below the cutaway.
    @location(0) world: vec4f,
    // With multisampling, a pixel's middle may lie far outside a tiny triangle, where these would overshoot.
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    // Its places in the maps of base colour and emissive, and of roughness and normals.
    @location(3) color_uv: vec4f,
    @location(4) detail_uv: vec4f,
    // The selection's light, then its own.
    @location(5) @interpolate(flat) glow: vec4f,
    @location(6) @interpolate(flat) takes_cover: f32,
}

fn base_color_of(corner: Corner, instance: Instance) -> vec4f {
    return material.base_color * corner.color * vec4f(albedo_of(instance), 1.0);
}

// `albedo` with cover on it, where `share` of that can lie.
fn covered(albedo: vec3f, cover: vec3f, share: f32, pixel: Pixel, noise: vec4f) -> vec3f {
    let lying = saturate(cover_lying(pixel.normal, COVERED_ABOVE_Y, noise) + 0.5) * cover_reaching(pixel, noise.b + noise.a);
    return mix(albedo, cover * (0.85 + 0.15 * noise.a), lying * share);
}

// What the scene holds for a pixel, from what `seen` gave.
fn finished(seen_color: vec4f, alpha: f32) -> vec4f {
    return select(seen_color, vec4f(seen_color.rgb, 1.0) * alpha, ALPHA == SEE_THROUGH);
}

@vertex
fn model_vertex(corner: Corner, instance: Instance) -> ModelSurface {
    let here = posed(corner, instance);
    return ModelSurface(
        clip_from_world(here.world),
        vec4f(here.world, corner.copy.y - here.world.y),
        here.normal,
        base_color_of(corner, instance),
        vec4f(mapped(0u, corner.uv), mapped(1u, corner.uv)),
        vec4f(mapped(2u, corner.uv), mapped(3u, corner.uv)),
        vec4f(selection_glow(instance), instance.center.w),
        corner.copy.z * details.has_cover,
    );
}

// A normal map's tilt is along the image's right and up, which are found from how the pixels round this one lie.
fn tilted(normal: vec3f, world: vec3f, uv: vec2f, tilt: vec3f) -> vec3f {
    let step_x = vec3f(dpdx(uv), 0.0);
    let step_y = vec3f(dpdy(uv), 0.0);
    let side = select(1.0, -1.0, cross(step_x, step_y).z < 0.0);
    let along_u = (dpdx(world) * step_y.y - dpdy(world) * step_x.y) * side;
    let along_v = (dpdy(world) * step_x.x - dpdx(world) * step_y.x) * side;
    let right = along_u - normal * dot(normal, along_u);
    let down = along_v - normal * dot(normal, along_v);
    let across = right * (tilt.x * inverseSqrt(max(dot(right, right), 1e-30))) - down * (tilt.y * inverseSqrt(max(dot(down, down), 1e-30)));
    return normalize(across * material.normal_scale + normal * max(tilt.z, 0.01));
}

@fragment
fn model_fragment(model: ModelSurface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let world = model.world.xyz;
    let pixel = pixel_at(world, normalize(model.normal + vec3f(0.0, 1e-6, 0.0)) * select(-1.0, 1.0, is_front));
    var color = model.color;
    var emissive = material.emissive;
    var substance = Substance(pixel.normal, vec3f(0.0), material.roughness, material.metallic);
    if TEXTURED {
        color *= textureSample(base_color_map, base_color_sampler, model.color_uv.xy);
    }
    if MAPPED {
        emissive *= textureSample(emissive_map, emissive_sampler, model.color_uv.zw).rgb;
        let finish = textureSample(roughness_map, roughness_sampler, model.detail_uv.xy);
        let tilt = textureSample(normal_map, normal_sampler, model.detail_uv.zw).xyz * 2.0 - 1.0;
        substance.roughness *= finish.g;
        substance.metallic *= finish.b;
        substance.normal = tilted(pixel.normal, world, model.detail_uv.zw, tilt);
    }
    let noise = textureSample(noise_texture, noise_sampler, world.xz * 0.3) - 0.5;
    if is_hole(color.a, material.alpha_cutoff, model.world.w) {
        discard;
    }
    substance.albedo = covered(color.rgb, details.cover, model.takes_cover, pixel, noise);
    let lit = mix(pixel_light(pixel, substance), color.rgb, material.unlit);

    // A model's triangles may be too large to find the fog at their corners.
    let distance_m = length(world - frame.eye) + 1e-6;
    let fog = fog_at(distance_m);
    var surface: Surface;
    surface.normal.w = depth_of(world);
    surface.fog = vec4f(sky_color((world - frame.eye) / distance_m, frame.zenith, frame.horizon, frame.star_brightness) * fog, 1.0 - fog);
    return finished(seen(surface, lit + emissive + color.rgb * model.glow.w + model.glow.rgb), color.a);
}

@vertex
fn quick_vertex(corner: Corner, instance: Instance) -> Surface {
    let here = posed(corner, instance);
    // There is no varying left to tell a pixel which side it is on, so a normal turns to face the eye.
    let away = normalize(mix(frame.forward, here.world - frame.eye, frame.perspective));
    let normal = here.normal * select(1.0, -1.0, TWO_SIDED && dot(here.normal, away) > 0.25);
    var model = surface_at(here.world, normal);
    model.place = vec4f(mapped(0u, corner.uv), mapped(1u, corner.uv));
    model.color = base_color_of(corner, instance);
    model.glow = vec4f(material.emissive, instance.center.w + material.unlit);
    model.pattern = vec4f(material.alpha_cutoff, 1.0 - material.unlit, corner.copy.z * details.has_cover, f32(is_selected_instance(instance)));
    model.tints.w = pack_tint(details.cover);
    return model;
}

@fragment
fn quick_fragment(model: Surface) -> @location(0) vec4f {
    var color = model.color;
    var emissive = model.glow.rgb;
    if TEXTURED {
        color *= textureSample(base_color_map, base_color_sampler, model.place.xy);
    }
    if MAPPED {
        emissive *= textureSample(emissive_map, emissive_sampler, model.place.zw).rgb;
    }
    if is_hole(color.a, model.pattern.x, 0.0) {
        discard;
    }
    let normal = normalize(model.normal.xyz + vec3f(0.0, 1e-6, 0.0));
    let albedo = covered(color.rgb, unpack_tint(model.tints.w), model.pattern.z, Pixel(vec3f(0.0), normal, 1.0), vec4f(0.0));
    let own = emissive + color.rgb * model.glow.w + SELECTED_COLOR * (SELECTED_GLOW * model.pattern.w);
    return finished(seen(model, albedo * light_on(model, normal) * model.pattern.y + own), color.a);
}
