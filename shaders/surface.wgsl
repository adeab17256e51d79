// The lighting that ground, solids and paint share. Ambient light, lamps and the fog's colour change
// slowly, so they are found at the vertices. Only the moon and the torches are found for each pixel.

// How many torches reach this draw. The code for the others is compiled away.
override TORCHES: u32 = 3u;

// Ambient light and lamps.
fn vertex_light(world: vec3f, normal: vec3f) -> vec3f {
    // Snow throws some moonlight back onto walls, which would otherwise be black in its shadow.
    var light = frame.ambient * (0.8 + 0.2 * normal.y) + frame.moonlight * 0.11 * (1.0 - normal.y);
    // Mesa's software driver compiles a shader anew for each draw, and leaks it, if a loop's length is
    // a plain uniform. A term that is always 0 hides that it is.
    let count = frame.lamp_count + u32(normal.y > 2.0);
    for (var index = 0u; index < count; index++) {
        let lamp = frame.lamps[index];
        let offset = lamp.position - world;
        let distance2 = dot(offset, offset);
        let toward = offset * inverseSqrt(distance2 + 1e-6);
        let range = saturate(1.0 - distance2 * lamp.per_range2);
        let cone = saturate(lamp.cone_offset - dot(lamp.cone_axis, toward));
        let facing = saturate(dot(normal, toward) * 0.88 + 0.12);
        light += lamp.color * (range * range * cone * cone * facing / (distance2 + lamp.falloff_m2));
    }
    return light;
}

// Fog fades to the sky behind, so that what it hides leaves no outline.
fn fog_color(world: vec3f) -> vec3f {
    return sky_color(normalize(world - frame.eye));
}

// Where a point lies in the moon's shadow map.
fn moon_place(world: vec3f, normal: vec3f) -> vec3f {
    let clip = frame.moon_from_world * vec4f(world + normal * frame.moon_texel_m, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, max(clip.z, 0.0));
}

fn torch_light(torch: Torch, shadows: texture_depth_2d, world: vec3f, normal: vec3f) -> vec3f {
    let offset = world - torch.position;
    let distance2 = dot(offset, offset) + 1e-6;
    let per_distance = inverseSqrt(distance2);
    let lifted = offset + normal * (distance2 * per_distance * torch.texel_per_m);
    let reach = torch_reach(torch, shadows, torch_from_world(torch, lifted), distance2);
    // A rough surface catches more of a grazing light than a smooth one would.
    let facing = saturate(-dot(normal, offset) * per_distance);
    return torch.color * (reach * facing * (1.6 - 0.9 * facing) / (distance2 + torch.falloff_m2));
}

// The moon and the torches.
fn pixel_light(world: vec3f, normal: vec3f, moon: vec3f) -> vec3f {
    let in_moonlight = textureSampleCompareLevel(moon_shadows, shadow_sampler, moon.xy, moon.z);
    var light = frame.moonlight * (saturate(dot(normal, frame.to_moon)) * in_moonlight);
    if TORCHES > 0u {
        light += torch_light(torches.first, first_shadows, world, normal);
    }
    if TORCHES > 1u {
        light += torch_light(torches.second, second_shadows, world, normal);
    }
    if TORCHES > 2u {
        light += torch_light(torches.third, third_shadows, world, normal);
    }
    return light;
}
